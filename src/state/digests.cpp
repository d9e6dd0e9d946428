#include "state/digests.hpp"

#include "base/hash.hpp"
#include "os/folders.hpp"

#include <functional>
#include <utility>

namespace megabuild::state {
namespace {

namespace fs = std::filesystem;

/// Fields that each end in a zero byte, which no path holds.
void add_pair(std::string& text, std::string_view key, std::string_view value) {
    text.append(key).append(1, '\0').append(value).append(1, '\0');
}

std::string fields_text(const Manifest& pairs) {
    std::string text;
    for (const auto& [key, value] : pairs) add_pair(text, key, value);
    return text;
}

void read_pairs(const Path& file,
                const std::function<void(std::string_view, std::string_view)>& take) {
    const std::string text = fs::is_regular_file(file) ? read_bytes(file) : "";
    for (std::string_view rest = text;;) {
        const auto middle = rest.find('\0'), end = rest.find('\0', middle + 1);
        if (end == rest.npos) return;
        take(rest.substr(0, middle), rest.substr(middle + 1, end - middle - 1));
        rest.remove_prefix(end + 1);
    }
}

} // namespace

std::string digest(const Manifest& manifest) {
    return sha256(fields_text(manifest));
}

Manifest read_manifest(const Path& file) {
    Manifest pairs;
    read_pairs(file, [&](auto key, auto value) { pairs.emplace_hint(pairs.end(), key, value); });
    return pairs;
}

void write_manifest(const Path& file, const Manifest& manifest) {
    write_atomically(file, fields_text(manifest));
}

Digests::Digests(Path folder) : folder_(std::move(folder)) {
    read_pairs(folder_ / "files", [&](std::string_view path, std::string_view value) {
        if (Strings parts = split(value, ' '); parts.size() == 3)
            known_.emplace(path,
                           Known{std::move(parts[0]), {std::move(parts[1]), parts[2] == "x"}});
    });
}

void Digests::save(const Strings& manifests_in_use) const {
    const auto was_asked = [](const auto& entry) { return entry.second.was_asked; };
    if (has_learnt_ || !std::ranges::all_of(known_, was_asked)) {
        std::string text;
        for (const auto& [path, known] : known_)
            if (known.was_asked)
                add_pair(text, path,
                         known.stamp + " " + known.file.sha256 +
                             (known.file.is_program ? " x" : " -"));
        write_atomically(folder_ / "files", text);
    }
    fs::create_directories(folder_);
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
    known.was_asked = true;
    if (known.stamp != *stamp) {
        known = {*stamp, digest_file(file), true};
        has_learnt_ = true;
    }
    return known.file;
}

void Digests::remember(const std::string& manifest_digest, const Manifest& manifest) const {
    write_manifest(folder_ / manifest_digest, manifest);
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
