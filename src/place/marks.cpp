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
    // Not through write_atomically, since two runs may claim one folder at once.
    if (marked_for(folder) != feedstock)
        std::ofstream(mark, std::ios::binary) << mark_heading << feedstock.string();
}

std::optional<Path> marked_for(const Path& folder) {
    const Path mark = folder / mark_name;
    if (std::error_code unreachable;
        os::is_link(folder) || os::is_link(mark) || !fs::is_regular_file(mark, unreachable))
        return std::nullopt;
    const std::string text = read_bytes(mark);
    return text.starts_with(mark_heading) ? text.substr(mark_heading.size()) : "";
}

Path own_cache_folder(const Path& chosen) {
    return !fs::exists(chosen) || marked_for(chosen) ? chosen : chosen / "mb-sccache";
}

void claim_cache_folder(const Path& folder, const Path& feedstock) {
    const bool is_of_older_layout = marked_for(folder) && !fs::exists(objects_folder(folder));
    claim_folder(folder, feedstock);
    make_folder(objects_folder(folder));
    // Keeps an engine from copying the cache as part of a source that holds it.
    write_atomically(folder / ".condapackageignore", "*\n");
    // The first release let sccache use the marked folder itself.
    for (const char digit : std::string_view("0123456789abcdef"))
        if (const std::string name(1, digit); is_of_older_layout && fs::exists(folder / name))
            fs::rename(folder / name, objects_folder(folder) / name);
}

void remove_cache_folder(const Path& folder) {
    claim_cache_folder(folder, *marked_for(folder));
    os::remove_folder(objects_folder(folder));
    fs::remove(folder / ".condapackageignore");
    fs::remove(folder / mark_name);
    std::error_code holds_others;
    fs::remove(folder, holds_others);
}

void check_cache_folder(const Folders& folders, const Path& feedstock) {
    const Path cache = own_cache_folder(folders.at(Part::cache));
    const auto refuse_within = [&](const Path& other) {
        if (is_within(cache, other))
            throw InputError({cache.string()},
                             "the compiler cache's folder cannot hold " + other.string(),
                             "give it a folder of its own with --cache-dir");
    };
    refuse_within(feedstock);
    for (const auto& [part, folder] : folders)
        if (part != Part::cache) refuse_within(folder);
}

void empty_marked_folder(const Path& folder) {
    const std::vector<Path> entries(fs::directory_iterator(folder), {});
    for (const Path& entry : entries)
        if (entry.filename() != mark_name && entry != lock_file(folder)) os::remove_folder(entry);
}

} // namespace megabuild::place
