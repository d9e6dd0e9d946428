#include "diagnose/scanner.hpp"

#include "base/units.hpp"
#include "diagnose/line_text.hpp"

#include <ranges>
#include <utility>

namespace megabuild::diagnose {
namespace {

constexpr std::size_t longest_quote = 400;
/// How many lines back `after` looks. That spans the lines between a Python traceback's last frame
/// and its exception.
constexpr std::size_t after_reach = 4;
/// Later matches of a rule are only counted.
constexpr std::size_t most_described = 100;

} // namespace

Scanner::Scanner(const RuleBook& book)
    : book_(book), index_(book.patterns, book.sifted), rule_of_(book.patterns.size()) {
    for (const Rule& rule : book.rules)
        for (const std::size_t pattern : rule.match) rule_of_[pattern] = &rule;
}

void Scanner::add(std::size_t number, std::string_view text) {
    if (added_ < reach && !start_time_) start_time_ = timestamp_of(text);
    Line& line = at(added_++);
    line.number = number;
    line.raw = text;
    line.text.reset();
    line.candidates = index_.candidates(text);
    if (added_ > reach) judge(judged_++);
}

Evidence Scanner::finish() {
    while (judged_ < added_) judge(judged_++);
    return std::move(evidence_);
}

std::string_view Scanner::text_at(std::size_t place) {
    Line& line = at(place);
    if (!line.text) line.text = without_prefixes(line.raw);
    return *line.text;
}

std::vector<std::size_t> Scanner::places_near(std::size_t place) const {
    std::vector<std::size_t> places{place};
    for (std::size_t distance = 1; distance <= reach; ++distance) {
        if (place + distance < added_) places.push_back(place + distance);
        if (distance <= place) places.push_back(place - distance);
    }
    return places;
}

bool Scanner::fits(std::size_t pattern, std::size_t place, Captures* captures) {
    return captures ? book_.patterns[pattern].find(text_at(place), *captures).has_value()
                    : book_.patterns[pattern].matches(text_at(place));
}

bool Scanner::any_fits(const Patterns& patterns, std::size_t place, Captures* captures) {
    return std::ranges::any_of(patterns,
                               [&](std::size_t pattern) { return fits(pattern, place, captures); });
}

bool Scanner::any_sifted_fits(const Patterns& patterns, std::size_t place, Captures* captures) {
    return std::ranges::any_of(patterns, [&](std::size_t pattern) {
        return has_item(at(place).candidates, pattern) && fits(pattern, place, captures);
    });
}

bool Scanner::is_noise(std::size_t place) {
    return std::ranges::any_of(book_.noise, [&](const Rule& rule) {
        return any_fits(rule.match, place) && !any_fits(rule.unless, place);
    });
}

bool Scanner::has_company(const Rule& rule, std::size_t place, Captures* captures) {
    const auto precedes = [&](std::size_t distance) {
        return any_fits(rule.after, place - distance, captures);
    };
    if (!rule.after.empty() &&
        std::ranges::none_of(std::views::iota(std::size_t{1}, std::min(place, after_reach) + 1),
                             precedes))
        return false;
    return rule.with.empty() || std::ranges::any_of(places_near(place), [&](std::size_t other) {
               return any_sifted_fits(rule.with, other, captures);
           });
}

void Scanner::judge(std::size_t place) {
    if (at(place).candidates.empty()) return;
    std::erase_if(evidence_.since_success, [&](const Sighting& earlier) {
        return any_sifted_fits(earlier.rule->until, place);
    });
    const Rule* best = nullptr;
    for (const std::size_t pattern : at(place).candidates) {
        const Rule* rule = rule_of_[pattern];
        if (rule && (!best || rule < best) && fits(pattern, place, nullptr) &&
            !any_fits(rule->unless, place) && has_company(*rule, place, nullptr))
            best = rule;
    }
    if (!best || is_noise(place)) return;
    if (best->role == Role::success)
        note_success();
    else
        record(*best, place);
}

void Scanner::record(const Rule& rule, std::size_t place) {
    auto& sightings = evidence_.since_success;
    auto sighting = std::ranges::find(sightings, &rule, &Sighting::rule);
    const bool is_same_line =
        std::exchange(last_recorded_line_, at(place).number) == at(place).number;
    if (sighting == sightings.end())
        sighting = sightings.insert(sighting, {.rule = &rule});
    else if (is_same_line)
        return;
    if (++sighting->count > most_described) return;

    std::optional<std::size_t> column;
    for (const std::size_t pattern : rule.match)
        if (!column) column = book_.patterns[pattern].find(text_at(place), sighting->captures);
    if (sighting->quotes.size() < Sighting::most_quotes)
        sighting->quotes.push_back(
            {at(place).number, printable(text_at(place), longest_quote, column.value_or(0))});
    if (sighting->count == 1) describe_first(*sighting, place);
}

void Scanner::describe_first(Sighting& sighting, std::size_t place) {
    has_company(*sighting.rule, place, &sighting.captures);
    for (const std::size_t other : places_near(place))
        for (const std::size_t pattern : sighting.rule->details)
            book_.patterns[pattern].find(text_at(other), sighting.captures);
    if (const auto time = timestamp_of(at(place).raw); time && start_time_ && *time > *start_time_)
        sighting.captures["elapsed"] = {format_duration(static_cast<double>(*time - *start_time_))};

    sighting.excerpt = quotes_beside(place, -1, sighting.rule->quote_before ? 12 : 1);
    std::ranges::reverse(sighting.excerpt);
    sighting.excerpt.push_back(sighting.quotes.front());
    std::ranges::move(quotes_beside(place, 1, sighting.rule->quote_before ? 0 : 4),
                      back_inserter(sighting.excerpt));
}

std::vector<Quote> Scanner::quotes_beside(std::size_t place, int step, std::size_t count) {
    std::vector<Quote> quotes;
    std::size_t last_number = at(place).number;
    for (const std::size_t other : places_near(place)) {
        const bool is_on_that_side = step < 0 ? other < place : other > place;
        if (quotes.size() == count) break;
        if (!is_on_that_side || at(other).number == last_number || text_at(other).empty()) continue;
        last_number = at(other).number;
        quotes.push_back({last_number, printable(text_at(other), longest_quote / 2)});
    }
    return quotes;
}

void Scanner::note_success() {
    auto& earlier = evidence_.before_success;
    for (Sighting& sighting : std::exchange(evidence_.since_success, {})) {
        std::erase_if(earlier, [&](const Sighting& older) { return older.rule == sighting.rule; });
        earlier.push_back(std::move(sighting));
    }
}

} // namespace megabuild::diagnose
