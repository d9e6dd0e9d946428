#include "diagnose/pattern.hpp"

#include "diagnose/line_text.hpp"
#include "diagnose/word_finder.hpp"

#include <re2/filtered_re2.h>
#include <re2/re2.h>

namespace megabuild::diagnose {
namespace {

constexpr std::size_t most_values = 8, longest_value = 1000;
constexpr std::size_t most_remembered = 20'000;

RE2::Options byte_options() {
    RE2::Options options(RE2::Latin1);
    options.set_log_errors(false);
    return options;
}

std::string advice_for(const RE2& faulty) {
    const std::string& part = faulty.error_arg();
    for (const char* look_around : {"(?=", "(?!", "(?<=", "(?<!"})
        if (part.starts_with(look_around))
            return "RE2 has no look-ahead or look-behind: match that text too, or move what must "
                   "not be there to 'unless'";
    switch (faulty.error_code()) {
    case RE2::ErrorBadEscape:
    case RE2::ErrorBadPerlOp:
    case RE2::ErrorRepeatOp:
    case RE2::ErrorRepeatSize:
        return "RE2 has no back-references, atomic groups, possessive repeats, (?x) or counts "
               "above 1000, and of Perl's classes only \\d, \\s and \\w";
    default: return "put a backslash before each of ()[]{}.*+?|^$ that stands for itself";
    }
}

} // namespace

struct Pattern::Compiled {
    explicit Compiled(const std::string& text) : regex(text, byte_options()) {}
    RE2 regex;
};

Pattern::Pattern(const std::string& text, const Position& where)
    : compiled_(std::make_shared<Compiled>(text)) {
    if (const RE2& regex = compiled_->regex; !regex.ok())
        throw InputError(where, "this is not a regular expression that RE2 takes: " + regex.error(),
                         advice_for(regex));
}

bool Pattern::matches(std::string_view line) const {
    return compiled_->regex.Match(line, 0, line.size(), RE2::UNANCHORED, nullptr, 0);
}

std::optional<std::size_t> Pattern::find(std::string_view line, Captures& captures) const {
    const RE2& regex = compiled_->regex;
    const int count = regex.NumberOfCapturingGroups() + 1;
    std::vector<absl::string_view> groups(static_cast<std::size_t>(count));
    if (!regex.Match(line, 0, line.size(), RE2::UNANCHORED, groups.data(), count))
        return std::nullopt;
    for (const auto& [number, name] : regex.CapturingGroupNames()) {
        const std::string_view group = groups[static_cast<std::size_t>(number)];
        if (!group.empty() && captures[name].size() < most_values)
            add_once(captures[name], printable(group, longest_value));
    }
    return static_cast<std::size_t>(groups[0].data() - line.data());
}

std::size_t Pattern::length_at_start(std::string_view line) const {
    absl::string_view match;
    return compiled_->regex.Match(line, 0, line.size(), RE2::ANCHOR_START, &match, 1) ? match.size()
                                                                                      : 0;
}

const std::string& Pattern::text() const {
    return compiled_->regex.pattern();
}

Strings Pattern::group_names() const {
    Strings names;
    for (const auto& [number, name] : compiled_->regex.CapturingGroupNames()) add_once(names, name);
    return names;
}

struct PatternIndex::State {
    /// Knows which plain texts, here called words, each pattern needs.
    re2::FilteredRE2 filter{WordFinder::shortest_word};
    WordFinder words;
    Patterns places;
    /// The words in the last line; kept only to save allocations.
    std::vector<int> found;
    /// Asking the filter takes longer than the pass over the line, and few sets of words occur.
    std::map<std::vector<int>, Patterns> by_words;
};

PatternIndex::PatternIndex(const std::vector<Pattern>& patterns, const Patterns& places)
    : state_(std::make_shared<State>()) {
    state_->places = places;
    // The filter numbers the patterns in this order.
    int number = 0;
    for (const std::size_t place : places)
        state_->filter.Add(patterns[place].text(), byte_options(), &number);
    Strings words;
    state_->filter.Compile(&words);
    number = 0;
    for (auto& word : words) state_->words.add(std::move(word), number++);
}

const Patterns& PatternIndex::candidates(std::string_view line) {
    State& state = *state_;
    state.words.find(line, state.found);
    if (const auto known = state.by_words.find(state.found); known != state.by_words.end())
        return known->second;

    if (state.by_words.size() == most_remembered) state.by_words.clear();
    std::vector<int> numbers;
    state.filter.AllPotentials(state.found, &numbers);
    std::ranges::sort(numbers);
    Patterns& places = state.by_words[state.found];
    for (const int number : numbers)
        places.push_back(state.places[static_cast<std::size_t>(number)]);
    return places;
}

} // namespace megabuild::diagnose
