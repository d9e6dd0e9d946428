#include "diagnose/evidence.hpp"

namespace megabuild::diagnose {
namespace {

using Sightings = std::vector<const Sighting*>;

/// An error within this many lines before a cause is part of the same message.
constexpr std::size_t one_message = 20;

Role role_of(const Sighting* sighting) {
    return sighting->rule->role;
}

/// The sightings that count, the likeliest root cause first. Those before a report of success are
/// dropped, unless all the later ones are echoes, which give no cause.
Sightings ranked(const Evidence& evidence) {
    const auto& since = evidence.since_success;
    const bool only_echoes = !since.empty() && std::ranges::all_of(since, [](const auto& one) {
        return one.rule->role == Role::echo;
    });
    Sightings result;
    for (const auto& sighting : since) result.push_back(&sighting);
    for (const auto& sighting : evidence.before_success)
        if (only_echoes || sighting.rule->even_on_success) result.push_back(&sighting);
    const auto ranked_end =
        result.begin() + (only_echoes || since.empty() ? std::ssize(result) : std::ssize(since));
    std::ranges::sort(result.begin(), ranked_end, {},
                      [](const Sighting* one) { return std::pair(role_of(one), one->line()); });
    return result;
}

Finding finding_of(const Sighting& sighting) {
    const auto named = sighting.captures.find("kind");
    return {.kind = named == sighting.captures.end() ? sighting.rule->kind : named->second.front(),
            .line = sighting.line(),
            .excerpt = sighting.excerpt,
            .cause = filled_in(*sighting.rule->cause, sighting.captures),
            .fix = filled_in(*sighting.rule->fix, sighting.captures)};
}

bool stands_alone(const Sighting& sighting, const Finding& root) {
    return sighting.rule->role == Role::cause ||
           (sighting.rule->role == Role::error && sighting.line() + one_message < root.line);
}

void fold(const Sighting& sighting, Finding& finding) {
    finding.follow_on_count += sighting.count;
    for (const Quote& quote : sighting.quotes) {
        if (quote.line == finding.line)
            --finding.follow_on_count;
        else
            finding.follow_ons.push_back(quote);
    }
    std::ranges::sort(finding.follow_ons, {}, &Quote::line);
    finding.follow_ons.resize(std::min(finding.follow_ons.size(), Sighting::most_quotes));
}

} // namespace

Findings weigh(const Evidence& evidence) {
    Findings findings;
    for (const Sighting* sighting : ranked(evidence)) {
        Finding finding = finding_of(*sighting);
        auto owner = std::ranges::find(findings, finding.kind, &Finding::kind);
        if (owner == findings.end() &&
            (findings.empty() || stands_alone(*sighting, findings.front())))
            owner = findings.insert(owner, std::move(finding));
        fold(*sighting, owner == findings.end() ? findings.front() : *owner);
    }
    return findings;
}

} // namespace megabuild::diagnose
