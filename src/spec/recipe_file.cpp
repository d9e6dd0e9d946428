#include "spec/recipe_file.hpp"

#include "jinja/template.hpp"
#include "spec/build_string.hpp"
#include "spec/expressions.hpp"
#include "spec/local_files.hpp"
#include "spec/package_tests.hpp"
#include "spec/requirements.hpp"
#include "spec/siblings.hpp"
#include "spec/stage_script.hpp"
#include "spec/variants_file.hpp"

#include <format>

namespace megabuild::spec {
namespace {

using yaml::map;
using yaml::Node;
using yaml::sequence;
using yaml::string;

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

/// A variant file may give a switch as text.
std::string as_boolean(const Axis& axis) {
    return "(" + axis.name + R"( | lower) == "true")";
}

std::string purpose_of(const Package& package) {
    switch (package.role) {
    case Role::core: return "The core's files, which serve every Python.";
    case Role::metapackage: return "Lets users ask for the CPU or the GPU build by name.";
    case Role::suite: return "Holds the long tests, so that the bindings' package does not.";
    case Role::cut: return "Takes files that the core's stage installed and set aside.";
    case Role::bundle: return "Holds no files, only requirements.";
    case Role::bindings:
    case Role::built: break;
    }
    return std::string(package.per_python() ? "For each Python, " : "Once, ") +
           (package.in_tree ? "continues in a copy of the core's tree."
                            : "builds against the core's package.");
}

/// Lays out the recipe's sections, with a comment above each output.
class RecipeWriter {
public:
    RecipeWriter(const Spec& spec, const Overrides& overrides)
        : spec_(spec), overrides_(overrides), skips_(skips(spec)) {}

    yaml::Written write() {
        if (spec_.has_tree()) add_output(staging(), "Compiles the core, once for each job.");
        if (spec_.has_tree() && !spec_.has_core_package() && overrides_.has_tree_maker)
            add_output(tree_maker(), "Makes the engine compile the tree.");
        for (std::size_t index = 0; index < spec_.packages.size(); ++index)
            if (const Package& package = spec_.packages[index];
                !package.rendered_names.empty() &&
                (overrides_.only.empty() || has_item(overrides_.only, index)))
                add_output(output(package), purpose_of(package));
        comments_["build.variant"] =
            "Everything that makes one core differ from another goes into each package's "
            "hash, and where it was built does not.";
        if (job_build_number(spec_).text != spec_.build_number.text)
            comments_["context.build_number"] =
                "The solver takes the highest number, so it prefers CUDA, then MKL.";
        return yaml::write(
            map({
                {"schema_version", yaml::plain("1")},
                {"context", context()},
                {"recipe", map({{"name", string(recipe_name())},
                                {"version", string("${{ version }}", spec_.version_position)}})},
                {"source", overrides_.source.value_or(spec_.source)},
                {"build", shared_build()},
                {"outputs", sequence(outputs_)},
                {"about", spec_.about},
                {"extra", spec_.extra},
            }),
            comments_);
    }

private:
    /// The engine's key for a tree holds its folder, which is named after a recipe's plain name, or
    /// else after its first output. That one differs between the private recipes of stages.
    std::string recipe_name() const {
        return overrides_.only.empty() ? "${{ name }}" : spec_.plain_core_name();
    }

    /// Every output reads `context`, so a switch that only some of them use cannot stand there.
    Node with_own_switches(Node node) const {
        for (const auto& axis : spec_.matrix.axes)
            if (axis.is_switch() && !axis.per_core)
                replace_name(node, axis.name, "(" + as_boolean(axis) + ")");
        return node;
    }

    void add_output(Node output, const std::string& comment) {
        comments_["outputs." + std::to_string(outputs_.size())] = comment;
        outputs_.push_back(with_own_switches(std::move(output)));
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
            if (axis.is_switch() && axis.per_core)
                entries.push_back({axis.name, string("${{ " + as_boolean(axis) + " }}")});
        if (!flavor_prefix(spec_).empty()) entries.push_back({"flavor", string(job_flavor(spec_))});
        // The build number may use the spec's context, and the rest of that may use the number.
        const auto& own = spec_.context.entries;
        auto rest = own.begin();
        for (auto entry = own.begin(); entry != own.end(); ++entry)
            if (mentions(spec_.build_number, entry->key)) rest = entry + 1;
        entries.insert(entries.end(), own.begin(), rest);
        if (const std::string key = plain_number_key(spec_); !key.empty())
            entries.push_back(
                {key, yaml::plain(spec_.build_number.text, spec_.build_number.position)});
        entries.push_back({"build_number", job_build_number(spec_)});
        entries.insert(entries.end(), rest, own.end());
        return map(entries);
    }

    /// An output's own `variant` replaces the whole of the top level's, so each is complete.
    Node variant(const Strings& more_keys, const Node& priority) const {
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
        for (const auto& key : more_keys) add_once(keys, key);
        Strings terms;
        if (!unusual.empty()) terms.push_back("1 if " + join(unusual, " or ") + " else 0");
        if (!priority.is_null()) terms.push_back(expression_of_number(priority.text));
        const std::string sum =
            terms.size() > 1 ? "(" + join(terms, ") + (") + ")" : join(terms, "");
        return map({{"use_keys", yaml::strings(keys)},
                    {"ignore_keys", yaml::strings({"build_platform"})},
                    {"down_prioritize_variant",
                     sum.empty() ? Node() : string("${{ " + sum + " }}", priority.position)}});
    }

    Node shared_build() const {
        // Each output has its number, but conda-smithy's linter looks for one here.
        return map({{"number", string("${{ build_number }}")},
                    {"skip", skips_.everything},
                    {"variant", variant({}, {})},
                    {"dynamic_linking", spec_.dynamic_linking},
                    {"prefix_detection", spec_.prefix_detection}});
    }

    /// A package may be built for an axis that none of its templates mentions.
    Node own_variant(const Package& package) const {
        Strings keys;
        for (const auto& axis : spec_.matrix.axes)
            if (!axis.per_core && has_item(package.axes, axis.name)) keys.push_back(axis.key);
        const bool is_usual = package.role <= Role::suite && package.build_string.is_null() &&
                              package.down_prioritize.is_null();
        return is_usual ? Node() : variant(keys, package.down_prioritize);
    }

    /// An exclusion counts for a package only if it names no axis that the package lacks.
    Node skip(const Package& package) const {
        Items conditions = skips_.per_python.items;
        std::erase_if(conditions, [&](const Node& condition) {
            const auto names =
                jinja::Expression(condition.text, jinja::Dialect::recipe_yaml, {}).names();
            return std::ranges::any_of(spec_.matrix.axes, [&](const Axis& axis) {
                return !axis.per_core && names.contains(axis.name) &&
                       !has_item(package.axes, axis.name);
            });
        });
        if (const std::string condition = build_condition(spec_, package); !condition.empty())
            conditions.push_back(string("not (" + condition + ")", package.position));
        for (auto& condition : conditions)
            condition = with_own_switches(map({{"if", condition}}))["if"];
        return sequence(conditions);
    }

    /// What `build` changes for one stage holds only for that stage's package.
    Overrides overrides_of(const Package& package) const {
        const bool is_own =
            overrides_.only.empty() || &spec_.packages[overrides_.only[0]] == &package;
        return is_own ? overrides_ : Overrides();
    }

    Node build_of(const Package& package) const {
        // The staging output runs the core's script.
        const bool has_script = package.is_built_later() || package.role == Role::cut;
        return map({
            {"number", yaml::plain(build_number_of(spec_, package), package.number.position)},
            {"string", string(build_string_of(spec_, package), package.build_string.position)},
            {"noarch", package.noarch.empty() ? Node() : string(package.noarch)},
            {"skip", skip(package)},
            {"variant", own_variant(package)},
            {"python", map({{"version_independent", package.is_abi3 ? yaml::plain("true") : Node()},
                            {"entry_points", sequence(package.entry_points)}})},
            {"script", has_script ? stage_script(spec_, package, overrides_) : Node()},
        });
    }

    /// The core's files need what the tree was linked with. A later stage finds that out itself.
    Node inherited_tree(const Package& package) const {
        if (!package.in_tree) return {};
        if (!package.is_built_later() && package.noarch.empty()) return string(spec_.tree_name());
        return map({{"from", string(spec_.tree_name())}, {"run_exports", yaml::plain("false")}});
    }

    Node output(const Package& package) const {
        Node about = package.about;
        escape_blocks(about);
        return map(
            {{"package",
              map({{"name", string(package.name)},
                   {"version", package.version.is_null()
                                   ? Node()
                                   : string(package.version.text, package.version.position)}})},
             {"inherit", inherited_tree(package)},
             {"build", build_of(package)},
             {"requirements", package.role == Role::core
                                  ? core_requirements(spec_)
                                  : package_requirements(spec_, package, overrides_of(package))},
             {"tests", sequence(tests_of(spec_, package))},
             {"about", about}});
    }

    Node tree_maker() const {
        return map({{"package", map({{"name", string(spec_.tree_maker_name())}})},
                    {"inherit", string(spec_.tree_name())},
                    {"build", map({{"number", string("${{ build_number }}")}})}});
    }

    Node staging() const {
        return map({{"staging", map({{"name", string(spec_.tree_name())}})},
                    {"requirements", staging_requirements(spec_)},
                    {"build", map({{"script", stage_script(spec_, spec_.core(), overrides_)}})}});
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
