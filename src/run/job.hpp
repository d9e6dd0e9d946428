#pragma once

#include "engine/engine.hpp"
#include "project/project.hpp"
#include "state/inputs.hpp"

namespace megabuild::run {

/// One job of a run: its engine, the engine's view of its recipe, and its graph. Making it writes
/// only in the engine's private folder, so a recipe that is refused leaves nothing behind.
class Job {
public:
    /// `selected` is `whole` with only the variants and outputs that the run wants. Throws
    /// InputError if the engine refuses the recipe. The `later` jobs are made next.
    Job(const project::Project& project, const plan::Job& whole, plan::Job selected,
        const engine::Setup& setup, bool with_slow_tests,
        const std::vector<const plan::Job*>& later);

    bool is_generated() const { return project.spec.has_value(); }
    /// For a build in a spec's job.
    const spec::Package& package_of(const graph::Stage& stage) const;
    /// The hand-written recipe's file is no longer the one that was rendered.
    bool recipe_was_edited() const;

    const project::Project& project;
    const plan::Job selected;
    const engine::Setup setup;
    const std::unique_ptr<engine::Engine> engine;
    state::JobFacts facts;
    graph::Graph graph;

private:
    void render_generated(const plan::Job& whole);
    /// A path that a template gives is known only now. The engine would first fetch the source.
    void require_patches() const;
    void render_hand_written(const plan::Job& whole, const std::vector<const plan::Job*>& later);
    std::string recipe_text() const;

    std::string rendered_text_;
};

} // namespace megabuild::run
