#pragma once

#include "base/yaml.hpp"
#include "jinja/template.hpp"

/// Which lines of a file make up each part of its parsed YAML. `lint` points at lines with it, and
/// reads what rendering takes away, such as the arguments of `pin_subpackage`.
namespace megabuild::recipe {

/// Numbers of lines in the file as the user wrote it, from 1 and in order.
using LineNumbers = std::vector<int>;

/// A map's entry, a list's item or a whole file.
struct Outline {
    /// Empty for an item and for the file.
    std::string key;
    /// Where it starts, or 0 if it is absent.
    int line = 0;
    /// All its lines, with those of its parts and of what its aliases name. In a `meta.yaml`, those
    /// that selectors and Jinja leave for one variant.
    LineNumbers lines;
    /// Its entries or items.
    std::vector<Outline> parts;

    bool is_absent() const { return line == 0; }
    /// The entry with that key, or an absent one.
    const Outline& operator[](std::string_view name) const;
    /// The outermost parts with that key, at any depth and so under any `if`. It may be one itself.
    std::vector<const Outline*> find_all(std::string_view name) const;
};

/// Of the tree that was parsed from a rendered template, in the template's lines.
Outline outline_of(const yaml::Node& root, const jinja::Rendering& rendering);
/// Of a file that is YAML as it stands. Throws InputError if it is not.
Outline outline_of(const std::string& text, const std::string& file);

} // namespace megabuild::recipe
