#include "diagnose/line_text.hpp"

#include "base/text.hpp"
#include "diagnose/pattern.hpp"

#include <boost/nowide/utf/convert.hpp>

#include <chrono>

namespace megabuild::diagnose {
namespace {

/// Each thing that may stand before a line, any number of times.
const Strings prefix_patterns{
    // A byte-order mark.
    R"(\xEF\xBB\xBF)",
    // A date and time, which `gh run view --log` puts after the job and the step.
    (R"((?:[^\t]{1,200}\t[^\t]{1,200}\t(?:\xEF\xBB\xBF)?)?)"
     R"(\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[\d.,]*(?:Z|[-+]\d\d:?\d\d)?\]? ?)"),
    // A time alone.
    R"(\[\d\d:\d\d:\d\d[\d.]*\] ?|\d\d:\d\d:\d\d )",
    // Docker's step and seconds. Its replay of a failed step has only the seconds.
    R"((?:#\d+ )?\d+\.\d{1,3}(?: |$)|#\d+ )",
    // MSBuild's node.
    R"( *\d+(?::\d+)?>)",
    // rattler-build's bar, also as two Windows code pages garble it.
    R"( ?(?:│|Γöé|â”‚) ?)",
    // rattler-build's plain style.
    R"( ?(?:INFO|ERROR) (?:[A-Z][\w ]*(?:\{[^}]*\})?: ?)*rattler\w*(?:::\w+)*: ?)",
};

} // namespace

std::string_view without_prefixes(std::string_view line) {
    static const Pattern prefixes("(?:" + join(prefix_patterns, "|") + ")*", {});
    line.remove_prefix(prefixes.length_at_start(line));
    return line.substr(0, line.find_last_not_of(" \t") + 1);
}

std::optional<long long> timestamp_of(std::string_view line) {
    using namespace std::chrono;
    static const Pattern stamp(
        R"((?<n1>\d{4})-(?<n2>\d\d)-(?<n3>\d\d)T(?<n4>\d\d):(?<n5>\d\d):(?<n6>\d\d))", {});
    Captures numbers;
    if (!stamp.find({line.data(), without_prefixes(line).data()}, numbers)) return std::nullopt;
    const auto part = [&](int index) { return std::stoi(numbers["n" + std::to_string(index)][0]); };
    const sys_days date = year(part(1)) / part(2) / part(3);
    return (date + hours(part(4)) + minutes(part(5)) + seconds(part(6))).time_since_epoch().count();
}

std::string printable(std::string_view text, std::size_t longest, std::size_t focus) {
    const std::size_t start =
        text.size() > longest && focus > longest / 2 ? focus - longest / 2 : 0;
    const std::string_view kept = text.substr(start, longest);
    std::u32string letters =
        boost::nowide::utf::convert_string<char32_t>(kept.data(), kept.data() + kept.size());
    for (char32_t& letter : letters)
        if (letter < 0x20 || (letter >= 0x7F && letter < 0xA0)) letter = U' ';
    const std::string valid =
        boost::nowide::utf::convert_string<char>(letters.data(), letters.data() + letters.size());
    return (start > 0 ? "..." : "") +
           replace_all(replace_all(valid, "##vso[", "## vso["), "##[", "## [") +
           (start + longest < text.size() ? "..." : "");
}

} // namespace megabuild::diagnose
