// Decides which rule has the say on a line of a log.
#pragma once

#include "diagnose/rules.hpp"
#include "diagnose/window.hpp"

namespace megabuild::diagnose {

/// A rule, and the place of the line that it is for.
struct Claim {
    const Rule* rule = nullptr;
    std::size_t place = 0;
};

class Claims {
public:
    Claims(const RuleBook& book, Window& window);

    /// The first rule that fits the line, or null. A fallback leaves a message to a rule that knows
    /// another of its lines better.
    const Rule* on(std::size_t place);
    /// The line that tells most among what a command printed last, before the line at `place`.
    /// Lines up to the number `known` are not looked at. The rule is null if none tells anything.
    Claim on_output_before(std::size_t place, std::size_t known);
    /// The claims on the last lines before `place`, nearest first. `known` is as above.
    std::vector<Claim> on_lines_before(std::size_t place, std::size_t known);
    /// Whether the rule's `after`, `with` and `without` are met.
    bool has_company(const Rule& rule, std::size_t place, Captures* captures);

private:
    const Rule* first_fitting(std::size_t place);
    const Rule* first_of(const std::vector<const Rule*>& rules, std::size_t place);
    bool allows(const Rule& rule, std::size_t place);
    bool is_noise(std::size_t place);
    bool is_better_known(const Rule& rule, std::size_t place);

    const RuleBook& book_;
    Window& window_;
    /// For each sifted pattern of a `match`, its rule.
    std::vector<const Rule*> rule_of_;
    /// A line's candidates, each after its rule. It is a member only to keep its memory.
    std::vector<std::pair<const Rule*, std::size_t>> tries_;
    /// The rules that are not for the whole log.
    std::map<Within, std::vector<const Rule*>> rules_within_;
};

} // namespace megabuild::diagnose
