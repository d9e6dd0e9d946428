#pragma once

#include "lint/finding.hpp"
#include "lint/subject.hpp"

#include <functional>

/// The checks of what a recipe renders to. Each adds what it finds, once for every variant that has
/// it; `run_checks` joins the repeats. The manual says what each code means.
namespace megabuild::lint {

/// old-selector, unknown-selector. It needs no rendering, so it serves for a recipe that has none.
void check_selectors(const Subject& subject, Findings& findings);
/// unused-key, key-case-clash.
void check_variant_keys(const Subject& subject, Findings& findings);
/// no-tests, silenced-test.
void check_tests(const Subject& subject, Findings& findings);
/// missing-checksum, missing-license-file.
void check_sources(const Subject& subject, Findings& findings);
/// loose-core-pin, python-in-core.
void check_split(const Subject& subject, Findings& findings);
/// same-file-name.
void check_file_names(const Subject& subject, Findings& findings);
/// missing-stdlib, cuda-host-compiler, cuda-architecture.
void check_toolchains(const Subject& subject, Findings& findings);
/// core-per-python.
void check_repeated_compiles(const Subject& subject, Findings& findings);
/// windows-path.
void check_windows_paths(const Subject& subject, Findings& findings);
/// stale-recipe, stale-ci-file.
void check_generated_files(const project::Project& project, const Subject& subject,
                           Findings& findings);

using Check = std::function<void(const Subject&, Findings&)>;

/// What the checks find and no comment silences, by file and line. A finding that several variants
/// share comes once, and names its platforms only if others are spared.
Findings run_checks(const Subject& subject, const std::vector<Check>& checks);

/// Calls `visit` for each variant of each output that one of the subject's jobs builds.
template <class Visit>
void for_each_output(const Subject& subject, const Visit& visit) {
    for (const auto& target : subject.renderings)
        for (const auto& output : target.outputs)
            if (subject.builds(target.platform, output)) visit(target, output);
}

/// The item of a list of requirements that names a package, or null.
const std::string* requirement_on(const Strings& requirements, std::string_view package);
/// The item for a compiler such as "gxx", which conda names "gxx_linux-64", or null.
const std::string* compiler_in(const recipe::Output& output, const Strings& compilers);

} // namespace megabuild::lint
