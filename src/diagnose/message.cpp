#include "diagnose/message.hpp"

namespace megabuild::diagnose {
namespace {

constexpr std::size_t most_lines_beside = 12, most_surroundings = 41, longest_copy = 800;

/// As cargo, uv and rattler-build draw a chain of causes.
bool is_link_of_chain(Line& line) {
    static const Pattern link(R"(\s*(?:Caused by:|├─▶|╰─▶|\|->|`->|[│|]   \S))");
    return link.length_at_start(line.text()) > 0;
}

/// A compiler's line, or the source that it quotes.
bool stands_apart(Line& line) {
    static const Pattern place(R"(^\S+(?::\d+:|\(\d+[,)])|^\d* *\| |^--> )");
    return place.matches(line.bare());
}

bool is_broken_sentence(std::string_view text, std::string_view next) {
    static const Pattern goes_on(R"([a-z]+(?: |[.,]?$)|['"`(])");
    constexpr std::size_t full_line = 60;
    return text.size() >= full_line && !has_item(std::string_view(".!?"), text.back()) &&
           goes_on.length_at_start(next) > 0;
}

bool belongs_to(Line& first, Line& last, Line& next) {
    if (first.is_in_message())
        return next.is_in_message() && next.head == first.head &&
               !next.bare().starts_with("Call Stack");
    if (is_link_of_chain(next)) return true;
    if (stands_apart(first) || stands_apart(next) || next.part != Part::plain) return false;
    return next.margin() > first.margin() || last.text().ends_with(':') ||
           is_broken_sentence(last.bare(), next.bare());
}

std::size_t first_place(Window& window, std::size_t place) {
    const std::size_t earliest = place - std::min(place, most_lines_beside);
    const Line& line = window[place];
    // CMake's first line holds only a place, whose folders would pass for names.
    if (line.is_in_message())
        return std::clamp(line.head + window[line.head].text().ends_with("):"),
                          std::min(earliest, place), place);
    while (place > earliest && is_link_of_chain(window[place])) --place;
    return place;
}

} // namespace

Message message_at(Window& window, std::size_t place) {
    const auto copy = [&](std::size_t one) {
        return std::string(window[one].bare().substr(0, longest_copy));
    };
    Message message;
    const std::size_t end = std::min(window.end(), place + most_lines_beside);
    std::size_t last = place;
    const std::size_t first = first_place(window, place);
    for (std::size_t distance = 1; distance <= std::min<std::size_t>(first, 2); ++distance)
        message.lead.push_back(copy(first - distance));
    for (std::size_t other = first; other < end; ++other) {
        Line& line = window[other];
        if (line.bare().empty() && !is_link_of_chain(line)) continue;
        if (other > place && !belongs_to(window[place], window[last], line)) break;
        if (!line.bare().empty() &&
            (has_text(line.text(), "Caused by: ") || window[last].text().ends_with("Caused by:")))
            message.last_cause = line.number;
        last = other;
        if (!line.bare().empty()) message.lines.push_back({line.number, copy(other)});
    }
    for (const std::size_t other : window.places_near(place))
        if (message.surroundings.size() < most_surroundings)
            message.surroundings.push_back(copy(other));
    return message;
}

} // namespace megabuild::diagnose
