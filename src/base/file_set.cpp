#include "base/file_set.hpp"

#include "base/diff.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <ranges>

namespace megabuild {
namespace {

namespace fs = std::filesystem;

bool same_text(std::string_view on_disk, std::string_view wanted) {
    if (on_disk == wanted) return true;
    if (on_disk.starts_with("\xEF\xBB\xBF")) on_disk.remove_prefix(3);
    return replace_all(on_disk, "\r\n", "\n") == wanted;
}

Path draft_of(Path path) {
    return path += ".megabuild-new";
}

void write_file(const Path& path, const std::string& content) {
    std::ofstream stream(path, std::ios::binary);
    stream << content;
    stream.close();
    if (!stream) throw Failure("cannot write " + path.string() + ": " + std::strerror(errno));
}

/// Makes a folder and its parents, and records the new ones, outermost first.
void make_folders(const Path& folder, std::vector<Path>& made) {
    if (folder.empty() || fs::is_directory(folder)) return;
    make_folders(folder.parent_path(), made);
    if (fs::create_directory(folder)) made.push_back(folder);
}

} // namespace

std::string_view FileSet::Change::verb() const {
    if (!before) return "added";
    return after ? "changed" : "removed";
}

std::string FileSet::Change::diff() const {
    return unified_diff(before.value_or(""), after.value_or(""), before ? "a/" + path : "/dev/null",
                        after ? "b/" + path : "/dev/null");
}

Strings FileSet::paths() const {
    const auto paths = std::views::keys(wanted_);
    return {paths.begin(), paths.end()};
}

std::vector<FileSet::Change> FileSet::changes() const {
    std::vector<Change> result;
    for (const auto& [path, after] : wanted_) {
        require_inside(root_, root_ / path);
        std::optional<std::string> before;
        if (fs::exists(root_ / path)) before = read_bytes(root_ / path);
        if (before && after ? !same_text(*before, *after) : before != after)
            result.push_back({path, before, after});
    }
    return result;
}

std::vector<FileSet::Change> FileSet::commit() const {
    const auto pending = changes();
    std::vector<Path> made;
    std::size_t applied = 0;
    try {
        for (const auto& change : pending) {
            if (!change.after) continue;
            const Path path = root_ / change.path;
            make_folders(path.parent_path(), made);
            fs::remove(draft_of(path)); // A link left there would be written through.
            write_file(draft_of(path), *change.after);
            if (change.before) fs::permissions(draft_of(path), fs::status(path).permissions());
        }
        for (; applied < pending.size(); ++applied) {
            const Path path = root_ / pending[applied].path;
            if (pending[applied].after)
                fs::rename(draft_of(path), path);
            else
                fs::remove(path);
        }
    } catch (...) {
        std::error_code ignored;
        for (std::size_t index = 0; index < pending.size(); ++index) {
            const Path path = root_ / pending[index].path;
            fs::remove(draft_of(path), ignored);
            if (index >= applied) continue;
            if (const auto& before = pending[index].before)
                write_file(path, *before);
            else
                fs::remove(path, ignored);
        }
        for (; !made.empty(); made.pop_back()) fs::remove(made.back(), ignored);
        throw;
    }
    return pending;
}

} // namespace megabuild
