// The rules that say what a line of a log means, read from `rules/` and from the feedstock. A
// feedstock's faulty rule is refused when it is read, and never in the middle of a log. Our own are
// checked by a test.
#pragma once

#include "base/files.hpp"
#include "diagnose/pattern.hpp"
#include "diagnose/tables.hpp"

namespace megabuild::diagnose {

/// A feedstock's own rules, in its top folder.
inline const std::string rules_file_name = "megabuild-rules.yaml";

/// The kind of a failure that nothing explains.
inline const std::string unknown_kind = "unknown";

/// What a matching line means. The first six are ranks: the earliest line of the best rank is the
/// root cause.
enum class Role {
    /// It explains the failure wherever it stands.
    cause,
    /// A definite error, which an earlier one may have brought about.
    error,
    /// A program's last message, which may only report an error in one that it ran.
    exit,
    /// Something went wrong, with little to say what.
    vague,
    /// Only its place suggests that it matters.
    hint,
    /// A wrapper repeats that something failed.
    echo,
    /// The build went on to another step, so what came before is less likely to have stopped it.
    progress,
    /// What came before did not stop the build.
    success,
    /// The line only looks like an error.
    noise,
};

/// The lines on which a rule is tried.
enum class Within {
    log,
    /// The line that names a Python exception.
    exception,
    /// Any line of an exception, a CMake error or a Rust panic.
    message,
    /// What a command printed last, before a wrapper said that it failed.
    last_output,
    /// Each of the last lines before such a wrapper or the log's end, where nothing else tells
    /// more.
    last_lines,
};

/// A rule's `cause` or `fix`, in Jinja.
struct Wording {
    std::string text;
    Position position;
};

/// One entry of a rules file. Its patterns are places in `RuleBook::patterns`.
struct Rule {
    std::string kind;
    Role role = Role::cause;
    Within within = Within::log;
    /// The line fits one of `match` and none of `unless`.
    Patterns match, unless;
    /// If there are any, a line near it fits one of `with`, and one of the few before it one of
    /// `after`.
    Patterns with, after;
    /// No line near it fits one of these.
    Patterns without;
    /// For an explanation: if there are any, the message itself fits one of these too.
    Patterns also;
    /// Searched near the line, only for their groups.
    Patterns details;
    /// A later line that fits shows that the build got over it.
    Patterns until;
    /// The line itself says little, so the excerpt shows what led up to it.
    bool quote_before = false;
    /// The finding stands although the log goes on to report success.
    bool even_on_success = false;
    /// The finding stands although Python went on to raise another exception.
    bool even_if_caught = false;
    /// It gives way to any other rule, also to one for another line of the same message.
    bool is_fallback = false;
    /// It comes from the feedstock, so no explanation replaces its words.
    bool is_feedstock_s = false;
    /// For an explanation: groups, each with the table that must list its value.
    std::map<std::string, std::string> known;
    std::optional<Wording> cause, fix;
};

/// What later rules of a kind take from its first.
struct KindDefaults {
    std::optional<Wording> cause, fix;
    Patterns details;
};

/// All the rules that apply to one feedstock.
struct RuleBook {
    /// In the order in which they may claim a line, and without those for noise.
    std::vector<Rule> rules;
    std::vector<Rule> noise;
    std::map<std::string, KindDefaults> first_of_kind;
    std::vector<Pattern> patterns;
    /// Those that every line is checked for, through a PatternIndex: `until`, `match` where the
    /// rule is for the whole log, and `with` and `without` where they have plain text.
    Patterns sifted;
};

/// The feedstock's rules, then megabuild's. Throws InputError for a faulty one.
RuleBook read_rules(const Path& feedstock);

/// One file of `rules/explain/`. `terms` are what `%NAME%` stands for in its patterns. An
/// explanation with no `cause` or `fix` takes that of its kind in `book`.
RuleBook read_explanations(const std::string& name, const yaml::Node& terms, const RuleBook& book);

/// A rule's `cause` or `fix`, filled in from what its patterns captured.
std::string filled_in(const Wording& wording, const Captures& captures, Tables& tables);

} // namespace megabuild::diagnose
