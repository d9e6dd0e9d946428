#pragma once

/// conda's versions and version specs, which order and match differently from text and from
/// Python's.

#include <compare>
#include <string_view>

namespace megabuild::variant {

/// Whether conda can read the text as a version.
bool is_version(std::string_view text);

/// Conda's order, in which 1.1dev1 < 1.1a1 < 1.1 == 1.1.0 < 1.1.post1 < 1.10.
std::weak_ordering compare_versions(std::string_view left, std::string_view right);

/// Whether a version satisfies a spec such as `>=3.10,<3.13|3.14.*`. Throws InputError, without a
/// position, on a malformed spec.
bool version_matches(std::string_view version, std::string_view spec);

} // namespace megabuild::variant
