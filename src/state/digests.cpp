#include "state/digests.hpp"

#include "base/hash.hpp"
#include "os/folders.hpp"

namespace megabuild::state {
namespace {

namespace fs = std::filesystem;

/// Fields that each end in a zero byte, which no path holds.
std::string fields_text(const Manifest& pairs) {
    std::string text;
    for (const auto& [key, value] : pairs)
        text.append(key).append(1, '\0').append(value).append(1, '\0');
    return text;
}

} // namespace

std::string digest(const Manifest& manifest) {
    return sha256(fields_text(manifest));
}

Manifest read_manifest(const Path& file) {
    const Strings fields = split(fs::is_regular_file(file) ? read_bytes(file) : "", '\0');
    Manifest pairs;
    for (std::size_t at = 0; at + 2 < fields.size(); at += 2) pairs[fields[at]] = fields[at + 1];
    return pairs;
}

void write_manifest(const Path& file, const Manifest& manifest) {
    write_atomically(file, fields_text(manifest));
}

Digests::Digests(Path folder) : folder_(std::move(folder)) {
    for (const auto& [path, value] : read_manifest(folder_ / "files"))
        if (const Strings parts = split(value, ' '); parts.size() == 3)
            known_[path] = {parts[0], {parts[1], parts[2] == "x"}};
}

void Digests::save(const Strings& manifests_in_use) const {
    Manifest files;
    for (const auto& [path, known] : known_)
        if (known.was_asked)
            files[path] =
                known.stamp + " " + known.file.sha256 + (known.file.is_program ? " x" : " -");
    write_manifest(folder_ / "files", files);
    for (const auto& entry : fs::directory_iterator(folder_))
        if (const auto name = entry.path().filename().string();
            name != "files" && !has_item(manifests_in_use, name))
            fs::remove(entry);
}

FileDigest digest_file(const Path& file) {
    std::error_code broken_link;
    const fs::file_status status = fs::status(file, broken_link);
    if (!fs::is_regular_file(status)) return {};
    return {sha256_of_file(file),
            (status.permissions() & fs::perms::owner_exec) != fs::perms::none};
}

FileDigest Digests::with_mode(const Path& file) {
    const auto stamp = os::change_stamp(file);
    if (!stamp) return digest_file(file);
    Known& known = known_[file.string()];
    if (known.stamp != *stamp) known = {*stamp, digest_file(file)};
    known.was_asked = true;
    return known.file;
}

void Digests::remember(const Manifest& manifest) const {
    write_manifest(folder_ / digest(manifest), manifest);
}

Strings Digests::changed_since(const std::string& manifest_digest, const Manifest& now) const {
    if (!fs::is_regular_file(folder_ / manifest_digest)) return {};
    Manifest differing;
    std::ranges::set_symmetric_difference(read_manifest(folder_ / manifest_digest), now,
                                          std::inserter(differing, differing.end()));
    Strings paths;
    for (const auto& [path, value] : differing) paths.push_back(path);
    return paths;
}

} // namespace megabuild::state
