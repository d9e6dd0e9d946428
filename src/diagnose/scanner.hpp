// Applies the rules to a log in one pass. Rules also look at the lines around a match, so each line
// is judged only once enough later ones have arrived.
#pragma once

#include "diagnose/evidence.hpp"

namespace megabuild::diagnose {

/// Applies rules to a stream of lines. It holds only those near the one that it judges.
class Scanner {
public:
    explicit Scanner(const RuleBook& book);

    /// Takes the log's next line, or the next piece of a long one.
    void add(std::size_t number, std::string_view text);
    /// Judges the last lines, and gives all that was seen.
    Evidence finish();

private:
    struct Line {
        std::size_t number = 0;
        std::string raw;
        /// The sifted patterns that may match it.
        Patterns candidates;
        /// Without prefixes, once that was asked for.
        std::optional<std::string_view> text;
    };

    /// How many lines before and after a match `with` and `details` see.
    static constexpr std::size_t reach = 31, window_size = 64;

    /// A place counts the pieces that were added, from 0.
    Line& at(std::size_t place) { return window_[place % window_size]; }
    std::string_view text_at(std::size_t place);
    /// `place` and the places within reach, nearest first.
    std::vector<std::size_t> places_near(std::size_t place) const;
    /// Whether the pattern matches there. Its groups go to `captures`, unless that is null.
    bool fits(std::size_t pattern, std::size_t place, Captures* captures);
    bool any_fits(const Patterns& patterns, std::size_t place, Captures* captures = nullptr);
    /// The same, but sooner, for patterns that are sifted.
    bool any_sifted_fits(const Patterns& patterns, std::size_t place, Captures* captures = nullptr);
    /// Whether the rule's `after` and `with` are met.
    bool has_company(const Rule& rule, std::size_t place, Captures* captures);
    bool is_noise(std::size_t place);

    /// Gives the line to the first rule that claims it.
    void judge(std::size_t place);
    void record(const Rule& rule, std::size_t place);
    void describe_first(Sighting& sighting, std::size_t place);
    /// The nearest lines with text, going up for a step of -1 and down for 1.
    std::vector<Quote> quotes_beside(std::size_t place, int step, std::size_t count);
    void note_success();

    const RuleBook& book_;
    PatternIndex index_;
    /// For each pattern of a `match`, its rule.
    std::vector<const Rule*> rule_of_;
    std::vector<Line> window_{window_size};
    std::size_t added_ = 0, judged_ = 0, last_recorded_line_ = 0;
    std::optional<long long> start_time_;
    Evidence evidence_;
};

} // namespace megabuild::diagnose
