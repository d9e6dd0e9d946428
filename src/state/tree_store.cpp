#include "state/tree_store.hpp"

#include "engine/trees.hpp"
#include "os/machine.hpp"

#include <random>

namespace megabuild::state {
namespace {

namespace fs = std::filesystem;

} // namespace

std::string new_tree_id() {
    std::random_device random;
    return "t" + std::to_string(random()) + std::to_string(random());
}

std::string TreeStore::lent_id() const {
    return fs::exists(lent_marker()) ? read_bytes(lent_marker()) : "";
}

Path TreeStore::folder(const std::string& id) const {
    const Path kept = workspace_.trees() / id;
    return !fs::exists(kept) && lent_id() == id ? engine::tree_slot(workspace_.engine()) : kept;
}

void TreeStore::lend(const std::string& id) {
    take_back();
    const Path slot = engine::tree_slot(workspace_.engine()), kept = workspace_.trees() / id;
    write_atomically(lent_marker(), id);
    fs::create_directories(kept);
    fs::create_directories(slot.parent_path());
    fs::rename(kept, slot);
}

void TreeStore::share(const std::string& id, const Path& engine_folder) {
    // Links take a privilege there, and only one engine compiles at a time.
    if (os::is_windows) return lend(id);
    const Path slot = engine::tree_slot(engine_folder);
    trash_.discard(slot);
    fs::create_directories(engine_folder);
    fs::create_directory_symlink(workspace_.trees() / id, slot);
}

void TreeStore::take_back() {
    const Path slot = engine::tree_slot(workspace_.engine());
    if (const std::string id = lent_id(); !id.empty() && folder(id) == slot && fs::exists(slot))
        fs::rename(slot, workspace_.trees() / id);
    trash_.discard(slot);
    fs::remove(lent_marker());
}

void TreeStore::remove(const std::string& id) {
    trash_.discard(workspace_.trees() / id);
}

void TreeStore::remove_strays(const Records& records) {
    take_back();
    std::error_code none_yet;
    for (const auto& entry :
         std::vector<Path>(fs::directory_iterator(workspace_.trees(), none_yet), {})) {
        const auto is_it = [&](const auto& tree) { return tree.second.id == entry.filename(); };
        if (std::ranges::none_of(records.trees, is_it)) trash_.discard(entry);
    }
}

} // namespace megabuild::state
