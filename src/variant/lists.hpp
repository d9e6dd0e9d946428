#pragma once

/// The values of variant keys. Each remembers where it was written, for messages.

#include "base/error.hpp"
#include "base/text.hpp"

#include <map>
#include <memory>

namespace megabuild::variant {

/// One value of a key, and where it was written.
struct Value {
    std::string text;
    Position origin;
    /// An unquoted integer in `variants.yaml`. Every other value is text.
    bool is_integer = false;
};

using Values = std::vector<Value>;

/// A key's values as one file gives them.
struct WrittenList {
    Values values;
    /// Of the key.
    Position position;
};

using WrittenLists = std::map<std::string, WrittenList>;

/// Each key's values on one platform.
struct Lists {
    // As an aggregate inside a designated initialiser, it draws a false -Wmaybe-uninitialized from
    // GCC 16.
    Lists() = default;

    std::map<std::string, Values> own;
    /// The pinning's keys that no selector and no other file touches. Every platform reads this one
    /// copy, so that unused keys cost only their parsing. May be null.
    std::shared_ptr<const WrittenLists> shared;

    /// Null for an unknown key.
    const Values* find(const std::string& key) const;
    const Values& at(const std::string& key) const;
    bool has_key_starting_with(const std::string& prefix) const;
    Strings keys_starting_with(const std::string& prefix) const;
};

} // namespace megabuild::variant
