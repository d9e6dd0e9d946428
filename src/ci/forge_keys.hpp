#pragma once

/// How the CI files read `conda-forge.yml`. A key that is written but never read must be named in a
/// warning.

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "plan/job.hpp"

#include <set>

namespace megabuild::ci {

/// `conda-forge.yml`, by dotted paths such as "azure.max_parallel". It remembers which were asked
/// for, and so knows those that have no effect. Like conda-smithy, it only warns of a value that it
/// cannot use.
class ForgeKeys {
public:
    explicit ForgeKeys(yaml::Node root) : root_(std::move(root)) {}

    /// Looks without counting the key as used.
    const yaml::Node& peek(const std::string& path) const;
    /// Looks, and counts the key as used. So do the typed readers below, which give `fallback`
    /// for a key that is absent.
    const yaml::Node& node(const std::string& path);
    std::string text(const std::string& path, const std::string& fallback = "");
    Strings texts(const std::string& path, const Strings& fallback = {});
    bool flag(const std::string& path, bool fallback = false);
    long long number(const std::string& path, long long fallback);
    /// A key of `workflow_settings` for one target: its last entry that matches. Nothing if the key
    /// is not there.
    std::optional<std::string> workflow_setting(const std::string& key, const plan::Target& target);

    /// Keeps a warning, with the file and line of `about`.
    void warn(const yaml::Node& about, const std::string& message);
    /// The warnings so far, and one that names the keys that were never asked for.
    Strings warnings() const;

private:
    void check_flag(const yaml::Node& value, const std::string& path);
    void check_workflow_setting(const yaml::Node& setting, const std::string& key);
    void add_unused(const yaml::Node& map, const std::string& prefix, Strings& unused) const;

    yaml::Node root_;
    std::set<std::string> used_, warnings_;
};

} // namespace megabuild::ci
