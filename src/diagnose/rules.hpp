#pragma once

#include "base/files.hpp"
#include "diagnose/keywords.hpp"
#include "diagnose/pattern.hpp"
#include "jinja/template.hpp"

namespace megabuild::diagnose {

/// A feedstock's own rules, in its top folder.
inline const std::string rules_file_name = "megabuild-rules.yaml";

/// What a matching line means. The first four are ranks: the earliest line of the best rank is the
/// root cause.
enum class Role {
    /// It explains the failure wherever it stands.
    cause,
    /// A definite error, which an earlier one may have brought about.
    error,
    /// Something went wrong, with little to say what.
    vague,
    /// A caller repeats that something failed.
    echo,
    /// What came before did not stop the build.
    success,
    /// The line only looks like an error.
    noise,
};

/// Places in `RuleBook::patterns`.
using Patterns = std::vector<std::size_t>;

struct Rule {
    std::string kind;
    Role role = Role::cause;
    /// The line fits one of `match` and none of `unless`.
    Patterns match, unless;
    /// If there are any, a line near it fits one of `with`, and one of the few before it one of
    /// `after`.
    Patterns with, after;
    /// Those of `with` that have no keyword, and so are tried on every line near it.
    Patterns with_too_short_to_index;
    /// Searched near the line, only for their groups.
    Patterns details;
    /// A later line that fits shows that the build got over it.
    Patterns until;
    /// The line itself says little, so the excerpt shows what led up to it.
    bool quote_before = false;
    /// The finding stands although the log goes on to report success.
    bool even_on_success = false;
    std::optional<jinja::Template> cause, fix;
};

struct RuleBook {
    /// In the order in which they may claim a line, and without those for noise.
    std::vector<Rule> rules;
    std::vector<Pattern> patterns;
    Patterns noise;
    /// Leads to the patterns of `match`, `with` and `until`.
    KeywordIndex index;
};

/// The feedstock's rules, then megabuild's. Throws InputError for a faulty one.
RuleBook read_rules(const Path& feedstock);

/// A rule's `cause` or `fix`, filled in from what its patterns captured.
std::string filled_in(const jinja::Template& text, const Captures& captures);

} // namespace megabuild::diagnose
