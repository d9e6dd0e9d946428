// Applies the rules to a log in one pass. Rules also look at the lines around a match, so each line
// is judged only once enough later ones have arrived.
#pragma once

#include "diagnose/claims.hpp"
#include "diagnose/evidence.hpp"
#include "diagnose/nesting.hpp"

namespace megabuild::diagnose {

/// Turns a stream of lines into evidence. It holds only those near the one that it judges.
class Scanner {
public:
    explicit Scanner(RuleBook book);

    /// Takes the log's next line, or the next piece of a long one.
    void add(std::size_t number, std::string_view text);
    /// Judges the last lines, and gives all that was seen. That points into this object.
    Evidence finish();

private:
    void judge(std::size_t place);
    /// Records what the command whose failure is reported at `place` printed last.
    void look_under(std::size_t place);
    bool has_telling_sighting() const;
    void note_suspects(std::size_t place);
    void record(const Rule& rule, std::size_t place);
    /// Adds the line's quote and groups.
    void quote(Sighting& sighting, std::size_t place);
    void describe_first(Sighting& sighting, std::size_t place);
    /// The nearest lines with text, going up for a step of -1 and down for 1.
    std::vector<Quote> quotes_beside(std::size_t place, int step, std::size_t count);
    void note_progress();
    void note_success();

    /// The last of its patterns is that for the openings of groups.
    const RuleBook book_;
    Window window_{book_.patterns, book_.sifted};
    Nesting nesting_{window_};
    Claims claims_{book_, window_};
    std::size_t judged_ = 0;
    /// The numbers of the last line that a rule claimed, and of the last echo.
    std::size_t last_claimed_ = 0, last_echo_ = 0;
    /// No line up to this number can still become a suspect.
    std::size_t last_suspected_ = 0;
    std::optional<long long> start_time_;
    Evidence evidence_;
};

} // namespace megabuild::diagnose
