#pragma once

/// The variants of a `meta.yaml` render to texts that share most of their sections, and parsing
/// YAML is the slowest step of a rerender. So each distinct section, and each distinct item of a
/// list, is parsed only once.

#include "base/yaml.hpp"

#include <optional>
#include <span>
#include <unordered_map>

namespace megabuild::recipe::v0 {

/// Parses the renderings of one file. A section is a key with all that is below it.
class SectionParser {
public:
    /// Gives the tree, or the error, of `yaml::parse` with `Duplicates::last_wins`.
    yaml::Node parse(const std::string& text, const std::string& file);

private:
    using Lines = std::span<const std::string_view>;

    /// Each gives nothing if the lines cannot be taken apart, as when an alias or a quote leads
    /// from one section into another. `first` is the number of the first line.
    std::optional<yaml::Node> map_of(Lines lines, int first, std::size_t margin);
    std::optional<yaml::Node> list_of(Lines lines, int first, bool holds_outputs);
    std::optional<yaml::Node> item_of(Lines lines, int first);
    std::optional<yaml::Entry> section_of(Lines lines, int first, std::size_t margin);
    /// A key with a map or a list below it. Its lines count from 1.
    std::optional<yaml::Entry> from_parts(Lines lines, std::size_t margin);

    std::string file_;
    /// By text, with lines that count from the section's first.
    std::unordered_map<std::string, std::optional<yaml::Entry>> sections_;
    std::unordered_map<std::string, std::optional<yaml::Node>> items_;
};

} // namespace megabuild::recipe::v0
