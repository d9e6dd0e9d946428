#include "place/marks.hpp"

#include "base/error.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "os/folders.hpp"

#include <fstream>

namespace megabuild::place {
namespace {

namespace fs = std::filesystem;

const std::string mark_name = ".megabuild-folder";
const std::string mark_heading =
    "megabuild made this folder, and 'megabuild clean' may delete it. It serves:\n";

} // namespace

void make_folder(const Path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        throw InputError({folder.string()}, "cannot make this folder: " + error.message(),
                         "choose another path");
}

Path lock_file(const Path& folder) {
    return folder / "lock";
}

void claim_folder(const Path& folder, const Path& feedstock) {
    make_folder(folder);
    const Path mark = folder / mark_name;
    if (!marked_for(folder) && (os::is_link(folder) || !fs::is_empty(folder)))
        throw InputError({folder.string()}, "megabuild did not make this folder",
                         "choose another path");
    // In place, since two runs may claim one folder at once.
    if (marked_for(folder) != feedstock)
        std::ofstream(mark, std::ios::binary) << mark_heading << feedstock.string();
    // sccache takes the mark for one of its entries, and drops the oldest first.
    std::error_code not_written;
    fs::last_write_time(mark, fs::file_time_type::clock::now(), not_written);
}

std::optional<Path> marked_for(const Path& folder) {
    const Path mark = folder / mark_name;
    if (std::error_code unreachable;
        os::is_link(folder) || os::is_link(mark) || !fs::is_regular_file(mark, unreachable))
        return std::nullopt;
    const std::string text = read_bytes(mark);
    return text.starts_with(mark_heading) ? text.substr(mark_heading.size()) : "";
}

void check_cache_folder(const Folders& folders, const Path& feedstock) {
    const Path& cache = folders.at(Part::cache);
    const auto refuse = [&](const Path& other) {
        throw InputError({cache.string()},
                         "sccache may delete any file in its folder, and this one holds others: " +
                             other.string(),
                         "give it a folder of its own with --cache-dir");
    };
    if (is_within(cache, feedstock)) refuse(feedstock);
    for (const auto& [part, folder] : folders)
        if (part != Part::cache && is_within(cache, folder)) refuse(folder);
    const Strings own = split_words("0 1 2 3 4 5 6 7 8 9 a b c d e f preprocessor lost+found");
    std::error_code not_made_yet;
    for (const auto& entry : fs::directory_iterator(cache, not_made_yet)) {
        const std::string name = entry.path().filename().string();
        // A server that was killed leaves drafts.
        const bool is_own = entry.is_directory()
                                ? has_item(own, name)
                                : name == mark_name || name.starts_with(".sccache");
        if (!is_own && !marked_for(cache)) refuse(entry.path());
    }
}

void empty_marked_folder(const Path& folder) {
    const std::vector<Path> entries(fs::directory_iterator(folder), {});
    for (const Path& entry : entries)
        if (entry.filename() != mark_name && entry != lock_file(folder)) os::remove_folder(entry);
}

} // namespace megabuild::place
