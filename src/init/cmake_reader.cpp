#include "init/cmake_branches.hpp"
#include "init/patterns.hpp"
#include "init/readers.hpp"
#include "variant/version.hpp"

namespace megabuild::init {
namespace {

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

/// CMake 4 goes by the upper end of a range such as `3.1...3.20`.
bool asks_for_old_cmake(const CMakeCommand& command) {
    if (command.name != "cmake_minimum_required" && command.name != "cmake_policy") return false;
    const std::string version = capture(command.after("VERSION"), R"((\d+(?:\.\d+)*)$)");
    return !version.empty() && variant::compare_versions(version, "3.5") < 0;
}

/// The libraries that a command looks for.
Strings sought_by(const CMakeCommand& command) {
    Strings names;
    if (command.name == "find_package") names.push_back(to_lower(command.arguments[0]));
    if (command.name == "find_package" && has_item(command.arguments, "NumPy"))
        names.emplace_back("numpy");
    if (command.name == "find_library" && has_word_for_blas(command)) names.emplace_back("blas");
    if (command.name == "pkg_check_modules" || command.name == "pkg_search_module")
        for (std::size_t at = 1; at < command.arguments.size(); ++at)
            if (const std::string& word = command.arguments[at]; word != to_upper(word))
                add_new(names, capture(to_lower(word), "^([^<>= ]+)"));
    return names;
}

/// Reads a project's CMake files from the top down, so that a folder sees its parents' settings.
class CMakeReader {
public:
    CMakeReader(Survey& facts, const ProjectFiles& files) : facts_(facts), files_(files) {}

    void read(const Path& file) {
        const std::string text = read_script(file);
        facts_.has_shared_library |= has_text(text, "BUILD_SHARED_LIBS");
        const Path folder = file.parent_path().lexically_normal();
        CMakeBranches branches(variables_);
        for (const auto& written : cmake_commands(text)) {
            branches.follow(written);
            if (written.arguments.empty()) continue;
            const CMakeCommand command = variables_.expanded(written);
            const std::string unmet =
                branches.unmet().empty() ? unmet_for(folder) : branches.unmet();
            if (unmet.empty()) variables_.assign(command, folder, branches.is_certain());
            if (command.name == "add_subdirectory" && !unmet.empty())
                unmet_by_folder_[(folder / command.arguments[0] / "").lexically_normal()] = unmet;
            for (const auto& package : sought_by(command))
                add_package(package, unmet,
                            branches.is_certain() && has_item(command.arguments, "REQUIRED"));
            if (command.name.starts_with("pkg_") && unmet.empty())
                add_new(facts_.tools, "pkg-config");
            // CUDA counts even when it is off by default, as the matrix can turn it on.
            if (command.name == "enable_language" &&
                (unmet.empty() || command.arguments[0] == "CUDA"))
                add_new(facts_.languages, to_lower(command.arguments[0]));
            read_command(command, written);
        }
    }

    Strings modules;

private:
    std::string unmet_for(const Path& folder) const {
        for (const auto& [skipped, condition] : unmet_by_folder_)
            if ((folder / "").generic_string().starts_with(skipped.generic_string()))
                return condition;
        return "";
    }

    bool is_bundled(const std::string& package) const {
        const std::string stem = package == "absl" ? "(?:absl|abseil)" : literally(package);
        return std::ranges::any_of(files_.bundled, [&](const Path& file) {
            const Path below = file.lexically_relative(files_.own.front().parent_path());
            return !capture(to_lower(below.generic_string()), "/(" + stem + ")(?:[-_][^/]*)?/")
                        .empty();
        });
    }

    void add_package(const std::string& package, const std::string& unmet, bool is_required) {
        const bool is_new = facts_.packages.insert(package).second;
        const std::string reason = !unmet.empty() ? "it is used only if " + unmet
                                   : !is_required && is_bundled(package)
                                       ? "the project bundles its own"
                                       : "";
        if (reason.empty())
            facts_.unused_packages.erase(package);
        else if (is_new)
            facts_.unused_packages[package] = reason;
    }

    void read_command(const CMakeCommand& command, const CMakeCommand& written) {
        static const Strings module_commands{"pybind11_add_module", "nanobind_add_module",
                                             "python_add_library", "python3_add_library"};
        const std::string& first = command.arguments[0];
        facts_.needs_old_cmake |= asks_for_old_cmake(command);
        if (command.name == "project") read_project_command(facts_, command);
        if (command.name == "install") read_install_command(facts_, written);
        if (command.name == "add_library")
            facts_.has_shared_library |= has_item(command.arguments, "SHARED");
        if (command.name == "set_target_properties" && !command.after("OUTPUT_NAME").empty())
            std::ranges::replace(modules, first, command.after("OUTPUT_NAME"));
        if (command.name == "option" && !has_text(first, "ABI") &&
            std::ranges::all_of(first, [](char it) { return is_word_letter(it) || it == '-'; }) &&
            std::ranges::count(facts_.options, first, &Option::name) == 0)
            facts_.options.push_back({first});
        if (has_item(module_commands, command.name) && !has_text(first, "${"))
            add_new(modules, first);
        facts_.has_python_module |= has_item(module_commands, command.name) ||
                                    has_item(command.arguments, "Development.Module");
    }

    Survey& facts_;
    const ProjectFiles& files_;
    CMakeVariables variables_;
    std::map<Path, std::string> unmet_by_folder_;
};

} // namespace

Strings read_cmake(Survey& facts, const Path& folder, const ProjectFiles& files) {
    CMakeReader reader(facts, files);
    const Path top_file = folder / "CMakeLists.txt";
    reader.read(top_file);
    for (const Path& file : files.own)
        if ((file.filename() == "CMakeLists.txt" || file.extension() == ".cmake") &&
            !std::filesystem::equivalent(file, top_file))
            reader.read(file);
    for (const Path& file : files.bundled)
        if (file.filename() == "CMakeLists.txt")
            facts.needs_old_cmake |=
                std::ranges::any_of(cmake_commands(read_script(file)), asks_for_old_cmake);
    return reader.modules;
}

} // namespace megabuild::init
