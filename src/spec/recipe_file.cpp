#include "spec/recipe_file.hpp"

#include "spec/expressions.hpp"
#include "spec/lists.hpp"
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
    for (const std::string name : {"cuda", "rocm"})
        if (spec.matrix.find(name))
            gpu += std::format(R"("{0}" ~ ({0} | replace(".", "")) if {0} != "none" else )", name);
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
    const Node& own = spec.root["build"]["number"];
    Strings terms;
    for (const auto& axis : spec.matrix.axes)
        for (const auto& value : axis.values)
            if (const Node* priority = value.preset.find("priority"))
                terms.push_back("(" + priority->text + " if " + axis.name + " == \"" + value.name +
                                "\" else 0)");
    const std::string number = std::to_string(parse_integer(own.text).value_or(0));
    return yaml::plain(terms.empty() ? number
                                     : "${{ " + number + " + " + join(terms, " + ") + " }}",
                       own.position);
}

class RecipeWriter {
public:
    RecipeWriter(const Spec& spec, const Overrides& overrides)
        : spec_(spec), overrides_(overrides), skips_(skips(spec)),
          tree_(spec.core_package + "-tree") {}

    yaml::Written write() {
        add_output(staging(), "Compiles the core, once for each job.");
        add_output(core(), "The core's files, which serve every Python.");
        if (!spec_.bindings_package.empty() && overrides_.with_bindings)
            add_output(bindings(), spec_.shares_tree
                                       ? "For each Python, continues in a copy of the core's tree."
                                       : "For each Python, builds against the core's package.");
        if (spec_.metapackages && overrides_.with_metapackage)
            add_output(metapackage(), "Lets users ask for the CPU or the GPU build by name.");
        if (!spec_.suite_package.empty() && overrides_.with_suite)
            add_output(suite(), "Holds the long tests, so that the bindings' package does not.");
        if (!overrides_.core_solve.empty())
            add_output(map({{"package", map({{"name", string(overrides_.core_solve)}})},
                            {"requirements", staging_requirements(spec_)}}),
                       "Only solved, never built.");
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
                               {"source", spec_.root["source"]},
                               {"build", shared_build()},
                               {"outputs", sequence(outputs_)},
                               {"about", spec_.root["about"]},
                               {"extra", spec_.root["extra"]},
                           }),
                           comments_);
    }

private:
    void add_output(Node output, const std::string& comment) {
        comments_["outputs." + std::to_string(outputs_.size())] = comment;
        outputs_.push_back(std::move(output));
    }

    Node context() const {
        std::vector<yaml::Entry> entries{
            {"name", string(spec_.name)},
            {"version", string(spec_.version, spec_.root["version"].position)},
            {"platform", string("${{ target_platform }}")}};
        if (spec_.matrix.find("cuda"))
            entries.push_back({"cuda", string("${{ cuda_compiler_version | lower }}")});
        if (spec_.matrix.find("rocm"))
            entries.push_back({"rocm", string("${{ hip_compiler_version | lower }}")});
        if (spec_.matrix.find("arm")) entries.push_back({"arm", string("${{ arm_variant_type }}")});
        if (spec_.matrix.find("blas")) entries.push_back({"blas", string("${{ blas_impl }}")});
        for (const auto& axis : spec_.matrix.axes)
            if (axis.is_switch())
                entries.push_back(
                    {axis.name, string("${{ (" + axis.name + R"( | lower) == "true" }})")});
        if (!flavor_prefix(spec_).empty()) entries.push_back({"flavor", string(flavor(spec_))});
        entries.push_back({"build_number", build_number(spec_)});
        std::ranges::copy(spec_.root["context"].entries, std::back_inserter(entries));
        return map(entries);
    }

    Node shared_build() const {
        Strings keys = spec_.toolchain_keys();
        if (spec_.matrix.find("cuda")) keys.emplace_back("cuda_compiler");
        for (const auto& axis : spec_.matrix.axes)
            if (axis.is_own() && axis.per_core) keys.push_back(axis.key);
        std::ranges::copy(spec_.core_pins, std::back_inserter(keys));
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
                    {"dynamic_linking", spec_.root["build"]["dynamic_linking"]},
                    {"prefix_detection", spec_.root["build"]["prefix_detection"]}});
    }

    /// `tags` stand between the job's part of the build string and the hash.
    Node package_build(const std::string& tags, std::vector<yaml::Entry> more = {}) const {
        more.insert(more.begin(), {{"number", string("${{ build_number }}")},
                                   {"string", string(flavor_prefix(spec_) + tags +
                                                     "h${{ hash }}_${{ build_number }}")}});
        return map(more);
    }

    Node staging() const {
        return map({{"staging", map({{"name", string(tree_)}})},
                    {"requirements", staging_requirements(spec_)},
                    {"build", map({{"script", stage_script(spec_, Stage::core, overrides_)}})}});
    }

    Node core() const {
        Items tests = items_of(spec_.root["core"]["tests"]);
        if (std::ranges::all_of(tests, is_conditional))
            tests.push_back(
                map({{"script", map({{"file", string("megabuild_stage/check_core.py")}})},
                     {"requirements", map({{"run", yaml::strings({"python"})}})}}));
        return map({{"package", map({{"name", string(spec_.core_package)}})},
                    {"inherit", string(tree_)},
                    {"build", package_build("")},
                    {"requirements", core_requirements(spec_)},
                    {"tests", sequence(tests)}});
    }

    Node import_test(const Node& imports) const {
        const Node own_name = string(replace_all(spec_.bindings_package, "-", "_"));
        const Node& chosen = spec_.root["bindings"]["pip_check"];
        const bool pip_check = chosen.is_null() ? spec_.bindings_are_wheel : chosen.text == "true";
        return map(
            {{"python",
              map({{"imports", sequence(items_of(leaves_of(imports).empty() ? own_name : imports))},
                   {"pip_check", yaml::plain(pip_check ? "true" : "false")}})}});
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

    Node suite() const {
        return map({{"package", map({{"name", string(spec_.suite_package)}})},
                    {"build", package_build(python_tags(), {{"skip", skips_.bindings}})},
                    {"requirements", selecting_requirements(spec_, python_tags())},
                    {"tests", sequence(items_of(spec_.root["suite"]["tests"]))}});
    }

    Node bindings() const {
        const Node& own = spec_.root["bindings"];
        const Node tree = map({{"from", string(tree_)}, {"run_exports", yaml::plain("false")}});
        return map({
            {"package", map({{"name", string(spec_.bindings_package)}})},
            {"inherit", spec_.shares_tree ? tree : Node()},
            {"build",
             package_build(
                 python_tags(),
                 {{"skip", skips_.bindings},
                  {"python", map({{"entry_points", sequence(items_of(own["entry_points"]))}})},
                  {"script", stage_script(spec_, Stage::bindings, overrides_)}})},
            {"requirements", bindings_requirements(spec_, overrides_)},
            {"tests",
             sequence(concatenated({{import_test(own["imports"])}, items_of(own["tests"])}))},
        });
    }

    Node metapackage() const {
        // It serves every Python, so its test must not read one.
        Items imports = items_of(spec_.root["bindings"]["imports"]);
        std::erase_if(imports, [](const Node& item) {
            return is_conditional(item) || has_text(item.text, "${{");
        });
        return map({{"package", map({{"name", string(metapackage_name(spec_, true))}})},
                    {"build", package_build("")},
                    {"requirements", selecting_requirements(spec_, "py")},
                    {"tests", sequence({import_test(sequence(imports))})}});
    }

    const Spec& spec_;
    const Overrides& overrides_;
    const Skips skips_;
    const std::string tree_;
    Items outputs_;
    std::map<std::string, std::string> comments_;
};

} // namespace

yaml::Written recipe_file(Spec spec, const Overrides& overrides) {
    for_each_path(spec.root, [&](Node& path, const std::string&) {
        if (path.text.starts_with("recipe/"))
            path.text = path.text.substr(path.text.find('/') + 1);
        else if (!Path(path.text).is_absolute())
            path.text = overrides.feedstock + (path.text == "." ? "" : "/" + path.text);
    });
    for (auto& [key, section, position] : spec.root.entries) {
        if (key == "about" || key == "extra" || key == "context") escape_blocks(section);
        for (auto& entry : section.entries)
            if (entry.key == "tests") escape_blocks(entry.value);
    }
    return RecipeWriter(spec, overrides).write();
}

} // namespace megabuild::spec
