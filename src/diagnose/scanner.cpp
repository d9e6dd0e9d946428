#include "diagnose/scanner.hpp"

#include "base/units.hpp"
#include "diagnose/line_text.hpp"

#include <utility>

namespace megabuild::diagnose {
namespace {

constexpr std::size_t longest_quote = 400;
/// Later matches of a rule are only counted.
constexpr std::size_t most_described = 100;
constexpr std::size_t most_suspects = 32;

RuleBook with_openings(RuleBook book) {
    book.sifted.push_back(book.patterns.size());
    book.patterns.emplace_back(Nesting::openings);
    return book;
}

} // namespace

Scanner::Scanner(RuleBook book) : book_(with_openings(std::move(book))) {}

void Scanner::add(std::size_t number, std::string_view text) {
    if (window_.end() < Window::reach && !start_time_) start_time_ = timestamp_of(text);
    const Line& line = window_.add(number, text);
    if (nesting_.is_in_group() || has_item(line.candidates, book_.sifted.back())) nesting_.follow();
    if (window_.end() > Window::reach) judge(judged_++);
}

Evidence Scanner::finish() {
    while (judged_ < window_.end()) judge(judged_++);
    if (!has_telling_sighting()) note_suspects(window_.end());
    // The log is cut off before the exception that followed, so this one is all that it tells.
    for (Sighting& sighting : evidence_.since_success)
        sighting.was_caught &= sighting.quotes.back().line != last_claimed_;
    evidence_.book = &book_;
    return std::move(evidence_);
}

void Scanner::judge(std::size_t place) {
    const Line& line = window_[place];
    if (line.candidates.empty() && !line.is_in_message()) return;
    std::erase_if(evidence_.since_success, [&](const Sighting& earlier) {
        return window_.any_sifted_fits(earlier.rule->until, place);
    });
    const Rule* rule = claims_.on(place);
    // A traceback can be long, and may end by saying only that a command failed.
    if (line.part == Part::traceback || (rule && rule->role == Role::echo && rule->quote_before))
        look_under(place);
    if (!rule) return;
    if (rule->role == Role::success)
        note_success();
    else if (rule->role == Role::progress)
        note_progress();
    else
        record(*rule, place);
    last_claimed_ = line.number;
    if (rule->role == Role::success || rule->role == Role::progress) {
        evidence_.suspects.clear();
        last_suspected_ = line.number;
    }
    if (rule->role == Role::echo) last_echo_ = line.number;
}

bool Scanner::has_telling_sighting() const {
    return std::ranges::any_of(evidence_.since_success, [](const Sighting& sighting) {
        return sighting.rule->role <= Role::exit && !sighting.was_caught && !sighting.was_passed;
    });
}

void Scanner::note_suspects(std::size_t place) {
    if (evidence_.suspects.size() >= most_suspects) return;
    for (const Claim& claim : claims_.on_lines_before(place, last_suspected_)) {
        Sighting& suspect =
            evidence_.suspects.emplace_back(Sighting{.rule = claim.rule, .count = 1});
        quote(suspect, claim.place);
        describe_first(suspect, claim.place);
    }
    if (place > 0) last_suspected_ = std::max(last_suspected_, window_[place - 1].number);
}

void Scanner::look_under(std::size_t place) {
    if (has_telling_sighting()) return;
    note_suspects(place);
    if (const Claim claim = claims_.on_output_before(place, last_claimed_); claim.rule)
        record(*claim.rule, claim.place);
}

void Scanner::record(const Rule& rule, std::size_t place) {
    Line& line = window_[place];
    const bool was_caught = line.was_caught && !rule.even_if_caught;
    const std::size_t head = line.is_in_message() ? line.head : place;
    auto& sightings = evidence_.since_success;
    auto sighting = std::ranges::find_if(sightings, [&](const Sighting& one) {
        return one.rule == &rule && one.was_caught == was_caught && !one.was_passed;
    });
    if (sighting == sightings.end())
        sighting = sightings.insert(sighting, {.rule = &rule, .was_caught = was_caught});
    else if (last_claimed_ == line.number || sighting->last_head == head)
        return;
    sighting->last_head = head;
    if (++sighting->count > most_described) return;
    quote(*sighting, place);
    if (sighting->count == 1) describe_first(*sighting, place);
}

void Scanner::quote(Sighting& sighting, std::size_t place) {
    const Rule& rule = *sighting.rule;
    Line& line = window_[place];
    std::optional<std::size_t> column;
    for (const std::size_t pattern : rule.match)
        if (!column && (rule.within != Within::log || has_item(line.candidates, pattern)))
            column = window_.find(pattern, place, sighting.captures);
    if (sighting.quotes.size() < Sighting::most_quotes)
        sighting.quotes.push_back(
            {line.number, printable(line.text(), longest_quote, column.value_or(0))});
}

void Scanner::describe_first(Sighting& sighting, std::size_t place) {
    const Rule& rule = *sighting.rule;
    sighting.message = message_at(window_, place);
    claims_.has_company(rule, place, &sighting.captures);
    for (const std::size_t other : window_.places_near(place))
        for (const std::size_t pattern : rule.details)
            window_.fits(pattern, other, &sighting.captures);
    const auto time = timestamp_of(window_[place].raw);
    if (time && start_time_ && *time > *start_time_)
        sighting.captures["elapsed"] = {format_duration(static_cast<double>(*time - *start_time_))};

    // A message is quoted from its first line, and an exception with the frame that raised it.
    const Line& line = window_[place];
    std::size_t before = rule.quote_before ? 12 : 1;
    if (line.part == Part::exception) before = std::max<std::size_t>(before, 3);
    if (line.part == Part::message) before = std::clamp<std::size_t>(place - line.head, before, 12);
    sighting.excerpt = quotes_beside(place, -1, before);
    std::ranges::reverse(sighting.excerpt);
    sighting.excerpt.push_back(sighting.quotes.front());
    std::ranges::move(quotes_beside(place, 1, rule.quote_before ? 0 : 4),
                      back_inserter(sighting.excerpt));
}

std::vector<Quote> Scanner::quotes_beside(std::size_t place, int step, std::size_t count) {
    std::vector<Quote> quotes;
    std::size_t last_number = window_[place].number;
    for (const std::size_t other : window_.places_near(place)) {
        Line& line = window_[other];
        const bool is_on_that_side = step < 0 ? other < place : other > place;
        if (quotes.size() == count) break;
        if (!is_on_that_side || line.number == last_number || line.text().empty()) continue;
        last_number = line.number;
        quotes.push_back({last_number, printable(line.text(), longest_quote / 2)});
    }
    return quotes;
}

void Scanner::note_progress() {
    auto& sightings = evidence_.since_success;
    const auto is_passed_now = [&](const Sighting& one) {
        return !one.was_passed && one.rule->role != Role::cause && one.line() > last_echo_;
    };
    std::vector<const Rule*> rules;
    for (const Sighting& sighting : sightings)
        if (is_passed_now(sighting)) rules.push_back(sighting.rule);
    std::erase_if(sightings,
                  [&](const Sighting& one) { return one.was_passed && has_item(rules, one.rule); });
    for (Sighting& sighting : sightings) sighting.was_passed |= is_passed_now(sighting);
}

void Scanner::note_success() {
    auto& earlier = evidence_.before_success;
    for (Sighting& sighting : std::exchange(evidence_.since_success, {})) {
        std::erase_if(earlier, [&](const Sighting& older) { return older.rule == sighting.rule; });
        earlier.push_back(std::move(sighting));
    }
}

} // namespace megabuild::diagnose
