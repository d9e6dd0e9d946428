#pragma once

#include "base/text.hpp"
#include "base/yaml.hpp"

/// Changes a spec's text as a person would, so that its comments, layout and line ends stay. Each
/// edit is read back, and counts only if the text then says exactly what was wanted.
namespace megabuild::spec {

/// The text with no byte-order mark and with `\n` line ends.
std::string with_plain_line_ends(std::string_view saved);
/// The line end that a text uses.
std::string line_end_of(std::string_view saved);
/// The tree of a text as it was saved. Null if it is not YAML.
yaml::Node parsed_or_null(std::string_view saved);

/// The value of a map's key, which is added if it is missing.
yaml::Node& entry_made(yaml::Node& map, const std::string& key);
/// The first of the texts whose tree is `wanted`, whatever the order of its keys.
std::optional<std::string> first_that_says(const Strings& texts, const yaml::Node& wanted);

/// The text with another value at a path of keys and indexes. A key that is missing directly under
/// a top-level key is added. Nothing if no small edit does that, as when the value has an alias.
std::optional<std::string> with_value(const std::string& saved, const Strings& path,
                                      const std::string& value);

} // namespace megabuild::spec
