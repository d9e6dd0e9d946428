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
        if (const Strings parts = split(value, ' '); parts.size() == 2)
            known_[path] = {parts[0], parts[1]};
}

void Digests::save(const Strings& manifests_in_use) const {
    Manifest files;
    for (const auto& [path, known] : known_)
        if (known.was_asked) files[path] = known.stamp + " " + known.sha256;
    write_manifest(folder_ / "files", files);
    for (const auto& entry : fs::directory_iterator(folder_))
        if (const auto name = entry.path().filename().string();
            name != "files" && !has_item(manifests_in_use, name))
            fs::remove(entry);
}

std::string Digests::of_file(const Path& file) {
    if (std::error_code broken_link; !fs::is_regular_file(file, broken_link)) return "";
    const auto stamp = os::change_stamp(file);
    if (!stamp) return sha256_of_file(file);
    Known& known = known_[file.string()];
    if (known.stamp != *stamp) known = {*stamp, sha256_of_file(file)};
    known.was_asked = true;
    return known.sha256;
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
