#include "diagnose/evidence.hpp"

#include "diagnose/explainer.hpp"

#include <limits>

namespace megabuild::diagnose {
namespace {

using Sightings = std::vector<const Sighting*>;

/// An error within this many lines before a cause is part of the same message.
constexpr std::size_t one_message = 20;

/// The likeliest root cause has the lowest. What the build went past drops by two roles.
int rank_of(const Sighting& sighting) {
    if (sighting.was_caught) return std::numeric_limits<int>::max();
    return 2 * static_cast<int>(sighting.rule->role) + (sighting.was_passed ? 3 : 0);
}

/// It is no failure by itself, and is worth a look only if the log has one.
bool is_aside(const Sighting& sighting) {
    return sighting.was_caught || sighting.rule->within == Within::last_output ||
           (sighting.was_passed && sighting.rule->role > Role::error);
}

/// The sightings that count, the likeliest root cause first. Those before a report of success are
/// dropped, unless all the later ones are echoes, which give no cause.
Sightings ranked(const Evidence& evidence) {
    Sightings result;
    if (!std::ranges::all_of(evidence.since_success, is_aside))
        for (const auto& sighting : evidence.since_success) result.push_back(&sighting);
    const auto since = std::ssize(result);
    const bool only_echoes = since > 0 && std::ranges::all_of(result, [](const Sighting* one) {
                                 return one->rule->role >= Role::hint || is_aside(*one);
                             });
    for (const auto& sighting : evidence.before_success)
        if (!is_aside(sighting) && (only_echoes || sighting.rule->even_on_success))
            result.push_back(&sighting);
    const auto ranked_end = only_echoes || since == 0 ? result.end() : result.begin() + since;
    std::ranges::sort(result.begin(), ranked_end, {},
                      [](const Sighting* one) { return std::pair(rank_of(*one), one->line()); });
    return result;
}

bool stands_alone(const Sighting& sighting, const Finding& root) {
    return sighting.rule->role == Role::cause ||
           (sighting.rule->role == Role::error && !sighting.was_passed &&
            sighting.line() + one_message < root.line);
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

/// The sightings give no line of their own that says what went wrong.
bool tell_little(const Sightings& sightings, Explainer& explainer) {
    if (sightings.empty()) return true;
    const Sighting& root = *sightings.front();
    return (root.rule->role >= Role::hint || root.rule->within == Within::last_output) &&
           explainer.finding_of(root).kind == unknown_kind;
}

Findings first_explained(const std::vector<Sighting>& suspects, Explainer& explainer) {
    for (const Sighting& suspect : suspects)
        if (Finding finding = explainer.finding_of(suspect); finding.kind != unknown_kind)
            return {std::move(finding)};
    return {};
}

} // namespace

const std::string& Sighting::kind() const {
    const auto named = captures.find("kind");
    return named == captures.end() ? rule->kind : named->second.front();
}

Findings weigh(const Evidence& evidence) {
    Explainer explainer(*evidence.book);
    const Sightings sightings = ranked(evidence);
    Findings findings;
    if (tell_little(sightings, explainer)) findings = first_explained(evidence.suspects, explainer);
    // A finding takes later sightings of the kind that it had before it was explained, and after.
    std::map<std::string, std::size_t> owners;
    for (const Sighting* sighting : sightings) {
        if (!findings.empty() && is_aside(*sighting)) continue;
        if (!owners.contains(sighting->kind()) &&
            (findings.empty() || stands_alone(*sighting, findings.front()))) {
            Finding finding = explainer.finding_of(*sighting);
            const auto [owner, is_new] = owners.emplace(finding.kind, findings.size());
            owners.emplace(sighting->kind(), owner->second);
            if (is_new) findings.push_back(std::move(finding));
        }
        const auto owner = owners.find(sighting->kind());
        fold(*sighting, findings[owner == owners.end() ? 0 : owner->second]);
    }
    return findings;
}

} // namespace megabuild::diagnose
