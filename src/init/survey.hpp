// The first half of `megabuild init`: reads a project's CMake and Python files for facts. Nothing
// is run or evaluated, so a fact that a project computes stays unknown.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

#include <set>

namespace megabuild::init {

/// What a project's files tell of it. Whatever they do not is empty.
struct Survey {
    std::string name, version, summary, homepage, license, license_file;
    /// The Python backend that drives CMake, as its conda package.
    std::string backend;
    /// The Python project compiles its extensions itself, and does not run CMake.
    bool wheel_is_separate = false;
    /// As the Python project writes them.
    Strings build_requirements, run_requirements;
    std::string python_versions;

    /// CMake's languages in lower case, its install components, and the names of its options.
    Strings languages, components, options;
    /// The names given to `find_package`, in lower case.
    std::set<std::string> packages;
    /// The variables in install destinations that seem to stand for `site-packages`.
    Strings site_variables;
    /// What Python can import: packages, or else modules.
    Strings imports;
    bool installs_files = false, has_python_module = false, has_shared_library = false;
};

/// The folder itself, as ".", or the only one directly in it that has a `CMakeLists.txt`, a
/// `pyproject.toml` or a `setup.py`. Throws InputError if there is none, or several.
std::string project_folder(const Path& folder);
/// Reads the project's own files, and not those of bundled code, tests or examples.
Survey survey(const Path& folder);

} // namespace megabuild::init
