#pragma once

#include "diagnose/evidence.hpp"

namespace megabuild::diagnose {

/// Applies rules to a stream of lines. It holds only those near the one that it judges.
class Scanner {
public:
    explicit Scanner(const RuleBook& book);

    void add(std::size_t number, std::string_view text);
    Evidence finish();

private:
    struct Line {
        std::size_t number = 0;
        std::string raw;
        /// The patterns whose keywords it holds.
        Patterns candidates;
        /// Without prefixes, once that was asked for.
        std::optional<std::string_view> text;
    };

    /// How many lines before and after a match `with` and `details` see.
    static constexpr std::size_t reach = 31, window_size = 64;

    Line& at(std::size_t place) { return window_[place % window_size]; }
    std::string_view text_at(std::size_t place);
    /// `place` and the places within reach, nearest first.
    std::vector<std::size_t> near(std::size_t place) const;
    /// Where the first pattern that fits does so.
    std::optional<std::size_t> find(const Patterns& patterns, std::size_t place,
                                    Captures* captures);
    std::optional<std::size_t> find_indexed(const Patterns& patterns, std::size_t place,
                                            Captures* captures);
    bool has_company(const Rule& rule, std::size_t place, Captures* captures);

    void judge(std::size_t place);
    void record(const Rule& rule, std::size_t place);
    void describe_first(Sighting& sighting, std::size_t place);
    /// The nearest lines with text, going up for a step of -1 and down for 1.
    std::vector<Quote> quotes_beside(std::size_t place, int step, std::size_t count);
    void note_success();

    const RuleBook& book_;
    /// For each pattern of a `match`, its rule.
    std::vector<const Rule*> rule_of_;
    std::vector<Line> window_{window_size};
    std::size_t added_ = 0, judged_ = 0, last_recorded_line_ = 0;
    std::optional<long long> start_time_;
    Evidence evidence_;
};

} // namespace megabuild::diagnose
