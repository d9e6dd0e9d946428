#include "spec/package_reader.hpp"

#include "base/yaml_writer.hpp"
#include "recipe/conda_functions.hpp"
#include "spec/evaluation.hpp"
#include "spec/expressions.hpp"
#include "spec/names.hpp"
#include "spec/one_python.hpp"
#include "spec/package_checks.hpp"
#include "spec/package_contents.hpp"
#include "spec/package_identity.hpp"

#include <utility>

namespace megabuild::spec {
namespace {

using yaml::Node;

const std::string add_python = "add an axis such as 'python: [\"3.13\"]' to 'matrix'",
                  leave_the_tree = "write 'against: installed'";

const Strings compile_keys = split_words("system source_dir defines env drop_flags before script "
                                         "after patches targets recompile abi3 entry_points");

/// Each method reads one section, and may rely on the packages that were added before.
class PackageReader {
public:
    PackageReader(const Node& root, Spec& spec) : root_(root), spec_(spec) {}

    void read() {
        const Node& bindings = root_["bindings"];
        const bool has_python = spec_.matrix.find("python") != nullptr;
        if (!has_python && root_.find("bindings") && bindings.text != "false")
            throw InputError(bindings.position, "there are bindings, but the matrix has no Python",
                             add_python);
        add(root_["core"].text == "false" ? unpackaged_core() : core());
        if (has_python && bindings.text != "false")
            add_built(
                described(spec_, root_, Role::bindings, bindings, place_of("bindings"), spec_.name),
                bindings);
        for (const auto& listed : listed_packages(root_["packages"])) add_listed(listed);
        if (root_["metapackages"].text == "true") add(metapackage());
        if (root_.find("suite")) add(suite());
        if (spec_.packages.size() == 1 && !spec_.has_core_package())
            throw InputError(root_["core"].position, "with no core, the spec has no package",
                             add_python + ", or list 'packages'");
    }

private:
    Position place_of(const std::string& key) const {
        const auto entry = std::ranges::find(root_.entries, key, &yaml::Entry::key);
        return entry == root_.entries.end() ? Position() : entry->position;
    }

    void add(Package package) {
        const std::string tree = spec_.packages.empty() ? "" : spec_.tree_name();
        for (const auto& name : package.rendered_names)
            if (name == tree || std::ranges::any_of(spec_.packages, [&](const Package& earlier) {
                    return has_item(earlier.rendered_names, name);
                }))
                throw InputError(place_of_name(name, package),
                                 "two outputs are both named '" + name + "'",
                                 package.condition.empty()
                                     ? "rename one"
                                     : "rename one, or write it once with the 'if' in its lists");
        spec_.packages.push_back(std::move(package));
    }

    Position place_of_name(const std::string& name, const Package& package) const {
        if (package.role > Role::suite) return package.position;
        for (const char* key : {"core", "bindings"})
            if (root_[key]["name"].text == name) return root_[key]["name"].position;
        return spec_.name_position;
    }

    void require_python_for(const BuildSystem& system, const Node& section) const {
        if (system.makes_distribution && !spec_.matrix.find("python"))
            throw InputError((section.find("system") ? section : root_["build"])["system"].position,
                             "a " + system.name + " needs a Python, and the matrix has none",
                             add_python);
    }

    Package core() const {
        const Node& section = root_["core"];
        Package package =
            described(spec_, root_, Role::core, section, place_of("core"), "lib" + spec_.name);
        package.in_tree = true;
        package.system = system_of(root_, section);
        require_python_for(*package.system, section);
        refuse_parts(package, "core", section, {"targets", "component"});
        add_steps(package.steps, root_["build"]);
        add_steps(package.steps, section);
        refuse_hash_variables(package.steps);
        add_requirements(package.requirements, root_["requirements"]);
        add_requirements(package.requirements, section["requirements"]);
        refuse_python_at_run_time(package);
        package.tests = checked_tests(section["tests"]);
        return package;
    }

    static void refuse_python_at_run_time(const Package& package) {
        for (const auto& item : leaves_of(package.requirements.run))
            if (has_item(Strings{"python", "numpy"}, recipe::package_name(item.text)))
                throw InputError(item.position,
                                 "the core package serves every Python, so it cannot need '" +
                                     item.text + "'",
                                 "move this to 'bindings.requirements.run'");
    }

    /// With `core: false`, the tree is the bindings' project, compiled with the oldest Python.
    Package unpackaged_core() const {
        const Axis* python = spec_.matrix.find("python");
        Node section = python && bindings_make_the_tree(root_) ? root_["bindings"] : Node();
        Package package{.name = "lib" + spec_.name, .position = place_of("core"), .in_tree = true};
        if (python && bindings_make_the_tree(root_)) {
            fix_python(section, oldest_python(*python));
            replace_name(section, "abi3", "false");
            package.requirements.host = {yaml::string("python")};
        }
        // These belong to each Python's stage.
        std::erase_if(section.entries, [](const yaml::Entry& entry) {
            return has_item(Strings{"before", "after", "component", "files", "recompile"},
                            entry.key);
        });
        package.system = system_of(root_, section);
        add_steps(package.steps, root_["build"]);
        add_steps(package.steps, section);
        package.steps.after.clear();
        add_compile_requirements(package.requirements, root_["requirements"]);
        add_compile_requirements(package.requirements, section["requirements"]);
        return package;
    }

    void add_listed(const ListedPackage& listed) {
        const Node& section = listed.section;
        const Role role = section.find("from")      ? Role::cut
                          : section.find("against") ? Role::built
                                                    : Role::bundle;
        Package package =
            described(spec_, root_, role, section, section["name"].position, "", listed.condition);
        if (role == Role::built) return add_built(std::move(package), section);
        if (role == Role::cut) {
            read_cut(package, section);
        } else {
            Strings keys = compile_keys;
            keys.insert(keys.end(), {"files", "component"});
            refuse_keys(section, keys, "with neither 'from' nor 'against', this is a metapackage",
                        "add 'from: core' to cut it from the core's files, or 'against: installed' "
                        "to build it");
        }
        add(with_contents(for_its_pythons(spec_, package, section).front(), section));
    }

    void read_cut(Package& package, const Node& section) const {
        if (!spec_.has_core_package())
            throw InputError(section["from"].position, "there is no core to cut this package from",
                             "remove 'core: false', or write 'against: tree'");
        Strings keys = compile_keys;
        keys.emplace_back("against");
        refuse_keys(section, keys, "a package that is cut from the core compiles nothing",
                    "move it under 'core', or write 'against: tree' in place of 'from'");
        if (spec_.core().system->makes_distribution || spec_.core().system->runs_script)
            refuse_keys(section, {"component"}, "the core's build system has no components",
                        "choose the files with 'files'");
        if (package.noarch == "python" || has_item(texts_of(leaves_of(section["per"])), "python"))
            throw InputError(section[package.noarch.empty() ? "per" : "noarch"].position,
                             "the core's files serve every Python",
                             "write 'against: tree' in place of 'from'");
        package.in_tree = true;
        add_steps(package.steps, section);
        const auto chooses = [](const Node& glob) { return !glob.text.starts_with('!'); };
        if (package.steps.components.empty() &&
            std::ranges::none_of(leaves_of(package.steps.files), chooses))
            throw InputError(package.position,
                             "'" + package.name +
                                 "' does not say which of the core's files it takes",
                             "add 'files' or 'component'");
    }

    /// The bindings, or an item of `packages` that has `against`.
    void add_built(Package whole, const Node& written) {
        const bool is_noarch = !whole.noarch.empty();
        whole.in_tree =
            written["against"].text == "tree" || (!written.find("against") && !is_noarch);
        if (is_noarch && whole.in_tree)
            throw InputError(
                written["against"].position,
                "a noarch package holds nothing compiled, so it cannot be built in the "
                "core's tree",
                leave_the_tree);
        whole.system = system_of(root_, written);
        require_python_for(*whole.system, written);
        if (whole.system->makes_distribution) add_once(whole.axes, "python");
        bool is_twin = false;
        for (Package package : for_its_pythons(spec_, whole, written)) {
            const Node section = section_for(package, written);
            add_steps(package.steps, root_["build"]);
            if (!is_noarch) add_requirements(package.requirements, root_["requirements"]);
            const bool has_made_the_tree =
                package.role == Role::bindings && !spec_.has_core_package();
            if (package.in_tree) continue_from_core(package, has_made_the_tree ? Node() : section);
            refuse_parts(package, package.role == Role::bindings ? "bindings" : package.name,
                         section, {"targets", "component", "files"}, spec_.has_core_package());
            add_steps(package.steps, section);
            if (package.in_tree && has_made_the_tree) package.steps.patches.clear();
            package = with_contents(std::move(package), written);
            if (package.role == Role::bindings && leaves_of(package.imports).empty())
                package.imports = own_module(package);
            if (std::exchange(is_twin, true))
                spec_.packages.push_back(std::move(package));
            else
                add(std::move(package));
        }
    }

    /// A copy of the core's tree is the same project, and needs all that the core was compiled
    /// with.
    void continue_from_core(Package& package, const Node& section) const {
        const auto refuse = [&](const std::string& key) {
            throw InputError(section[key].position,
                             "a package that is built in the core's tree shares its '" + key + "'",
                             leave_the_tree);
        };
        const Package& core = spec_.core();
        if (!section.find("system")) package.system = core.system;
        if (package.system != core.system) refuse("system");
        if (section.find("source_dir")) refuse("source_dir");
        if (package.system->tree_keeps_flags) refuse_own_flags(section, leave_the_tree);
        package.steps.source_dir = core.steps.source_dir;
        // What these commands did to the source is already in the tree.
        package.steps.before.clear();
        add_compile_requirements(package.requirements, root_["core"]["requirements"]);
        if (package.role == Role::built && bindings_make_the_tree(root_) &&
            spec_.matrix.find("python"))
            package.requirements = {.build = core.requirements.build,
                                    .host = core.requirements.host,
                                    .run = package.requirements.run,
                                    .run_constraints = package.requirements.run_constraints,
                                    .ignored_names = core.requirements.ignored_names,
                                    .ignored_packages = core.requirements.ignored_packages};
    }

    Items own_module(const Package& package) const {
        const bool is_plain = !has_text(package.name, "${{");
        return {yaml::string(replace_all(is_plain ? package.name : spec_.name, "-", "_"))};
    }

    Package metapackage() const {
        const Package* selected = spec_.find(Role::bindings);
        if (!selected)
            throw InputError(root_["metapackages"].position,
                             "metapackages select the bindings, and there are none",
                             "add a Python to 'matrix', or remove this line");
        Package package = described(spec_, root_, Role::metapackage, {}, place_of("metapackages"),
                                    spec_.metapackage_name(true));
        for (const auto& name : checked_names(spec_, yaml::string(spec_.metapackage_name(false))))
            add_once(package.rendered_names, name);
        package.requirements.run = {yaml::string(selected->name)};
        // One metapackage serves every Python, so drop the imports that could depend on which one.
        package.imports = selected->imports;
        std::erase_if(package.imports, [](const Node& item) {
            return is_conditional(item) || has_text(item.text, "${{");
        });
        if (package.imports.empty()) package.imports = own_module(*selected);
        package.pip_check = selected->pip_check;
        return package;
    }

    Package suite() const {
        const Node& section = root_["suite"];
        const Package* tested = spec_.find(Role::bindings);
        if (!tested || leaves_of(section["tests"]).empty())
            throw InputError(section.position, "a suite needs bindings to test, and 'tests'",
                             "add them, or remove it");
        Package package = described(spec_, root_, Role::suite, section, place_of("suite"),
                                    tested->name + "-tests");
        for (const auto& axis : tested->axes) add_once(package.axes, axis);
        add_once(package.axes, "python");
        package.requirements.run = {yaml::string(tested->name)};
        if (!tested->per_python())
            package.requirements.run.push_back(yaml::string("python ${{ python }}"));
        package.tests = checked_tests(per_python_section(section)["tests"]);
        return package;
    }

    const Node& root_;
    Spec& spec_;
};

} // namespace

void read_packages(const Node& root, Spec& spec) {
    PackageReader(root, spec).read();
}

} // namespace megabuild::spec
