#include "diagnose/line_text.hpp"

#include "base/text.hpp"

#include <boost/nowide/utf/convert.hpp>
#include <boost/regex.hpp>

#include <chrono>

namespace megabuild::diagnose {

std::string_view without_prefixes(std::string_view line) {
    static const boost::regex prefixes(R"re((?x) (?:
          \xEF\xBB\xBF
        | (?: [^\t]{1,200} \t [^\t]{1,200} \t (?:\xEF\xBB\xBF)? )?  # The job and step, from `gh run view --log`.
          \[? \d{4}-\d\d-\d\d [T ] \d\d:\d\d:\d\d [\d.,]* (?: Z | [-+]\d\d:?\d\d )? \]? \ ?
        | \[ \d\d:\d\d:\d\d [\d.]* \] \ ?
        | \d\d:\d\d:\d\d[ ]
        | (?: \#\d+\  )? \d+\.\d{1,3} (?:\ |$)                      # Docker, and its replay of the failed step.
        | \#\d+[ ]
        | \ * \d+ (?::\d+)? >                                       # MSBuild's node.
        | \ ? (?: │ | Γöé | â”‚ ) (?:\ (?!│|Γöé|â”‚))?              # rattler-build, also through a Windows code page.
        | \ ? (?:INFO|ERROR) \  (?: [A-Z][\w ]* (?:\{[^}]*\})? :\ ? )* rattler\w* (?:::\w+)* :\ ?  # Its plain style.
        )*)re");
    boost::cmatch match;
    boost::regex_search(line.data(), line.data() + line.size(), match, prefixes,
                        boost::match_continuous);
    line.remove_prefix(static_cast<std::size_t>(match.length()));
    return line.substr(0, line.find_last_not_of(" \t") + 1);
}

std::optional<long long> timestamp_of(std::string_view line) {
    using namespace std::chrono;
    static const boost::regex stamp(R"((\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d))");
    boost::cmatch match;
    const auto prefix_size = without_prefixes(line).data() - line.data();
    if (!boost::regex_search(line.data(), line.data() + prefix_size, match, stamp))
        return std::nullopt;
    const auto part = [&](int index) { return std::stoi(match.str(index)); };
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
