#include "spec/spec.hpp"

#include "base/yaml_writer.hpp"
#include "recipe/conda_functions.hpp"
#include "spec/expressions.hpp"
#include "spec/lists.hpp"
#include "spec/schema.hpp"
#include "variant/config.hpp"

namespace megabuild::spec {
namespace {

using yaml::Node;

const Strings core_sections{"context", "source", "about", "build", "requirements", "core", "extra"};
const Strings generated_names{"name", "version", "platform", "flavor", "build_number", "hash"};

std::string package_name(const Node& node) {
    if (node.text.empty() ||
        node.text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.-") !=
            std::string::npos ||
        node.text.starts_with('.') || node.text.starts_with('-'))
        throw InputError(node.position, "'" + node.text + "' is not a conda package's name",
                         "use lower-case letters, digits, '-', '_' and '.'");
    return node.text;
}

std::string version(const Node& node) {
    if (has_text(node.text, "${{"))
        throw InputError(node.position, "the version cannot be an expression",
                         "write it out here; elsewhere it is then ${{ version }}");
    if (node.text.empty() || to_lower(node.text).find_first_not_of(
                                 "abcdefghijklmnopqrstuvwxyz0123456789_.+!") != std::string::npos)
        throw InputError(node.position, "'" + node.text + "' is not a conda version",
                         "write one such as 1.2.0 or 1.2.0rc1, with no dash");
    return node.text;
}

void name_packages(Spec& spec) {
    const Node &core = spec.root["core"], &bindings = spec.root["bindings"];
    spec.core_package = core.find("name") ? package_name(core["name"]) : "lib" + spec.name;
    if (spec.matrix.find("python"))
        spec.bindings_package = bindings.find("name") ? package_name(bindings["name"]) : spec.name;
    else if (spec.root.find("bindings"))
        throw InputError(bindings.position, "there are bindings, but the matrix has no Python",
                         "add an axis such as 'python: [\"3.13\"]' to 'matrix'");
    if (spec.core_package == spec.bindings_package)
        throw InputError((core.find("name") ? core : bindings)["name"].position,
                         "the core and the bindings are both named '" + spec.core_package + "'",
                         "rename one");
    if (const Node* suite = spec.root.find("suite")) {
        if (spec.bindings_package.empty() || leaves_of((*suite)["tests"]).empty())
            throw InputError(suite->position, "a suite needs bindings to test, and 'tests'",
                             "add them, or remove it");
        spec.suite_package = spec.bindings_package + "-tests";
    }
    if (spec.metapackages && spec.bindings_package.empty())
        throw InputError(spec.root["metapackages"].position,
                         "metapackages select the bindings, and there are none",
                         "add a Python to 'matrix', or remove this line");
}

void check_source(const Node& source) {
    if (source.find("path") && source["path"].text.empty())
        throw InputError(source.position, "the source's path is empty",
                         "write '.' for the spec's own folder");
    const int kinds = !!source.find("path") + !!source.find("url") + !!source.find("git");
    if (kinds != 1)
        throw InputError(source.position, "a source needs exactly one of 'path', 'url' and 'git'",
                         "for several sources, write a list");
    if (source.find("url") && !source.find("sha256") && !source.find("md5"))
        throw InputError(source.position, "a source with a 'url' needs its checksum",
                         "add 'sha256'");
}

/// CMake keeps the flags that the core was configured with.
void refuse_own_flags(const Node& bindings) {
    const auto refuse = [](const Position& where) {
        throw InputError(
            where, "bindings that are built in the core's tree keep its compiler and linker flags",
            "move this under 'build', or add 'against: installed' to 'bindings'");
    };
    for (const auto& flag : leaves_of(bindings["drop_flags"])) refuse(flag.position);
    for (const auto& group : leaves_of(bindings["env"]))
        for (const auto& [name, value, position] : group.entries)
            if (has_item(split_words("CFLAGS CXXFLAGS CPPFLAGS CUDAFLAGS FFLAGS HIPFLAGS LDFLAGS"),
                         name))
                refuse(value.position);
}

void check_stages(const Spec& spec) {
    const Node& root = spec.root;
    for (const auto& source : leaves_of(root["source"])) check_source(source);
    if (leaves_of(root["source"]).empty())
        throw InputError(root["source"].position, "there is no source", "add 'path'");
    for (const Node* requirements : {&root["requirements"], &root["core"]["requirements"]})
        for (const auto& item : leaves_of((*requirements)["run"]))
            if (has_item(Strings{"python", "numpy"}, recipe::package_name(item.text)))
                throw InputError(item.position,
                                 "the core package serves every Python, so it cannot need '" +
                                     item.text + "'",
                                 "move this to 'bindings.requirements.run'");
    if (const Node* folder = root["bindings"].find("source_dir"); folder && spec.shares_tree)
        throw InputError(folder->position,
                         "bindings that are built in the core's tree share its 'source_dir'",
                         "add 'against: installed' to 'bindings'");
    if (spec.shares_tree && !spec.bindings_are_wheel) refuse_own_flags(root["bindings"]);
    for (const char* stage : {"core", "bindings", "suite"})
        for (const auto& test : leaves_of(root[stage]["tests"])) {
            const auto kinds = std::ranges::count_if(test.entries, [](const yaml::Entry& entry) {
                return entry.key != "requirements" && entry.key != "files";
            });
            if (kinds != 1 || (!test.find("script") && test.entries.size() > 1))
                throw InputError(
                    test.position,
                    "a test is one of 'script', 'python', 'package_contents' and 'downstream'",
                    "start each with its own dash; only a script takes 'requirements' and 'files'");
        }
}

void choose_build_systems(Spec& spec) {
    const Node &shared = spec.root["build"]["system"], &own = spec.root["bindings"]["system"];
    spec.core_is_wheel = shared.text == "wheel";
    spec.bindings_are_wheel = (own.is_null() ? shared : own).text == "wheel";
    if (spec.shares_tree && spec.core_is_wheel != spec.bindings_are_wheel)
        throw InputError(own.position,
                         "bindings that are built in the core's tree share its 'system'",
                         "add 'against: installed' to 'bindings'");
    if (spec.core_is_wheel && spec.bindings_package.empty())
        throw InputError(shared.position, "a wheel needs a Python, and the matrix has none",
                         "add an axis such as 'python: [\"3.13\"]' to 'matrix'");
    for (const std::string stage : {"core", "bindings"})
        for (const auto& [key, value, position] : spec.root[stage].entries)
            if ((stage == "core" ? spec.core_is_wheel : spec.bindings_are_wheel) &&
                (key == "targets" || key == "component" || (key == "files" && stage == "bindings")))
                throw InputError(position,
                                 "a wheel is built whole, so '" + stage + "." + key +
                                     "' has no meaning",
                                 "choose the core's part of it with 'core.files'");
}

/// The names that a spec defines for its expressions.
Strings defined_names(const Spec& spec) {
    Strings names = spec.toolchain_keys();
    names.insert(names.end(), {"name", "version", "platform", "build_number"});
    for (const auto& axis : spec.matrix.axes) {
        if (axis.is_own() && (has_item(generated_names, axis.name) || is_builtin_name(axis.name)))
            throw InputError(axis.values[0].position, "'" + axis.name + "' already has a meaning",
                             "rename this axis");
        names.insert(names.end(), {axis.name, axis.key});
    }
    for (const std::string section : {"pins", "context"}) {
        for (const auto& [key, value, position] : spec.root[section].entries) {
            check_variant_key(key, position);
            const bool overrides_preset = section == "pins" && has_item(spec.toolchain_keys(), key);
            if (!overrides_preset &&
                (has_item(names, key) || has_item(generated_names, key) || is_builtin_name(key) ||
                 has_item(Strings{"python", "cuda_compiler_version", "blas_impl", "is_python_min"},
                          key)))
                throw InputError(position,
                                 "'" + key + "' already has a meaning, and cannot be set in '" +
                                     section + "'",
                                 "rename it, or set it through 'matrix'");
            names.push_back(key);
        }
    }
    return names;
}

void check_names(const Spec& spec) {
    const Strings defined = defined_names(spec);
    for (const auto& [section, value, section_position] : spec.root.entries) {
        const bool per_python = section == "bindings" || section == "suite";
        if (!per_python && !has_item(core_sections, section)) continue;
        for (const auto& [name, position] : names_in(value)) {
            if (name == "python" && !per_python)
                throw InputError(position,
                                 "'" + section +
                                     "' cannot depend on 'python': the core is built once for all",
                                 "move this under 'bindings'");
            if (has_item(defined, name) || is_builtin_name(name)) continue;
            std::string hint = suggest(name, defined);
            if (name == to_upper(name)) hint = "write a build variable as $" + name;
            if (has_item(Strings{"cuda", "rocm", "arm", "blas"}, name))
                hint = "add the axis '" + name + "' to 'matrix'";
            throw InputError(position, "unknown name '" + name + "'", hint);
        }
    }
}

/// The variant keys that a section's requirements with no version would follow.
Strings bare_requirements(const Node& section) {
    Strings keys;
    const Node& requirements = section.find("requirements") ? section["requirements"] : section;
    for (const char* environment : {"build", "host"})
        for (const auto& item : leaves_of(requirements[environment]))
            if (item.text == recipe::package_name(item.text) && !has_text(item.text, "$"))
                keys.push_back(variant::key_of(item.text));
    return keys;
}

Strings keys_read(const Node& section) {
    Strings keys = bare_requirements(section);
    for (const auto& [name, position] : names_in(section)) keys.push_back(name);
    return keys;
}

void find_what_the_core_reads(Spec& spec) {
    Strings of_core;
    for (const auto& section : core_sections)
        std::ranges::copy(keys_read(spec.root[section]), std::back_inserter(of_core));
    std::erase(of_core, "numpy");
    const Strings of_bindings = keys_read(spec.root["bindings"]);
    // An axis that nothing mentions may still reach the core, as a variable of its build.
    for (auto& axis : spec.matrix.axes)
        if (axis.is_own())
            axis.per_core = has_item(of_core, axis.name) || !has_item(of_bindings, axis.name);
    for (const auto& pin : spec.root["pins"].entries)
        if (has_item(of_core, pin.key) && !has_item(spec.toolchain_keys(), pin.key))
            spec.core_pins.push_back(pin.key);
    if (!spec.on_pinning) return;
    // The pinning may hold any requirement that has no version.
    for (const Node* section : {&spec.root["requirements"], &spec.root["core"]})
        for (const auto& key : bare_requirements(*section))
            if (key != "python" && key != "numpy" && !has_item(spec.core_pins, key))
                spec.core_pins.push_back(key);
}

} // namespace

Strings Spec::languages() const {
    Strings names;
    for (const auto& language : leaves_of(root["build"]["languages"]))
        add_once(names, language.text);
    return names.empty() ? Strings{"c", "cxx"} : names;
}

void Spec::use_mingw() {
    uses_mingw = true;
    for (auto& platform : matrix.axes[0].values)
        if (const Node* mingw = platform.preset.find("mingw")) platform.preset = Node(*mingw);
}

Strings Spec::toolchain_keys() const {
    Strings keys;
    for (const auto& language : languages())
        keys.insert(keys.end(), {language + "_compiler", language + "_compiler_version"});
    keys.insert(keys.end(), {"c_stdlib", "c_stdlib_version"});
    return keys;
}

std::string Spec::gpu_condition() const {
    Strings tests;
    for (const std::string axis : {"cuda", "rocm"})
        if (matrix.find(axis)) tests.push_back(axis + " != \"none\"");
    return join(tests, " or ");
}

std::string Spec::job_name(const Combination& combination) const {
    Strings parts{combination.at("platform")};
    if (!gpu_condition().empty()) parts.emplace_back("cpu");
    for (const auto& axis : matrix.axes) {
        if (!axis.per_core || axis.name == "platform") continue;
        const std::string& value = combination.at(axis.name);
        if (!axis.is_own() && (value == "none" || value == "sbsa")) continue;
        if (axis.name == "cuda" || axis.name == "rocm")
            parts[1] = axis.name + replace_all(value, ".", "");
        else if (!axis.is_own())
            parts.push_back(value);
        else if (axis.values.size() > 1)
            parts.push_back(axis.name + "_" + value_tag(value));
    }
    if (uses_mingw && parts[0].starts_with("win-")) parts[0] += "_mingw";
    return join(parts, "_");
}

Spec parse(const std::string& text, const std::string& file) {
    Spec spec{.root = checked_against_schema(yaml::parse(text, file))};
    spec.name = package_name(spec.root["name"]);
    spec.version = version(spec.root["version"]);
    spec.matrix = read_matrix(spec.root["matrix"]);
    if (spec.root.find("matrix") && spec.root["matrix"].entries.empty())
        throw InputError(spec.root["matrix"].position, "the matrix is empty",
                         "add an axis such as 'python: [\"3.13\"]'");
    spec.shares_tree = spec.root["bindings"]["against"].text != "installed";
    spec.metapackages = spec.root["metapackages"].text == "true";
    spec.on_pinning = spec.root["pinning"].text == "conda-forge";
    name_packages(spec);
    choose_build_systems(spec);
    check_stages(spec);
    check_names(spec);
    find_what_the_core_reads(spec);
    for (auto& section : spec.root.entries)
        if (section.key == "bindings" || section.key == "suite") use_short_python(section.value);
    return spec;
}

} // namespace megabuild::spec
