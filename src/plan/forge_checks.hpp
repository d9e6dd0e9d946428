#pragma once

/// Finds the mistakes in `conda-forge.yml` that would change the jobs without a word. A word that
/// can only be a slip is refused; a valid setting that has no effect draws a warning.

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "variant/stack.hpp"

namespace megabuild::plan {

/// The platforms that have a place in `conda-forge.yml`, spelled as in `linux_64`. The jobs come
/// in this order.
const Strings& forge_platforms();

/// The CI services, in the order in which conda-smithy handles them.
const Strings& forge_providers();

/// Whether the word, in place of a provider, switches a platform off.
bool is_no_provider(const std::string& word);

/// Parses the file. Throws InputError for a repeated or misspelt key, platform, provider or flag
/// among the settings that decide the jobs.
yaml::Node parse_forge_file(const variant::File& file);

} // namespace megabuild::plan
