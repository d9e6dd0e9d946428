#pragma once

#include "variant/config.hpp"

/// The spellings by which conda-build takes a line to mention a variant key. They are patterns over
/// text, with misses and false hits, and existing job files and package hashes depend on exactly
/// those.
namespace megabuild::recipe::v0 {

/// In a line of `meta.yaml` as it was written.
variant::Keys keys_in_selector(std::string_view line, const variant::Config& config);
/// In a line of `meta.yaml` whose selector was removed.
variant::Keys keys_in_line(std::string_view line, const variant::Config& config);
variant::Keys keys_in_shell_script(std::string_view script, const variant::Config& config);
variant::Keys keys_in_batch_script(std::string_view script, const variant::Config& config);

} // namespace megabuild::recipe::v0
