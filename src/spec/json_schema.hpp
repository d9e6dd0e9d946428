#pragma once

#include <string>

/// What `megabuild schema` prints. It follows the same shapes as the reader.
namespace megabuild::spec {

/// The spec's keys and types, for editors.
std::string json_schema();

} // namespace megabuild::spec
