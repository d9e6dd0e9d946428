#include "state/inputs.hpp"

#include "base/hash.hpp"
#include "os/process.hpp"
#include "state/git_state.hpp"

namespace megabuild::state {
namespace {

using engine::Source;

/// For the files beside a recipe that its scripts read. Git's own state is not among them.
ListingRules rules_beside_recipe(ListingRules rules, const Workspace& workspace) {
    rules.left_out.push_back(workspace.feedstock / ".git");
    return rules;
}

/// The text of the files at the top of a source that can drive its build.
std::string build_files_text(const Path& source) {
    std::string text;
    std::error_code not_a_folder;
    for (const auto& entry : std::filesystem::directory_iterator(source, not_a_folder))
        if (entry.is_regular_file() &&
            (has_item(split_words("CMakeLists.txt Makefile meson.build"),
                      entry.path().filename()) ||
             has_item(split_words(".cmake .py .toml .cfg .sh .bat .in .am .ac"),
                      entry.path().extension())))
            text += read_bytes(entry);
    return text;
}

std::string descriptions_of(const std::vector<Source>& sources) {
    std::string text;
    for (const auto& source : sources) text += source.description;
    return text;
}

} // namespace

Inputs::Inputs(const JobFacts& job, const Workspace& workspace, Digests& digests)
    : job_(job), digests_(digests),
      rules_{.left_out = workspace.work_folders(),
             .uncounted = {workspace.feedstock / spec::file_name, job.recipe_folder,
                           workspace.feedstock / ".ci_support"}},
      files_(job.recipe_folder, job.rendered_files, job.outputs,
             rules_beside_recipe(rules_, workspace), digests) {}

Fingerprint Inputs::of_tree(const graph::Stage& stage, const graph::Graph& graph) {
    return of_work(stage.output.staging, stage.output, graph.tree_variants.at(stage.output.tree));
}

Fingerprint Inputs::of_build(const graph::Stage& stage) {
    const engine::Output& output = stage.output;
    Fingerprint inputs = of_work(output.own, output, output.variant);
    const auto tests = files_.of(output.tests), about = files_.of(output.about);
    inputs[Input::tests] = sha256(
        output.tests.text + digest(variables_read_by(tests.text, os::environment_variables())));
    inputs[Input::test_files] = digest(tests.files);
    inputs[Input::description] = sha256(output.about.text + digest(about.files));
    return inputs;
}

std::string Inputs::origin(const graph::Stage& stage, Fingerprint tree) {
    const engine::Output& output = stage.output;
    Fingerprint own = of_work(output.own, output, {});
    // In a stage that builds a whole job, these are also those of its other packages.
    if (output.package.empty()) own.erase(Input::build_settings);
    if (!tree.empty()) {
        tree[Input::variant] = digest({});
        tree[Input::context] = own.at(Input::context);
    }
    std::string all;
    for (const auto& inputs : {own, tree})
        for (const auto& [input, value] : inputs) all += value;
    return sha256(all);
}

std::string Inputs::location(const Source& source) const {
    const Path path = (job_.recipe_folder / source.location).lexically_normal();
    std::error_code not_a_path;
    return source.kind == Source::Kind::path || std::filesystem::exists(path, not_a_path)
               ? std::filesystem::weakly_canonical(job_.recipe_folder / source.location).string()
               : source.location;
}

const Listing& Inputs::listing(const Source& source) {
    if (!listings_.contains(source.description)) {
        ListingRules rules = rules_;
        rules.follows_gitignore = source.follows_gitignore;
        rules.follows_package_ignore = source.follows_package_ignore;
        // The feedstock's own files count as any other where the build names them.
        std::string readers = build_files_text(location(source));
        for (const auto& output : job_.outputs)
            readers += output.own.build.text + output.staging.build.text;
        std::erase_if(rules.uncounted, [&](const Path& own) {
            return has_text(readers, own.filename().string() + (own.has_extension() ? "" : "/"));
        });
        listings_[source.description] = list_files(location(source), rules, digests_);
    }
    return listings_.at(source.description);
}

const std::string& Inputs::revision(const Source& source) {
    if (!revisions_.contains(source.description))
        revisions_[source.description] = revision_state(location(source), source.revision);
    return revisions_.at(source.description);
}

const SourceState& Inputs::source_state(const std::vector<Source>& sources) {
    const std::string key = descriptions_of(sources);
    if (source_states_.contains(key)) return source_states_.at(key);
    Manifest manifest;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const Source& source = sources[index];
        const std::string label = index == 0 ? "" : "source " + std::to_string(index + 1) + ": ";
        if (source.kind == Source::Kind::path)
            for (const auto& [path, value] : listing(source).counted)
                manifest.insert_or_assign(manifest.end(), label + path, value);
        if (source.kind == Source::Kind::git)
            manifest[label + "the git commit or its tags"] = sha256(revision(source));
        for (const auto& patch : source.patches)
            manifest[label + patch] =
                digests_.of_file((job_.recipe_folder / patch).lexically_normal());
    }
    const std::string whole = digest(manifest);
    return source_states_[key] = {std::move(manifest), whole};
}

Strings Inputs::recipe_files(const graph::Stage& stage) {
    const engine::Output& output = stage.output;
    Manifest all = files_.inside();
    for (auto reach : {reach_of(output.own.build), reach_of(output.staging.build),
                       files_.of(output.tests), files_.of(output.about)})
        all.merge(reach.files);
    for (const auto* work : {&output.own, &output.staging})
        for (const auto& source : work->sources)
            for (const auto& patch : source.patches) all[patch];
    Strings paths;
    for (const auto& [path, value] : all) paths.push_back(path);
    return paths;
}

RecipeFiles::Reach Inputs::reach_of(engine::Section script) {
    script.text = replace_all(script.text, job_.script_preamble, "");
    return files_.of_script(script);
}

Fingerprint Inputs::of_work(const engine::Work& work, const engine::Output& output,
                            const graph::Variant& variant) {
    const RecipeFiles::Reach reach = reach_of(work.build);
    const Manifest environment = os::environment_variables();
    Manifest variables = variables_read_by(reach.text, environment);
    for (const auto& name : job_.inherited_variables)
        if (environment.contains(name)) variables[name] = environment.at(name);
    return {{Input::source, source_state(work.sources).digest},
            {Input::source_description, sha256(descriptions_of(work.sources))},
            {Input::recipe_files, digest(reach.files)},
            {Input::stage_script, job_.script},
            {Input::build_settings, sha256(work.build.text)},
            {Input::requirements, sha256(work.requirements)},
            {Input::context, sha256(output.context)},
            {Input::variant, digest(variant)},
            {Input::variables, digest(variables)}};
}

} // namespace megabuild::state
