#include "spec/package_contents.hpp"

#include "base/yaml_writer.hpp"
#include "spec/one_python.hpp"
#include "spec/package_checks.hpp"

namespace megabuild::spec {
namespace {

using yaml::Node;

void append_items(Items& list, const Node& more) {
    std::ranges::copy(items_of(more), std::back_inserter(list));
}

} // namespace

void add_steps(Steps& steps, const Node& section) {
    if (const Node* folder = section.find("source_dir")) steps.source_dir = *folder;
    append_items(steps.drop_flags, section["drop_flags"]);
    append_items(steps.env, section["env"]);
    append_items(steps.patches, section["patches"]);
    append_items(steps.before, section["before"]);
    append_items(steps.script, section["script"]);
    append_items(steps.defines, section["defines"]);
    append_items(steps.targets, section["targets"]);
    append_items(steps.components, section["component"]);
    append_items(steps.files, section["files"]);
    append_items(steps.after, section["after"]);
    append_items(steps.recompile, section["recompile"]);
}

void add_compile_requirements(Requirements& requirements, const Node& written) {
    append_items(requirements.build, written["build"]);
    append_items(requirements.host, written["host"]);
    append_items(requirements.ignored_names, written["ignore_run_exports"]["by_name"]);
    append_items(requirements.ignored_packages, written["ignore_run_exports"]["from_package"]);
}

void add_requirements(Requirements& requirements, const Node& written) {
    add_compile_requirements(requirements, written);
    append_items(requirements.run, written["run"]);
    append_items(requirements.run_constraints, written["run_constraints"]);
    if (const Node* exports = written.find("run_exports")) requirements.run_exports = *exports;
}

Package with_contents(Package package, const Node& written) {
    const Node section = section_for(package, written);
    add_requirements(package.requirements, section["requirements"]);
    package.imports = items_of(section["imports"]);
    package.pip_check = section.find("pip_check")
                            ? section["pip_check"].text == "true"
                            : package.system && package.system->makes_distribution;
    package.entry_points = items_of(section["entry_points"]);
    package.tests = checked_tests(section["tests"]);
    return package;
}

const BuildSystem* system_of(const Node& root, const Node& section) {
    const Node wheel = yaml::string("wheel");
    const Node& name = section.find("system")               ? section["system"]
                       : section["noarch"].text == "python" ? wheel
                                                            : root["build"]["system"];
    const auto& all = build_systems();
    const BuildSystem& system =
        name.is_null() ? all[0] : *std::ranges::find(all, name.text, &BuildSystem::name);
    check_script_keys(system, root["build"], section);
    return &system;
}

void refuse_parts(const Package& package, const std::string& key, const Node& section,
                  const Strings& choosing_keys, bool has_core_package) {
    if (!package.system->makes_distribution) return;
    for (const auto& entry : section.entries)
        if (has_item(choosing_keys, entry.key))
            throw InputError(entry.position,
                             "a " + package.system->name + " is built whole, so '" + key + "." +
                                 entry.key + "' has no meaning",
                             has_core_package ? "choose the core's part of it with 'core.files'"
                                              : "remove unwanted files in 'after'");
}

} // namespace megabuild::spec
