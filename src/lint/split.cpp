#include "lint/checks.hpp"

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

/// A library that bindings of the same recipe use. One that needs Python can only be told by its
/// name.
bool is_core(const Subject& subject, const Output& output) {
    if (subject.spec) return output.name == subject.spec->core_package;
    if (output.staging || !output.noarch.empty()) return false;
    const bool has_library_name = output.name.starts_with("lib") || output.name.ends_with("-cpp");
    const bool uses_python = requirement_on(output.run_requirements, "python") ||
                             requirement_on(output.host_requirements, "python");
    return has_library_name || (is_compiled(output) && !uses_python);
}

/// The code under a key of an output.
std::string code_under(const Subject& subject, const Output& output, std::string_view key) {
    std::string code;
    for (const Span section : subject.sections_of(output))
        for (const Span block : blocks_of(subject.recipe, key, section))
            code += code_in(subject.recipe, block);
    return code;
}

bool has_exact_pin(const std::string& code) {
    return has_text(to_lower(join(split_words(code), "")), "exact=true");
}

bool pins_exactly(const Subject& subject, const Output& bindings, const Output& core) {
    const bool builds_against = requirement_on(bindings.host_requirements, core.name);
    if (builds_against && has_exact_pin(code_under(subject, core, "run_exports"))) return true;
    return std::ranges::any_of(bindings.run_requirements, [&](const std::string& requirement) {
        const Strings words = split_words(requirement);
        if (words.size() < 2 || words[0] != core.name) return false;
        const bool is_one_version = words[1].find_first_of("<>*~|") == std::string::npos;
        // A meta.yaml's exact pin lacks its build string before a solve.
        return is_one_version &&
               (words.size() > 2 ? words[2] != "*"
                                 : has_exact_pin(code_under(subject, bindings, "run")));
    });
}

void check_pin(const Subject& subject, const std::string& platform, const Output& bindings,
               const Output& core, Findings& findings) {
    if (pins_exactly(subject, bindings, core)) return;
    findings.push_back(
        {.code = "loose-core-pin",
         .position = subject.place_of(bindings, {core.name, "pin_subpackage", "run:"}, "run"),
         .message = "'" + bindings.name + "' can be installed with another build of '" + core.name +
                    "' than it was compiled against",
         .fix = "put pin_subpackage('" + core.name + "', exact=True) in its run requirements",
         .platforms = {platform}});
}

void check_python_free(const Subject& subject, const std::string& platform, const Output& core,
                       Findings& findings) {
    const bool runs_with = requirement_on(core.run_requirements, "python") ||
                           requirement_on(core.run_requirements, "python_abi");
    const std::string ignored = code_under(subject, core, "ignore_run_exports") +
                                code_under(subject, core, "ignore_run_exports_from");
    const bool gets_export =
        requirement_on(core.host_requirements, "python") && !has_text(ignored, "python");
    if (!runs_with && !gets_export) return;
    findings.push_back(
        {.code = "python-in-core",
         .position = subject.place_of(core, {"python"}, runs_with ? "run" : "host"),
         .message =
             "the core '" + core.name + "' depends on Python, so one build cannot serve them all",
         .fix = runs_with ? "move this requirement to the bindings"
                          : "move it to the build requirements, or ignore its run exports",
         .platforms = {platform}});
}

} // namespace

void check_split(const Subject& subject, Findings& findings) {
    for (const auto& target : subject.renderings) {
        std::map<std::string, std::vector<const Output*>> cores;
        for (const Output& output : target.outputs)
            if (is_core(subject, output)) cores[output.name].push_back(&output);
        for (const auto& [name, variants] : cores) {
            bool has_bindings = false;
            for (const Output& output : target.outputs) {
                const bool uses_it = requirement_on(output.run_requirements, name) ||
                                     requirement_on(output.host_requirements, name);
                if (!uses_it || !is_for_one_python(output) || cores.contains(output.name)) continue;
                has_bindings = true;
                check_pin(subject, target.platform, output, *variants.front(), findings);
            }
            for (const Output* core : variants)
                if (has_bindings) check_python_free(subject, target.platform, *core, findings);
        }
    }
}

} // namespace megabuild::lint
