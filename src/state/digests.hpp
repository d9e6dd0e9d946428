#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

#include <map>
#include <unordered_map>

namespace megabuild::state {

/// A text for each file, by path, that changes when its content or mode does.
using Manifest = std::map<std::string, std::string>;

std::string digest(const Manifest& manifest);
/// An empty manifest if there is no such file.
Manifest read_manifest(const Path& file);
void write_manifest(const Path& file, const Manifest& manifest);

struct FileDigest {
    /// Empty for anything but a file, or a link to one.
    std::string sha256;
    bool is_program = false;

    std::string text() const { return sha256 + (is_program ? " program" : ""); }
};

FileDigest digest_file(const Path& file);

/// Checksums of files. A file is read again only when the system says that it changed.
class Digests {
public:
    /// `folder` keeps what is known from run to run. Losing it costs only time.
    explicit Digests(Path folder);
    /// Of the manifests that were remembered, only those with these digests stay.
    void save(const Strings& manifests_in_use) const;

    /// A file's SHA-256, or nothing if it is missing.
    std::string of_file(const Path& file) { return with_mode(file).sha256; }
    FileDigest with_mode(const Path& file);

    /// Keeps a manifest, so that a later run can name the files that changed.
    void remember(const std::string& manifest_digest, const Manifest& manifest) const;
    /// The paths in which `now` departs from the remembered manifest with this digest, if there is
    /// one.
    Strings changed_since(const std::string& manifest_digest, const Manifest& now) const;

private:
    struct Known {
        std::string stamp;
        FileDigest file;
        bool was_asked = false;
    };

    Path folder_;
    std::unordered_map<std::string, Known> known_;
    bool has_learnt_ = false;
};

} // namespace megabuild::state
