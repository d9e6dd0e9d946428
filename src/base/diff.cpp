#include "base/diff.hpp"

#include "base/text.hpp"

#include <format>

namespace megabuild {
namespace {

constexpr std::size_t context_lines = 3;
constexpr std::size_t table_limit = 25'000'000;

/// Every line of both sides behind ' ', '-' or '+', by longest common subsequence.
Strings edit_script(const Strings& before, const Strings& after) {
    // Past the limit, no lines are matched: the diff is longer but still right.
    const bool matching = before.size() * after.size() <= table_limit;
    const std::size_t width = after.size() + 1;
    std::vector<unsigned> common(matching ? (before.size() + 1) * width : 0);
    for (std::size_t i = before.size(); matching && i-- > 0;)
        for (std::size_t j = after.size(); j-- > 0;)
            common[i * width + j] = before[i] == after[j] ? common[(i + 1) * width + j + 1] + 1
                                                          : std::max(common[(i + 1) * width + j],
                                                                     common[i * width + j + 1]);
    Strings script;
    for (std::size_t i = 0, j = 0; i < before.size() || j < after.size();) {
        const bool both = i < before.size() && j < after.size();
        if (both && before[i] == after[j]) {
            script.push_back(" " + before[i++]);
            ++j;
        } else if (both ? !matching || common[(i + 1) * width + j] >= common[i * width + j + 1]
                        : i < before.size()) {
            script.push_back("-" + before[i++]);
        } else {
            script.push_back("+" + after[j++]);
        }
    }
    return script;
}

} // namespace

std::string unified_diff(std::string_view before, std::string_view after,
                         std::string_view before_name, std::string_view after_name) {
    const Strings script = edit_script(split_lines(before), split_lines(after));
    std::vector<bool> shown(script.size());
    for (std::size_t at = 0; at < script.size(); ++at)
        if (script[at][0] != ' ')
            for (auto line = at - std::min(at, context_lines);
                 line <= at + context_lines && line < script.size(); ++line)
                shown[line] = true;

    std::string hunks;
    std::size_t old_line = 0, new_line = 0;
    for (std::size_t at = 0; at < script.size();) {
        const bool in_hunk = shown[at];
        std::string body;
        std::size_t old_count = 0, new_count = 0;
        for (; at < script.size() && shown[at] == in_hunk; ++at) {
            body += script[at] + "\n";
            old_count += script[at][0] != '+';
            new_count += script[at][0] != '-';
        }
        if (in_hunk)
            hunks += std::format("@@ -{},{} +{},{} @@\n{}", old_line + (old_count > 0), old_count,
                                 new_line + (new_count > 0), new_count, body);
        old_line += old_count;
        new_line += new_count;
    }
    return hunks.empty() ? "" : std::format("--- {}\n+++ {}\n{}", before_name, after_name, hunks);
}

} // namespace megabuild
