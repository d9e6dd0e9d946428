// The rules that say what a line of a log means, read from `rules/` and from the feedstock. A
// faulty rule is refused when it is read, and never in the middle of a log.
#pragma once

#include "base/files.hpp"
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

/// One entry of a rules file. Its patterns are places in `RuleBook::patterns`.
struct Rule {
    std::string kind;
    Role role = Role::cause;
    /// The line fits one of `match` and none of `unless`.
    Patterns match, unless;
    /// If there are any, a line near it fits one of `with`, and one of the few before it one of
    /// `after`.
    Patterns with, after;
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

/// All the rules that apply to one feedstock.
struct RuleBook {
    /// In the order in which they may claim a line, and without those for noise.
    std::vector<Rule> rules;
    std::vector<Rule> noise;
    std::vector<Pattern> patterns;
    /// Those of `match`, `with` and `until`. Every line is checked for them, through a
    /// PatternIndex.
    Patterns sifted;
};

/// The feedstock's rules, then megabuild's. Throws InputError for a faulty one.
RuleBook read_rules(const Path& feedstock);

/// A rule's `cause` or `fix`, filled in from what its patterns captured.
std::string filled_in(const jinja::Template& text, const Captures& captures);

} // namespace megabuild::diagnose
