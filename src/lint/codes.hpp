#pragma once

#include "base/error.hpp"
#include "base/text.hpp"

/// The codes that a finding can have. The manual says what each means.
namespace megabuild::lint {

/// Throws InputError, at `where`, for a code that does not exist.
void require_code(const std::string& code, const Position& where);
/// Whether the code is one of conda-forge's conventions, and no mistake anywhere else.
bool is_house_rule(const std::string& code);

/// The names that `linter.skip` takes in `conda-forge.yml`.
Strings skip_names();
/// The codes that such a name turns off.
Strings codes_skipped_by(const std::string& name);

} // namespace megabuild::lint
