#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

#include <map>
#include <unordered_map>

namespace megabuild::run {

class IgnoreRules;

/// A digest of each file's content and mode, by path.
using Manifest = std::map<std::string, std::string>;

std::string digest(const Manifest& manifest);

/// Checksums of files. A file is read again only when the system says that it changed.
class Digests {
public:
    /// `folder` keeps what is known from run to run.
    explicit Digests(Path folder);
    /// Of the manifests that were remembered, only those with these digests stay.
    void save(const Strings& manifests_in_use) const;

    /// A file's SHA-256, or nothing if it is missing.
    std::string of_file(const Path& file);
    /// The files that the engine would copy from a source, less `.git` and `left_out`.
    Manifest of_source(const Path& source, bool use_gitignore, const std::vector<Path>& left_out);

    void remember(const Manifest& manifest) const;
    /// The paths in which `now` departs from the remembered manifest with this digest, if there is
    /// one.
    Strings changed_since(const std::string& manifest_digest, const Manifest& now) const;

private:
    struct Known {
        std::string stamp, sha256;
        bool was_asked = false;
    };
    struct Walk {
        Path top;
        Strings ignore_files;
        std::vector<Path> left_out;
        Manifest manifest;
    };

    void add_folder(Walk& walk, const std::string& folder, IgnoreRules rules);
    void add_linked_folder(Walk& walk, const std::string& link, const Path& target);

    Path folder_;
    std::unordered_map<std::string, Known> known_;
};

} // namespace megabuild::run
