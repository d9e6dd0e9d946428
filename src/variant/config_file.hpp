#pragma once

/// One variant file, parsed once and then read for each platform. Values stay text, so 3.10 keeps
/// its zero.

#include "base/yaml.hpp"
#include "jinja/selectors.hpp"
#include "variant/stack.hpp"

namespace megabuild::variant {

/// What one file says on one platform.
struct Layer {
    /// A key that selectors or conditions left without values is absent.
    WrittenLists lists;
    std::vector<ZipGroup> zip_groups;
    RunPins pin_run_as_build;
    /// A migration's `__migrator` and `migrator_ts`.
    yaml::Node migrator, timestamp;
};

/// The refusal of keys that stand in `zip_keys` outside any group.
InputError flat_list_error(const ZipGroup& group);

/// A `conda_build_config.yaml`, a migration or a `variants.yaml`.
class ConfigFile {
public:
    /// How a line is limited to some platforms: with `# [win]`, or with `if` and `then`.
    enum class Syntax { selectors, conditions };

    ConfigFile(File file, Syntax syntax);

    const std::string& path() const { return file_.path; }
    /// What the file says on the platform that `names` describes.
    Layer on(const jinja::Scope& names) const;
    /// Takes out the lists that all platforms can share: those with no selector, in no zip group,
    /// not among `extend_keys`, and not named in `other_text`.
    WrittenLists take_independent_lists(std::string other_text);

private:
    Layer with_selectors(const jinja::Scope& names) const;
    Layer with_conditions(const jinja::Scope& names) const;

    File file_;
    Syntax syntax_;
    /// The top-level keys by their lines, before selectors.
    std::map<int, std::string> written_keys_;
    /// The keys that no selector touches, which are most of a pinning, are parsed only once.
    Layer constant_;
    std::string selected_text_;
    std::optional<jinja::SelectedText> selected_;
    /// The parsed `selected_`, by the truth of its selectors.
    mutable std::map<std::vector<bool>, yaml::Node> selections_;
    /// The whole of a file with conditions.
    yaml::Node conditional_;
};

} // namespace megabuild::variant
