#pragma once

#include "base/text.hpp"
#include "base/yaml.hpp"

#include <map>

/// Builds YAML trees and writes them out. Each line remembers where its value came from, so that an
/// error in a generated file can point into the spec.
namespace megabuild::yaml {

/// A scalar that is read back as this very text, never as a number or a boolean.
Node string(std::string text, Position origin = {});
/// A scalar that the reader may take for a number or a boolean.
Node plain(std::string text, Position origin = {});
Node sequence(std::vector<Node> items);
Node strings(const Strings& texts);
/// Entries whose value is null or an empty collection are left out.
Node map(std::vector<Entry> entries);

struct Written {
    std::string text;
    /// For each line, the position of the node that it shows.
    std::vector<Position> origins;
};

/// Block-style YAML. `comments` go above the nodes at paths such as "outputs.0.build".
Written write(const Node& root, const std::map<std::string, std::string>& comments = {});

/// Text in double quotes, escaped so that YAML, JSON and Python all read it back.
std::string double_quoted(std::string_view text);

} // namespace megabuild::yaml
