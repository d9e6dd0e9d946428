#include "lint/checks.hpp"

#include "recipe/conda_functions.hpp"

namespace megabuild::lint {
namespace {

using recipe::Output;

bool is_for_one_python(const Output& output) {
    return !output.staging && output.noarch.empty() &&
           requirement_on(output.host_requirements, "python");
}

bool is_compiled(const Output& output) {
    return !output.inherits.empty() || output.variant.contains("cxx_compiler") ||
           output.variant.contains("c_compiler");
}

/// Whether the output is a core: a library that bindings of the same recipe may use. One that needs
/// Python can only be told by its name.
bool is_library(const Subject& subject, const Output& output) {
    if (subject.spec) return has_item(subject.spec->core().rendered_names, output.name);
    if (output.staging || !output.noarch.empty()) return false;
    const bool has_library_name = output.name.starts_with("lib") || output.name.ends_with("-cpp");
    const bool uses_python = requirement_on(output.run_requirements, "python") ||
                             requirement_on(output.host_requirements, "python");
    return has_library_name || (is_compiled(output) && !uses_python);
}

/// The code under a key of an output.
std::string code_under(const Subject& subject, const Output& output, std::string_view key) {
    return subject.recipe.code_on(subject.lines_of(output, key));
}

bool has_exact_pin(const std::string& code) {
    return has_text(to_lower(join(split_words(code), "")), "exact=true");
}

bool pins_exactly(const Subject& subject, const Output& extension, const Output& library) {
    const bool builds_against = requirement_on(extension.host_requirements, library.name);
    if (builds_against && has_exact_pin(code_under(subject, library, "run_exports"))) return true;
    return std::ranges::any_of(extension.run_requirements, [&](const std::string& requirement) {
        const Strings words = split_words(requirement);
        if (words.size() < 2 || words[0] != library.name) return false;
        const bool is_one_version = words[1].find_first_of("<>*~|") == std::string::npos;
        // A meta.yaml's exact pin lacks its build string before a solve.
        return is_one_version &&
               (words.size() > 2 ? words[2] != "*"
                                 : has_exact_pin(code_under(subject, extension, "run")));
    });
}

void check_pin(const Subject& subject, const std::string& platform, const Output& extension,
               const Output& library, Findings& findings) {
    // A spec pins its core by itself, unless a package asks for something else.
    if (subject.spec || pins_exactly(subject, extension, library)) return;
    findings.push_back(
        {.code = "loose-core-pin",
         .position = subject.place_of(extension, {library.name, "pin_subpackage", "run:"}, "run"),
         .message = "'" + extension.name + "' can be installed with another build of '" +
                    library.name + "' than it was compiled against",
         .fix = "put pin_subpackage('" + library.name + "', exact=True) in its run requirements",
         .platforms = {platform}});
}

void check_python_free(const Subject& subject, const std::string& platform, const Output& library,
                       Findings& findings) {
    const bool runs_with = requirement_on(library.run_requirements, "python") ||
                           requirement_on(library.run_requirements, "python_abi");
    const std::string ignored = code_under(subject, library, "ignore_run_exports") +
                                code_under(subject, library, "ignore_run_exports_from");
    const bool gets_export =
        requirement_on(library.host_requirements, "python") && !has_text(ignored, "python");
    if (!runs_with && !gets_export) return;
    findings.push_back(
        {.code = "python-in-core",
         .position = subject.place_of(library, {"python"}, runs_with ? "run" : "host"),
         .message = "the core '" + library.name +
                    "' depends on Python, so one build cannot serve them all",
         .fix = runs_with ? "move this requirement to the bindings"
                          : "move it to the build requirements, or ignore its run exports",
         .platforms = {platform}});
}

} // namespace

void check_split(const Subject& subject, Findings& findings) {
    for (const auto& target : subject.renderings) {
        std::map<std::string, std::vector<const Output*>> libraries;
        for (const Output& output : target.outputs)
            if (is_library(subject, output)) libraries[output.name].push_back(&output);
        std::set<std::string> with_extensions;
        for (const Output& output : target.outputs) {
            if (!is_for_one_python(output) || libraries.contains(output.name)) continue;
            for (const Strings* list : {&output.host_requirements, &output.run_requirements})
                for (const auto& requirement : *list) {
                    const auto library = libraries.find(recipe::package_name(requirement));
                    if (library == libraries.end()) continue;
                    with_extensions.insert(library->first);
                    check_pin(subject, target.platform, output, *library->second.front(), findings);
                }
        }
        for (const auto& name : with_extensions)
            for (const Output* library : libraries.at(name))
                check_python_free(subject, target.platform, *library, findings);
    }
}

} // namespace megabuild::lint
