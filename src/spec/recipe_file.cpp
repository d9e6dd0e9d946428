#include "spec/recipe_file.hpp"

#include "spec/expressions.hpp"
#include "spec/local_files.hpp"
#include "spec/requirements.hpp"
#include "spec/stage_script.hpp"
#include "spec/variants_file.hpp"

#include <format>

namespace megabuild::spec {
namespace {

using yaml::map;
using yaml::Node;
using yaml::sequence;
using yaml::string;

/// An own axis as it stands in a build string, or nothing if it has one value.
std::string own_axis_tag(const Axis& axis) {
    if (axis.values.size() < 2) return "";
    std::string expression = axis.name + (axis.is_switch() ? " | lower" : ""), replaced;
    for (const auto& value : axis.values) {
        for (const char letter : value.name) {
            const std::string text(1, letter);
            if (value_tag(text) == text || has_text(replaced, text)) continue;
            if (static_cast<unsigned char>(letter) > 127)
                throw InputError(value.position,
                                 "'" + value.name + "' cannot go into a build string", "use ASCII");
            replaced += letter;
            expression += " | replace(" + yaml::double_quoted(text) + ", \"_\")";
        }
    }
    return axis.name + "_${{ " + expression + " }}";
}

/// The build-string form of `Spec::job_name`, less the platform.
std::string flavor(const Spec& spec) {
    Strings parts;
    std::string gpu;
    for (const auto& axis : spec.matrix.axes)
        if (axis.is_gpu)
            gpu += std::format(R"("{0}" ~ ({0} | replace(".", "")) if {0} != "none" else )",
                               axis.name);
    if (!gpu.empty()) parts.push_back("${{ " + gpu + "\"cpu\" }}");
    if (spec.matrix.find("arm")) parts.back() += R"(${{ "_tegra" if arm == "tegra" else "" }})";
    for (const auto& axis : spec.matrix.axes) {
        if (axis.name == "blas") parts.emplace_back("${{ blas }}");
        if (axis.is_own() && axis.per_core && axis.values.size() > 1)
            parts.push_back(own_axis_tag(axis));
    }
    return join(parts, "_");
}

Node build_number(const Spec& spec) {
    Strings terms;
    for (const auto& axis : spec.matrix.axes)
        for (const auto& value : axis.values)
            if (const Node* priority = value.preset.find("priority"))
                terms.push_back("(" + priority->text + " if " + axis.name + " == \"" + value.name +
                                "\" else 0)");
    const std::string number = std::to_string(spec.build_number);
    return yaml::plain(terms.empty() ? number
                                     : "${{ " + number + " + " + join(terms, " + ") + " }}",
                       spec.build_number_position);
}

/// Turns a path from the feedstock into one from `recipe/`, where the engine's paths start.
std::string path_from_recipe(const std::string& path, PathKind kind) {
    if (const std::string folder = "recipe/"; path.starts_with(folder))
        return path == folder ? "." : path.substr(folder.size());
    if (is_absolute_anywhere(path)) return path;
    const bool may_be_address = kind == PathKind::repository;
    if (!path.starts_with("${{") && !(may_be_address && has_text(path, "${{")))
        return path == "." ? ".." : "../" + path;
    // Only the engine will see whether this one is absolute, or an address.
    const std::string whole = as_expression(path);
    const std::string has_colon = may_be_address ? "\":\" in " + whole : whole + "[1:2] == \":\"";
    return std::format(R"(${{{{ "" if {}[:1] in ["/", "\\"] or {} else {} }}}}{})", whole,
                       has_colon, yaml::double_quoted("../"), path);
}

/// The import test, the spec's tests, and a test for a core that might otherwise have none.
Items tests_of(const Package& package) {
    Items tests;
    if (!package.imports.empty())
        tests.push_back(map(
            {{"python", map({{"imports", sequence(package.imports)},
                             {"pip_check", yaml::plain(package.pip_check ? "true" : "false")}})}}));
    for (Node test : package.tests) {
        escape_blocks(test);
        tests.push_back(std::move(test));
    }
    if (package.role == Role::core && std::ranges::all_of(tests, is_conditional))
        tests.push_back(map({{"script", map({{"file", string("megabuild_stage/check_core.py")}})},
                             {"requirements", map({{"run", yaml::strings({"python"})}})}}));
    return tests;
}

/// Lays out the recipe's sections, with a comment above each output.
class RecipeWriter {
public:
    RecipeWriter(const Spec& spec, const Overrides& overrides)
        : spec_(spec), overrides_(overrides), skips_(skips(spec)) {}

    yaml::Written write() {
        add_output(staging(), "Compiles the core, once for each job.");
        for (const auto& package : spec_.packages)
            if (package.role == Role::core ||
                package.role == overrides_.only.value_or(package.role))
                add_package(package);
        comments_["build.variant"] =
            "Everything that makes one core differ from another goes into each package's "
            "hash, and where it was built does not.";
        if (has_text(build_number(spec_).text, "+"))
            comments_["context.build_number"] =
                "The solver takes the highest number, so it prefers CUDA, then MKL.";
        return yaml::write(map({
                               {"schema_version", yaml::plain("1")},
                               {"context", context()},
                               {"recipe", map({{"name", string("${{ name }}")},
                                               {"version", string("${{ version }}")}})},
                               {"source", overrides_.source.value_or(spec_.source)},
                               {"build", shared_build()},
                               {"outputs", sequence(outputs_)},
                               {"about", spec_.about},
                               {"extra", spec_.extra},
                           }),
                           comments_);
    }

private:
    void add_output(Node output, const std::string& comment) {
        comments_["outputs." + std::to_string(outputs_.size())] = comment;
        outputs_.push_back(std::move(output));
    }

    void add_package(const Package& package) {
        switch (package.role) {
        case Role::core:
            return add_output(core(package), "The core's files, which serve every Python.");
        case Role::bindings:
            return add_output(bindings(package),
                              package.in_tree
                                  ? "For each Python, continues in a copy of the core's tree."
                                  : "For each Python, builds against the core's package.");
        case Role::metapackage:
            return add_output(output(package, {}, selecting_requirements(spec_, "py")),
                              "Lets users ask for the CPU or the GPU build by name.");
        case Role::suite:
            return add_output(output(package, {}, selecting_requirements(spec_, python_tags())),
                              "Holds the long tests, so that the bindings' package does not.");
        }
    }

    Node context() const {
        std::vector<yaml::Entry> entries{{"name", string(spec_.name)},
                                         {"version", string(spec_.version, spec_.version_position)},
                                         {"platform", string("${{ target_platform }}")}};
        for (const auto& axis : spec_.matrix.axes)
            if (axis.name != axis.key && axis.name != "platform")
                entries.push_back(
                    {axis.name, string("${{ " + axis.key + (axis.is_gpu ? " | lower }}" : " }}"))});
        for (const auto& axis : spec_.matrix.axes)
            if (axis.is_switch())
                entries.push_back(
                    {axis.name, string("${{ (" + axis.name + R"( | lower) == "true" }})")});
        if (!flavor_prefix(spec_).empty()) entries.push_back({"flavor", string(flavor(spec_))});
        entries.push_back({"build_number", build_number(spec_)});
        std::ranges::copy(spec_.context.entries, std::back_inserter(entries));
        return map(entries);
    }

    Node shared_build() const {
        // From 0.64 the engine hashes each key that the staging output reads into the outputs that
        // inherit from it. Naming them all gives the same hashes with 0.63.
        Strings keys = spec_.toolchain_keys();
        keys.push_back(sysroot_key);
        if (spec_.matrix.find("cuda")) keys.emplace_back("cuda_compiler");
        for (const auto& axis : spec_.matrix.axes)
            if (axis.is_own() && axis.per_core) keys.push_back(axis.key);
        for (const auto& key : spec_.core_pins) add_once(keys, key);
        // No virtual package tells of an AMD GPU or of MinGW's ABI, so users have to ask for those
        // builds.
        Strings unusual;
        if (spec_.matrix.find("rocm")) unusual.emplace_back(R"(rocm != "none")");
        if (spec_.uses_mingw) unusual.emplace_back("win");
        const Node last_resort =
            unusual.empty() ? Node() : string("${{ 1 if " + join(unusual, " or ") + " else 0 }}");
        return map({{"skip", skips_.everything},
                    {"variant", map({{"use_keys", yaml::strings(keys)},
                                     {"ignore_keys", yaml::strings({"build_platform"})},
                                     {"down_prioritize_variant", last_resort}})},
                    {"dynamic_linking", spec_.dynamic_linking},
                    {"prefix_detection", spec_.prefix_detection}});
    }

    Node build_of(const Package& package) const {
        const std::string tags = package.per_python ? python_tags() : "";
        // The staging output runs the core's script.
        const bool has_script = package.system && package.role != Role::core;
        return map({
            {"number", string("${{ build_number }}")},
            {"string", string(flavor_prefix(spec_) + tags + "h${{ hash }}_${{ build_number }}")},
            {"skip", package.per_python ? skips_.per_python : Node()},
            {"python", map({{"entry_points", sequence(package.entry_points)}})},
            {"script", has_script ? stage_script(spec_, package, overrides_) : Node()},
        });
    }

    Node output(const Package& package, const Node& inherit, const Node& requirements) const {
        return map({{"package", map({{"name", string(package.name)}})},
                    {"inherit", inherit},
                    {"build", build_of(package)},
                    {"requirements", requirements},
                    {"tests", sequence(tests_of(package))}});
    }

    Node staging() const {
        return map({{"staging", map({{"name", string(spec_.tree_name())}})},
                    {"requirements", staging_requirements(spec_)},
                    {"build", map({{"script", stage_script(spec_, spec_.core(), overrides_)}})}});
    }

    Node core(const Package& package) const {
        return output(package, string(spec_.tree_name()), core_requirements(spec_));
    }

    Node bindings(const Package& package) const {
        const Node tree =
            map({{"from", string(spec_.tree_name())}, {"run_exports", yaml::plain("false")}});
        return output(package, package.in_tree ? tree : Node(),
                      bindings_requirements(spec_, package, overrides_));
    }

    /// What sets one Python's package apart from another's, in a build string.
    std::string python_tags() const {
        std::string tags =
            R"(py${{ python | version_to_buildstring }}${{ "t" if (python | last) == "t" else "" }}_)";
        for (const auto& axis : spec_.matrix.axes)
            if (axis.is_own() && !axis.per_core && axis.values.size() > 1)
                tags += own_axis_tag(axis) + "_";
        return tags;
    }

    const Spec& spec_;
    const Overrides& overrides_;
    const Skips skips_;
    Items outputs_;
    std::map<std::string, std::string> comments_;
};

} // namespace

yaml::Written recipe_file(Spec spec, const Overrides& overrides) {
    for_each_path(
        spec, [&](Node& path, PathKind kind) { path.text = path_from_recipe(path.text, kind); });
    for (Node* section : {&spec.about, &spec.extra, &spec.context}) escape_blocks(*section);
    return RecipeWriter(spec, overrides).write();
}

} // namespace megabuild::spec
