#include "diagnose/claims.hpp"

#include <ranges>

namespace megabuild::diagnose {
namespace {

/// How many lines back `after` looks. That spans the lines between a Python traceback's last frame
/// and its exception.
constexpr std::size_t after_reach = 4;
/// A command's last output is this many lines at most. A few routine ones may follow it.
constexpr std::size_t longest_output = 16, most_routine = 3;

} // namespace

Claims::Claims(const RuleBook& book, Window& window)
    : book_(book), window_(window), rule_of_(book.patterns.size()) {
    for (const Rule& rule : book.rules) {
        if (rule.within != Within::log)
            rules_within_[rule.within].push_back(&rule);
        else
            for (const std::size_t pattern : rule.match) rule_of_[pattern] = &rule;
    }
}

const Rule* Claims::on(std::size_t place) {
    const Rule* rule = first_fitting(place);
    return rule && rule->is_fallback && is_better_known(*rule, place) ? nullptr : rule;
}

const Rule* Claims::first_fitting(std::size_t place) {
    const Line& line = window_[place];
    if (line.part == Part::quoted) return nullptr;
    tries_.clear();
    for (const std::size_t pattern : line.candidates)
        if (const Rule* rule = rule_of_[pattern];
            rule && (rule->with.empty() || window_.may_hold(rule->with)))
            tries_.emplace_back(rule, pattern);
    std::ranges::sort(tries_);
    const auto fitting = std::ranges::find_if(tries_, [&](const auto& one) {
        return window_.fits(one.second, place) && allows(*one.first, place);
    });
    const Rule* best = fitting == tries_.end() ? nullptr : fitting->first;
    const auto also_try = [&](Within within) {
        const Rule* rule = first_of(rules_within_[within], place);
        if (rule && (!best || rule < best)) best = rule;
    };
    if (line.part == Part::exception) also_try(Within::exception);
    if (line.is_in_message()) also_try(Within::message);
    return best && !is_noise(place) ? best : nullptr;
}

const Rule* Claims::first_of(const std::vector<const Rule*>& rules, std::size_t place) {
    const auto found = std::ranges::find_if(rules, [&](const Rule* rule) {
        return window_.any_fits(rule->match, place) && allows(*rule, place);
    });
    return found == rules.end() ? nullptr : *found;
}

bool Claims::allows(const Rule& rule, std::size_t place) {
    return !window_.any_fits(rule.unless, place) && has_company(rule, place, nullptr);
}

bool Claims::has_company(const Rule& rule, std::size_t place, Captures* captures) {
    const auto precedes = [&](std::size_t distance) {
        return window_.any_fits(rule.after, place - distance, captures);
    };
    const auto is_near = [&](const Patterns& patterns) {
        return std::ranges::any_of(window_.places_near(place), [&](std::size_t other) {
            return window_.any_sifted_fits(patterns, other, captures);
        });
    };
    const auto distances = std::views::iota(std::size_t{1}, std::min(place, after_reach) + 1);
    return (rule.after.empty() || std::ranges::any_of(distances, precedes)) &&
           (rule.with.empty() || is_near(rule.with)) &&
           (rule.without.empty() || !is_near(rule.without));
}

bool Claims::is_noise(std::size_t place) {
    return std::ranges::any_of(book_.noise, [&](const Rule& rule) {
        return window_.any_fits(rule.match, place) && allows(rule, place);
    });
}

bool Claims::is_better_known(const Rule& rule, std::size_t place) {
    const std::size_t head = window_[place].head;
    if (!window_[place].is_in_message()) return false;
    for (const std::size_t other : window_.places_near(place)) {
        if (!window_[other].is_in_message() || window_[other].head != head) continue;
        const Rule* better = first_fitting(other);
        if (better && better < &rule && better->role <= Role::exit) return true;
    }
    return false;
}

Claim Claims::on_output_before(std::size_t place, std::size_t known) {
    Claim best;
    for (std::size_t distance = 1; distance <= std::min(place, longest_output); ++distance) {
        const std::size_t other = place - distance;
        Line& line = window_[other];
        if (line.number <= known || line.part != Part::plain) break;
        if (line.bare().empty()) continue;
        const Rule* rule =
            is_noise(other) ? nullptr : first_of(rules_within_[Within::last_output], other);
        if (!rule && (best.rule || distance > most_routine)) break;
        // A complaint starts with what is wrong. Of lines that say nothing, the last is the best.
        if (rule &&
            (!best.rule || rule < best.rule || (rule == best.rule && rule->role != Role::hint)))
            best = {rule, other};
    }
    return best;
}

std::vector<Claim> Claims::on_lines_before(std::size_t place, std::size_t known) {
    std::vector<Claim> claims;
    for (std::size_t distance = 1; distance <= std::min(place, longest_output); ++distance) {
        const std::size_t other = place - distance;
        if (window_[other].number <= known) break;
        if (window_[other].part != Part::plain || is_noise(other)) continue;
        if (const Rule* rule = first_of(rules_within_[Within::last_lines], other))
            claims.push_back({rule, other});
    }
    return claims;
}

} // namespace megabuild::diagnose
