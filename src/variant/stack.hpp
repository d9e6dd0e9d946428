#pragma once

/// Lays the pinning, the recipe's variant files and the migrations over one another, as conda-
/// smithy does.

#include "variant/config.hpp"

#include <memory>

namespace megabuild::variant {

/// A file that was already read.
struct File {
    std::string path;
    std::string text;
};

/// The files that make a configuration, in the order in which they are laid over one another.
struct Sources {
    /// Without a pinning, conda-build's built-in defaults are left out too.
    std::optional<File> pinning;
    std::optional<File> conda_build_config;
    std::optional<File> variants;
    /// Applied by rising `migrator_ts`.
    std::vector<File> migrations;
    /// conda-build reads a flat `zip_keys` list as one group. rattler-build refuses it, as does
    /// every migration.
    bool takes_flat_zip_keys = false;
};

/// What one file did to a key.
struct Change {
    /// "set", "replaced", "extended" or "migrated".
    std::string action;
    Position position;
    /// The key's list afterwards.
    Values values;
};

/// The changes to each key, in order.
using History = std::map<std::string, std::vector<Change>>;

class ConfigFile;

/// Configuration files, parsed once and stacked for each platform.
class Stack {
public:
    explicit Stack(const Sources& sources);

    /// The configuration for a platform such as `linux-64`. Selectors see `environment` and no
    /// other. With a `history`, every change to every key is recorded there.
    Config on(const std::string& platform, const std::map<std::string, std::string>& environment,
              History* history = nullptr) const;

private:
    std::shared_ptr<const ConfigFile> pinning_, conda_build_config_, variants_;
    std::vector<std::shared_ptr<const ConfigFile>> migrations_;
    std::shared_ptr<const WrittenLists> shared_;
    bool takes_flat_zip_keys_;
};

} // namespace megabuild::variant
