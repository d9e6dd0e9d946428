#include "run/job.hpp"

#include "graph/recipe_graph.hpp"
#include "graph/spec_graph.hpp"
#include "place/local_disks.hpp"
#include "run/private_recipe.hpp"
#include "spec/secrets.hpp"
#include "spec/stage_files.hpp"
#include "spec/stage_script.hpp"

namespace megabuild::run {

Job::Job(const project::Project& of_project, const plan::Job& whole, plan::Job chosen,
         const engine::Setup& engine_setup, bool with_slow_tests,
         const std::vector<const plan::Job*>& later)
    : project(of_project), selected(std::move(chosen)), setup(engine_setup),
      engine(engine::open(setup, whole)),
      facts{.recipe_folder = place::real_folder(
                project.folder /
                (is_generated() ? "recipe" : project.feedstock->settings.recipe_dir)),
            .rendered_files = engine->rendered_files(),
            .inherited_variables = engine->inherited_variables()} {
    if (is_generated()) {
        render_generated(whole);
        require_patches();
        graph = graph::spec_graph(*project.spec, selected, facts.outputs, with_slow_tests);
    } else {
        render_hand_written(whole, later);
        graph = graph::recipe_graph(whole, selected, facts.outputs);
    }
    for (const auto& output : facts.outputs)
        for (const auto* work : {&output.own, &output.staging})
            for (const auto& source : work->sources)
                spec::refuse_secret(
                    source.location,
                    {(facts.recipe_folder / recipe::file_name(setup.program.format)).string()});
}

void Job::render_generated(const plan::Job& whole) {
    facts.rendered_files.emplace_back("megabuild_stage");
    facts.script = spec::stage_script_digest(*project.spec);
    facts.script_preamble = spec::script_preamble;
    const Path folder = setup.private_folder / "recipe";
    const spec::Overrides whole_recipe{.has_tree_maker = true};
    write_generated_files(*project.spec, whole_recipe, folder);
    try {
        facts.outputs = engine->render({folder, whole});
    } catch (const engine::Refusal& refusal) {
        const auto generated =
            spec::generate(*project.spec, project.folder / "recipe", whole_recipe);
        throw InputError(generated.locate({generated.folder.path_of("recipe.yaml"), refusal.line}),
                         "in the job " + project.label(whole) + ", " + refusal.what(),
                         "it must be valid in recipe.yaml too");
    }
}

void Job::require_patches() const {
    Strings missing;
    for (const auto& output : facts.outputs)
        for (const auto* work : {&output.own, &output.staging})
            for (const auto& source : work->sources)
                for (const auto& patch : source.patches)
                    if (const Path path = (facts.recipe_folder / patch).lexically_normal();
                        !std::filesystem::exists(path))
                        add_once(missing, path.string());
    if (!missing.empty())
        throw InputError({(project.folder / spec::file_name).string()},
                         "the job " + project.label(selected) +
                             " needs patches that do not exist:\n  " + join(missing, "\n  "),
                         "put them there, or change 'source.patches'");
}

void Job::render_hand_written(const plan::Job& whole, const std::vector<const plan::Job*>& later) {
    rendered_text_ = recipe_text();
    try {
        facts.outputs = engine->render({facts.recipe_folder, whole, later});
    } catch (const engine::Refusal& refusal) {
        throw InputError(
            {project.feedstock->recipe.path_of(recipe::file_name(setup.program.format)),
             refusal.line},
            "in the job " + whole.name + ", " + refusal.what());
    }
}

const spec::Package& Job::package_of(const graph::Stage& stage) const {
    const graph::Indexes& packages = stage.spec_packages;
    return packages.empty() ? project.spec->core() : project.spec->packages.at(packages.front());
}

std::string Job::recipe_text() const {
    return read_bytes(facts.recipe_folder / recipe::file_name(setup.program.format));
}

bool Job::recipe_was_edited() const {
    return !is_generated() && recipe_text() != rendered_text_;
}

} // namespace megabuild::run
