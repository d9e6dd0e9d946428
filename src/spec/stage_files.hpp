#pragma once

#include "spec/spec.hpp"

/// The stage script's own files, which `generate` copies from `templates/megabuild_stage`.
namespace megabuild::spec {

/// Their texts, by path from `recipe/`.
std::map<std::string, std::string_view> all_stage_files();
/// Those that a spec's build systems need.
std::map<std::string, std::string_view> stage_files(const Spec& spec);

/// A digest of those files. It changes with their code, and not with a comment or a docstring.
std::string stage_script_digest(const Spec& spec);

/// Python or CMake source without its comments, docstrings and blank lines.
std::string code_only(std::string_view source);

} // namespace megabuild::spec
