#pragma once

#include "engine/output.hpp"

#include <nlohmann/json_fwd.hpp>

/// Reads the parts that both engines' rendered recipes have in common.
namespace megabuild::engine {

/// A line for each value under a node, with its keys before it and its text unescaped.
std::string lines_of(const nlohmann::json& node);
/// Every text under a node.
Strings texts_in(const nlohmann::json& node);
/// A variant's values as text, whatever type the engine gave them.
std::map<std::string, std::string> variant_of(const nlohmann::json& variant);

} // namespace megabuild::engine
