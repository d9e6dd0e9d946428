#pragma once

#include "base/yaml.hpp"

/// A source's address is written into `recipe/` and into every package, so it must hold no secret.
namespace megabuild::spec {

/// Throws InputError, which does not repeat the text, if it is an address with a password or a
/// token. A template in the place of one counts too, as packages hold the rendered recipe.
void refuse_secret(const std::string& text, const Position& position);

/// The same for all text under a node.
void refuse_secrets(const yaml::Node& node);

} // namespace megabuild::spec
