#pragma once

/// Warnings for the lines of a variant file that are valid, but that do not do what they seem to.
/// Published feedstocks have such lines, and their jobs must stay as they are, so none is refused.

#include "base/yaml.hpp"
#include "jinja/template.hpp"
#include "variant/stack.hpp"

namespace megabuild::variant {

/// A selector or an `if` that uses a name with no value in a variant file.
void warn_of_unknown_names(const jinja::Expression& condition, const jinja::Scope& names);

/// A key that appears twice on one platform, so that the earlier values are lost.
void warn_of_repeated_key(const yaml::Entry& earlier, const yaml::Entry& later);

/// A misspelling of a key that has a meaning of its own, and a mapping in place of values.
void warn_of_idle_entry(const yaml::Entry& entry);

/// Values that land under the key above their own, because a selector dropped only their own key.
/// `written_keys` holds each top-level key of the file by its line, before selectors.
void warn_of_stray_values(const yaml::Entry& entry, const std::map<int, std::string>& written_keys);

/// A `primary_key` that the migration gives values on no platform.
void warn_of_absent_primary_key(const yaml::Node& migrator,
                                const std::map<int, std::string>& written_keys);

/// A `# [win]` in `variants.yaml`, where it is only a comment.
void warn_of_comment_selectors(const File& file);

} // namespace megabuild::variant
