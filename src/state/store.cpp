#include "state/store.hpp"

#include "engine/trees.hpp"

#include <set>

namespace megabuild::state {

Store::Store(const Workspace& folders) : workspace(folders) {}

void Store::forget_builds(const std::string& job,
                          const std::function<bool(const Key&, const BuildRecord&)>& is_outdated,
                          bool with_dependents) {
    std::set<std::string> forgotten;
    const auto must_go = [&](const auto& entry) {
        const auto& [key, build] = entry;
        const auto is_forgotten = [&](const auto& base) { return forgotten.contains(base.first); };
        const bool goes = key.project == workspace.project && key.job == job &&
                          (is_outdated(key, build) ||
                           (with_dependents && std::ranges::any_of(build.built_on, is_forgotten)));
        if (goes) forgotten.insert(key.name);
        return goes;
    };
    while (std::erase_if(journal.builds, must_go) > 0) journal.save();
}

void Store::forget_tree(const Key& key) {
    const auto old = journal.trees.extract(key);
    if (old.empty()) return;
    journal.save();
    const std::string& id = old.mapped().id;
    forget_builds(
        key.job, [&](const Key&, const BuildRecord& build) { return build.tree_id == id; }, true);
    // The next compile of the core can make its source from this one's.
    spares.keep_if_copy(engine::parking_place(trees.folder(id)));
    trees.remove(id);
}

std::vector<Path> Store::kept_objects_except(const Strings& jobs) const {
    std::error_code none_yet;
    std::vector<Path> folders(
        std::filesystem::directory_iterator(workspace.kept_objects(), none_yet), {});
    for (const auto& job : jobs) std::erase(folders, workspace.kept_objects(job));
    return folders;
}

void Store::save_digests() const {
    Strings in_use;
    const auto add = [&](const Fingerprint& inputs) {
        if (inputs.contains(Input::source)) in_use.push_back(inputs.at(Input::source));
    };
    for (const auto& [key, tree] : journal.trees) add(tree.inputs);
    for (const auto& [key, build] : journal.builds) add(build.inputs);
    digests.save(in_use);
}

} // namespace megabuild::state
