#pragma once

/// The variant keys of one platform, and the ways to combine their values. A combination never
/// mixes rows of a zip group.

#include "variant/lists.hpp"

#include <map>
#include <set>

namespace megabuild::variant {

using Keys = std::set<std::string>;
/// One value for each of some keys.
using Choice = std::map<std::string, std::string>;

/// Keys whose lists are read side by side, as the columns of a table.
struct ZipGroup {
    Strings keys;
    Position origin;
    /// Written as `zip_keys`' own items, and not as a list inside it.
    bool is_flat = false;
};

/// `min_pin` and `max_pin`, by package.
using RunPins = std::map<std::string, std::map<std::string, std::string>>;

/// The most combinations of used keys that one platform may have.
inline constexpr std::size_t variant_limit = 20'000;

/// The variant configuration of one platform. No list is empty, and zipped lists have equal
/// lengths.
struct Config {
    Lists values;
    std::vector<ZipGroup> zip_groups;
    RunPins pin_run_as_build;
    /// Keys whose lists accumulate from file to file and never multiply the matrix, such as
    /// `ignore_version`.
    std::map<std::string, Values> extended;

    bool has(const std::string& key) const { return values.find(key) != nullptr; }
    /// The key has more than one distinct value.
    bool varies(const std::string& key) const;
    bool is_integer(const std::string& key, const std::string& text) const;
    /// Null if the key is not zipped.
    const ZipGroup* group_of(const std::string& key) const;
    /// The keys of its group, or the key alone if it is not zipped.
    Strings group_or_key(const std::string& key) const;

    /// The positions in a key's list that agree with what `choice` holds for that key and those
    /// zipped with it.
    std::vector<std::size_t> rows(const std::string& key, const Choice& choice) const;
    /// The key's value in `choice`, or else its first one that agrees with `choice`. Null for an
    /// unknown key.
    const std::string* value(const std::string& key, const Choice& choice) const;
    /// `fixed` extended by each distinct combination of `keys` that agrees with it, in the order of
    /// the lists. Unknown keys are left out. The cost does not depend on the other keys.
    std::vector<Choice> expand(const Keys& keys, const Choice& fixed = {}) const;
    /// Throws InputError, at the place of `key`, if `count` is past `variant_limit`.
    void check_size(std::size_t count, const std::string& key) const;
};

/// The part of a choice that is about these keys.
Choice restricted(const Choice& choice, const Keys& keys);
/// A package's name as a key: `-` and `.` become `_`.
std::string key_of(std::string_view package);
/// The values without their positions.
Strings texts(const Values& values);
/// "blas_impl=mkl, python=3.12"
std::string describe(const Choice& choice);

} // namespace megabuild::variant
