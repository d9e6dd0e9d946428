#include "state/spares.hpp"

#include "base/paths.hpp"
#include "engine/engine.hpp"

#include <format>

namespace megabuild::state {
namespace {

namespace fs = std::filesystem;

std::string name_of(Spares::Kind kind) {
    switch (kind) {
    case Spares::Kind::source: return "source";
    case Spares::Kind::tree: return "tree";
    case Spares::Kind::tools: return "tools";
    }
    return "";
}

std::vector<Path> sorted_entries(const Path& folder) {
    std::error_code missing;
    std::vector<Path> entries(fs::directory_iterator(folder, missing), {});
    std::ranges::sort(entries);
    return entries;
}

/// A full disk only costs a stage its head start.
void move_if_possible(const Path& from, const Path& to) {
    std::error_code no_room;
    fs::create_directories(to.parent_path(), no_room);
    fs::rename(from, to, no_room);
}

/// Links only the files that the package cache shares already. The engine may rewrite the others.
void clone_environment(const Path& from, const Path& to) {
    fs::create_directory(to, from);
    for (const auto& entry : fs::directory_iterator(from)) {
        const Path clone = to / entry.path().filename();
        if (entry.is_symlink()) {
            fs::copy_symlink(entry, clone);
        } else if (entry.is_directory()) {
            clone_environment(entry, clone);
        } else if (entry.hard_link_count() > 1) {
            fs::create_hard_link(entry, clone);
        } else {
            fs::copy_file(entry, clone);
            fs::last_write_time(clone, entry.last_write_time());
        }
    }
}

} // namespace

std::vector<Path> Spares::all_of(Kind kind) const {
    return sorted_entries(workspace_.spares() / name_of(kind));
}

Path Spares::new_place(Kind kind) const {
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    return workspace_.spares() / name_of(kind) / std::format("{:020}", now.count());
}

void Spares::collect(const Path& build_folder) {
    if (!are_usable) return;
    for (const Path& folder : sorted_entries(build_folder)) keep_if_copy(folder / "work");
    // The script writes this file last.
    if (const Path tools = place_in(build_folder) / "tools"; fs::exists(tools / "path"))
        move_if_possible(tools, new_place(Kind::tools));
}

void Spares::keep_if_copy(const Path& folder) {
    std::error_code no_folder;
    for (const Kind kind : {Kind::source, Kind::tree})
        if (fs::exists(folder / "_megabuild" / ("copy-of-" + name_of(kind) + ".json"), no_folder))
            move_if_possible(folder, new_place(kind));
}

void Spares::lend_copy(Kind kind, const Path& build_folder) {
    if (const auto copies = all_of(kind); !copies.empty())
        move_if_possible(copies.back(), place_in(build_folder) / "copy");
}

void Spares::lend_tools(const Path& build_folder, bool keeps_one) {
    const auto spares = all_of(Kind::tools);
    if (spares.empty()) return;
    const Path lent = place_in(build_folder) / "lent";
    if (keeps_one && spares.size() == 1) {
        try {
            fs::create_directories(lent.parent_path());
            clone_environment(spares.back(), lent);
        } catch (const fs::filesystem_error&) {
            return trash_.discard(lent);
        }
    } else {
        move_if_possible(spares.back(), lent);
    }
    // Its files hold the path at which it was installed.
    const Path seen_folder = engine::build_folder(workspace_.engine()),
               path = fs::exists(lent / "path") ? read_bytes(lent / "path") : "";
    if (is_within(seen_folder, path))
        move_if_possible(lent / "prefix", build_folder / path.lexically_relative(seen_folder));
}

void Spares::drop_all() {
    for (const Kind kind : {Kind::source, Kind::tree, Kind::tools})
        for (const Path& spare : all_of(kind)) trash_.discard(spare);
}

void Spares::trim() {
    for (const Kind kind : {Kind::source, Kind::tree, Kind::tools})
        for (auto copies = all_of(kind); copies.size() > 1; copies.erase(copies.begin()))
            trash_.discard(copies.front());
}

} // namespace megabuild::state
