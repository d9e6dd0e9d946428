#include "engine/trees.hpp"

#include "base/json.hpp"
#include "engine/rattler_output.hpp"

#include <set>

namespace megabuild::engine {
namespace {

namespace fs = std::filesystem;

Failure unknown_layout(const Path& path) {
    return Failure("this rattler-build keeps its staging trees in a layout that megabuild does "
                   "not know (" +
                   path.string() + "); use a newer megabuild, or rattler-build 0.74");
}

/// The engine makes a folder for each key of its own.
std::set<Path> stored_folders(const Path& tree) {
    std::set<Path> folders;
    std::error_code nothing_stored;
    for (const auto& entry : fs::directory_iterator(tree, nothing_stored)) {
        if (entry.path() == parking_place(tree)) continue;
        if (!entry.path().filename().string().starts_with("staging_")) throw unknown_layout(entry);
        folders.insert(entry.path());
    }
    return folders;
}

bool is_stored_whole(const Path& folder) {
    // The engine writes this file last.
    const json::Json metadata = json::read_object(folder / "metadata.json");
    if (metadata.empty()) return false;
    if (!metadata.contains("prefix_files") || !metadata.contains("work_dir_files"))
        throw unknown_layout(folder);
    const bool was_parked = fs::exists(folder / "work_dir/_megabuild/parked.txt");
    return (!was_parked || fs::is_directory(parking_place(folder.parent_path()))) &&
           fs::is_directory(folder / "work_dir") &&
           std::ranges::all_of(metadata["prefix_files"], [&](const json::Json& file) {
               return fs::exists(fs::symlink_status(folder / "prefix" / file.get<std::string>()));
           });
}

void show_entry(const fs::directory_entry& entry, const Path& shown) {
    if (entry.is_directory() && !entry.is_symlink()) {
        fs::create_directories(shown);
        for (const auto& inner : fs::directory_iterator(entry))
            show_entry(inner, shown / inner.path().filename());
    } else if (!fs::exists(fs::symlink_status(shown))) {
        fs::create_directories(shown.parent_path());
        entry.is_symlink() ? fs::copy_symlink(entry, shown) : link_or_copy(entry, shown);
    }
}

} // namespace

Path tree_slot(const Path& engine_folder) {
    return engine_folder / "build_cache";
}

Path parking_place(const Path& tree) {
    return tree / "parked";
}

void show_parked_files(const Path& tree, const Strings& starts) {
    const Path parked = parking_place(tree);
    for (const auto& folder : stored_folders(tree))
        for (const Path start : starts) {
            std::error_code missing;
            for (const auto& entry : fs::directory_iterator(parked / start.parent_path(), missing))
                if (const Path path = start.parent_path() / entry.path().filename();
                    path.generic_string().starts_with(start.generic_string()) &&
                    path != "_megabuild")
                    show_entry(entry, folder / "work_dir" / path);
        }
}

bool tree_is_whole(const Path& tree) {
    const auto folders = stored_folders(tree);
    return !folders.empty() && std::ranges::all_of(folders, is_stored_whole);
}

Strings tree_files(const Path& tree) {
    Strings files;
    for (const auto& folder : stored_folders(tree))
        for (const json::Json metadata = json::read_object(folder / "metadata.json");
             const Path file : metadata.value("prefix_files", Strings()))
            // The engine keeps these out of every package by itself.
            if (!has_item(Strings{".la", ".pyc", ".pyo"}, file.extension()) &&
                file != "CACHEDIR.TAG")
                files.push_back(file.generic_string());
    return files;
}

std::vector<Environments> tree_environments(const Path& tree) {
    std::vector<Environments> all;
    for (const auto& folder : stored_folders(tree))
        all.push_back(read_tree_environments(folder / "metadata.json"));
    return all;
}

} // namespace megabuild::engine
