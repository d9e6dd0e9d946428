#include "init/survey.hpp"

#include "base/error.hpp"
#include "init/cmake_commands.hpp"
#include "init/pyproject.hpp"
#include "init/setup_script.hpp"

namespace megabuild::init {
namespace {

namespace fs = std::filesystem;

std::string text_if_there(const Path& file) {
    return fs::is_regular_file(file) ? read_text(file) : "";
}

void add_new(Strings& list, const std::string& item) {
    if (!item.empty()) add_once(list, item);
}

void fill(std::string& fact, const std::string& value) {
    if (fact.empty() && !has_text(value, "${")) fact = value;
}

/// The project's own files, nearest to the top first.
std::vector<Path> own_files(const Path& folder) {
    constexpr int deepest = 3;
    const Strings foreign = split_words(
        "third_party thirdparty 3rdparty extern external ext vendor deps _deps build output "
        "recipe test tests example examples doc docs benchmark benchmarks");
    std::vector<Path> files;
    for (fs::recursive_directory_iterator walk(folder,
                                               fs::directory_options::skip_permission_denied);
         walk != end(walk); ++walk) {
        const std::string name = to_lower(walk->path().filename().string());
        if (walk->is_regular_file()) files.push_back(walk->path());
        if (walk.depth() == deepest || name.starts_with('.') || has_item(foreign, name))
            walk.disable_recursion_pending();
    }
    std::ranges::sort(
        files, {}, [](const Path& path) { return std::pair(std::ranges::distance(path), path); });
    return files;
}

void read_project_command(Survey& facts, const CMakeCommand& command) {
    if (!facts.languages.empty()) return;
    fill(facts.name, command.arguments[0]);
    fill(facts.version, command.after("VERSION"));
    fill(facts.summary, command.after("DESCRIPTION"));
    fill(facts.homepage, command.after("HOMEPAGE_URL"));
    for (const std::string language : {"C", "CXX", "Fortran", "CUDA"})
        if (has_item(command.arguments, language)) facts.languages.push_back(to_lower(language));
    if (facts.languages.empty()) facts.languages = {"c", "cxx"};
}

void read_install_command(Survey& facts, const CMakeCommand& command) {
    facts.installs_files = true;
    for (std::size_t at = 0; at + 1 < command.arguments.size(); ++at)
        if (command.arguments[at] == "COMPONENT")
            add_new(facts.components, command.arguments[at + 1]);
    if (!has_item(command.arguments, "COMPONENT")) add_new(facts.components, "Unspecified");
    const std::string destination = command.after("DESTINATION");
    if (!destination.starts_with("${")) return;
    const std::string variable = destination.substr(2, destination.find('}') - 2),
                      upper = to_upper(variable);
    const bool is_found_by_cmake = upper.ends_with("_SITEARCH") || upper.ends_with("_SITELIB");
    if (!is_found_by_cmake && (has_text(upper, "SITE_DIR") || has_text(upper, "SITE_PACKAGES") ||
                               has_text(upper, "PYTHON")))
        add_new(facts.site_variables, variable);
}

bool has_word_for_blas(const CMakeCommand& command) {
    return std::ranges::any_of(command.arguments, [](const std::string& word) {
        return has_item(Strings{"blas", "blas_library", "cblas", "lapack", "mkl_rt", "openblas"},
                        to_lower(word));
    });
}

void read_cmake(Survey& facts, const std::string& text, Strings& modules) {
    const Strings module_commands{"pybind11_add_module", "nanobind_add_module",
                                  "python_add_library", "python3_add_library"};
    facts.has_shared_library |= has_text(text, "BUILD_SHARED_LIBS");
    for (const auto& command : cmake_commands(text)) {
        if (command.arguments.empty()) continue;
        const std::string& first = command.arguments[0];
        if (command.name == "project") read_project_command(facts, command);
        if (command.name == "install") read_install_command(facts, command);
        if (command.name == "enable_language") add_new(facts.languages, to_lower(first));
        if (command.name == "add_library")
            facts.has_shared_library |= has_item(command.arguments, "SHARED");
        if (command.name == "find_package") facts.packages.insert(to_lower(first));
        if (command.name == "find_package" && has_item(command.arguments, "NumPy"))
            facts.packages.insert("numpy");
        if (command.name == "find_library" && has_word_for_blas(command))
            facts.packages.insert("blas");
        if (command.name == "set_target_properties" && !command.after("OUTPUT_NAME").empty())
            std::ranges::replace(modules, first, command.after("OUTPUT_NAME"));
        if (command.name == "option" && !has_text(first, "ABI") && !has_text(first, "${"))
            add_new(facts.options, first);
        if (has_item(module_commands, command.name) && !has_text(first, "${"))
            add_new(modules, first);
        facts.has_python_module |= has_item(module_commands, command.name) ||
                                   has_item(command.arguments, "Development.Module");
    }
}

void read_python_project(Survey& facts, const Path& folder) {
    const std::string setup = text_if_there(folder / "setup.py");
    const Path file = (folder / "pyproject.toml").lexically_normal();
    const Pyproject declared = parse_pyproject(text_if_there(file), file.string());
    auto passed = setup_settings(setup);
    // Each fact is one line of the spec, although its string may have several.
    const auto either = [&](const std::string& in_pyproject, const std::string& argument) {
        const bool is_passed = in_pyproject.empty() && !passed[argument].empty();
        return join(split_words(is_passed ? passed[argument][0] : in_pyproject), " ");
    };
    fill(facts.name, either(declared.name, "name"));
    fill(facts.version, either(declared.version, "version"));
    fill(facts.summary, either(declared.description, "description"));
    fill(facts.python_versions, either(declared.python_versions, "python_requires"));
    // Only one word can be an SPDX name, and not if it names a file or is the vague "BSD".
    const std::string license = either(declared.license, "license");
    if (license.find_first_of(" ,") == std::string::npos && license != "BSD" &&
        !fs::exists(folder / license))
        fill(facts.license, license);
    facts.build_requirements = declared.build_requirements;
    facts.run_requirements = declared.run_requirements.value_or(passed["install_requires"]);
    if (declared.backend == "scikit_build_core.build")
        facts.backend = "scikit-build-core";
    else if (has_text(to_lower(setup), "cmake") || has_text(setup, "ext_modules"))
        facts.backend = "setuptools";
}

std::string license_of(const std::string& text) {
    const std::vector<std::pair<std::string, std::string>> by_phrase{
        {"apache license", "Apache-2.0"},
        {"mozilla public license version 2.0", "MPL-2.0"},
        {"boost software license", "BSL-1.0"},
        {"permission is hereby granted, free of charge", "MIT"},
        {"endorse or promote", "BSD-3-Clause"},
        {"redistributions in binary form", "BSD-2-Clause"}};
    // A licence file often goes on with those of bundled code.
    const std::string start = to_lower(join(split_words(text.substr(0, 1600)), " "));
    const auto found = std::ranges::find_if(
        by_phrase, [&](const auto& known) { return has_text(start, known.first); });
    return found == by_phrase.end() ? "" : found->second;
}

bool holds_project(const Path& folder) {
    return std::ranges::any_of(
        Strings{"CMakeLists.txt", "pyproject.toml", "setup.py"},
        [&](const std::string& name) { return fs::is_regular_file(folder / name); });
}

} // namespace

std::string project_folder(const Path& folder) {
    if (holds_project(folder)) return ".";
    Strings found;
    for (const auto& entry : std::filesystem::directory_iterator(folder))
        if (holds_project(entry.path())) found.push_back(entry.path().filename().string());
    std::ranges::sort(found);
    if (found.size() == 1) return found[0];
    throw InputError({folder.string()},
                     found.empty() ? "there is no CMakeLists.txt, pyproject.toml or setup.py here"
                                   : "there are several projects here: " + join(found, ", "),
                     "name the project's own folder");
}

Survey survey(const Path& folder) {
    Survey facts;
    Strings modules;
    read_python_project(facts, folder);
    // A setup.py that compiles for itself leaves the core to CMake.
    if (facts.backend == "setuptools" &&
        !has_text(to_lower(text_if_there(folder / "setup.py")), "cmake"))
        facts.wheel_is_separate = true;
    for (const Path& file : own_files(folder)) {
        const std::string name = file.filename().string(), upper = to_upper(name);
        const Path parent = file.parent_path();
        if (name == "CMakeLists.txt" || name.ends_with(".cmake"))
            read_cmake(facts, read_text(file), modules);
        if (name == "__init__.py" && !fs::exists(parent.parent_path() / name) &&
            parent.filename() != "tools")
            add_new(facts.imports, parent.filename().string());
        const bool is_license = upper.starts_with("LICEN") || upper.starts_with("COPYING");
        if (is_license && facts.license_file.empty() && fs::equivalent(parent, folder)) {
            facts.license_file = name;
            fill(facts.license, license_of(read_user_bytes(file)));
        }
    }
    if (facts.imports.empty()) facts.imports = modules;
    return facts;
}

} // namespace megabuild::init
