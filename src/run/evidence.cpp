#include "run/evidence.hpp"

#include "base/log.hpp"
#include "engine/trees.hpp"
#include "os/machine.hpp"

namespace megabuild::run {
namespace {

void link_by_path(const Path& file, const Path& link) {
    std::filesystem::create_directories(link.parent_path());
    std::filesystem::create_symlink(std::filesystem::absolute(file), link);
}

} // namespace

state::Fingerprint JobEvidence::inputs(const graph::Stage& stage) {
    return inputs_.of_build(stage);
}

state::Fingerprint JobEvidence::tree_inputs(const graph::Stage& stage) {
    return inputs_.of_tree(stage, job_.graph);
}

Strings JobEvidence::changed_files(const std::vector<engine::Source>& sources,
                                   const std::string& recorded) {
    return store_.digests.changed_since(recorded, inputs_.source_state(sources).files);
}

bool JobEvidence::has_package(const std::string& package) {
    return store_.channel.find(package).has_value();
}

bool JobEvidence::has_tree(const state::TreeRecord& tree) {
    return tree.engine_version == job_.setup.program.version &&
           engine::tree_is_whole(store_.trees.folder(tree.id));
}

Path JobEvidence::channel_of_siblings(const std::string& name) {
    std::set<std::string> siblings;
    for (const auto& stage : job_.graph.stages)
        for (const graph::Index used : stage.uses)
            if (const std::string& package = job_.graph.stages[used].output.package;
                stage.kind != graph::StageKind::test && has_package(package))
                siblings.insert(package);
    const Path channel = job_.setup.private_folder / name;
    os::remove_folder(channel);
    // A hard link would make each package look changed, and a copy of a large one takes long.
    store_.channel.copy_into(channel, {siblings.begin(), siblings.end()},
                             os::is_windows ? link_or_copy : link_by_path);
    return channel;
}

std::unique_ptr<state::Inputs> JobEvidence::take_recent_inputs() && {
    return has_solved_ ? nullptr : std::make_unique<state::Inputs>(std::move(inputs_));
}

void JobEvidence::expect_questions() {
    const auto likely =
        state::watched_environments(job_.graph, store_.workspace.project, store_.journal);
    if (likely.empty()) return;
    try {
        job_.engine->expect_questions(likely,
                                      [&] { return channel_of_siblings("early-siblings"); });
    } catch (const std::runtime_error& error) {
        log::debug(std::string("cannot start the solves early: ") + error.what());
    }
}

std::vector<std::optional<engine::Solve>>
JobEvidence::solve_again(const std::vector<engine::Environments>& asked) {
    has_solved_ = true;
    const Path channel = channel_of_siblings("siblings");
    try {
        return job_.engine->solve_again({job_.facts.recipe_folder, job_.selected, later_}, asked,
                                        channel);
    } catch (const Failure& error) {
        throw Failure("cannot tell whether the dependencies of " + job_.graph.job + " changed:\n" +
                      error.what() +
                      "\n  hint: --no-refresh trusts the finished stages as they are");
    }
}

} // namespace megabuild::run
