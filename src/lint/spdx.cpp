#include "lint/spdx.hpp"

#include "lint/review.hpp"

namespace megabuild::lint {
namespace {

struct Identifiers {
    Strings licenses, exceptions, deprecated;
};

const Identifiers& identifiers() {
    static const Identifiers all = [] {
        const yaml::Node lists = vocabulary("spdx");
        return Identifiers{split_words(lists["licenses"].text),
                           split_words(lists["exceptions"].text),
                           split_words(lists["deprecated"].text)};
    }();
    return all;
}

/// The same for "Apache License 2.0" and "Apache-2.0".
std::string bare_spelling(std::string_view name) {
    std::string bare;
    for (const auto& word : split_words(to_lower(replace_all(name, "-", " "))))
        if (word != "license" && word != "licence") bare += word;
    return bare;
}

bool is_own_license(const std::string& name) {
    return name.starts_with("LicenseRef-") && std::ranges::all_of(name, [](char letter) {
               return (is_word_letter(letter) && letter != '_') || letter == '-' || letter == '.';
           });
}

std::optional<LicenseProblem> identifier_problem(const std::string& name, bool is_exception) {
    const Strings& known = is_exception ? identifiers().exceptions : identifiers().licenses;
    if (has_item(known, name) || (!is_exception && is_own_license(name))) return std::nullopt;
    if (!is_exception && has_item(identifiers().deprecated, name)) {
        const std::string base = name.substr(0, name.find('+'));
        return LicenseProblem{.message = "SPDX has retired the identifier '" + name + "'",
                              .fix = has_item(known, base + "-only")
                                         ? "write '" + base + "-only' or '" + base + "-or-later'"
                                         : "look up its successor at https://spdx.org/licenses/",
                              .is_only_deprecated = true};
    }
    if (!is_exception && name.ends_with('+') && has_item(known, name.substr(0, name.size() - 1)))
        return std::nullopt;
    LicenseProblem problem{
        .message =
            "'" + name + "' is not on SPDX's list of " + (is_exception ? "exceptions" : "licences"),
        .fix = is_exception ? "look it up at https://spdx.org/licenses/exceptions-index.html"
                            : "look it up at https://spdx.org/licenses/, or write LicenseRef-NAME "
                              "for a licence of its own"};
    if (const auto same = std::ranges::find(known, bare_spelling(name), bare_spelling);
        same != known.end()) {
        problem.fix = "write '" + *same + "'";
        problem.written = name;
        problem.meant = *same;
    }
    return problem;
}

bool is_operator(const std::string& token) {
    return has_item(Strings{"AND", "OR", "WITH", "(", ")"}, to_upper(token));
}

/// Operators and brackets, and the runs of words between them.
Strings license_tokens(const std::string& expression) {
    Strings tokens;
    for (const auto& word :
         split_words(replace_all(replace_all(expression, "(", " ( "), ")", " ) "))) {
        if (is_operator(word))
            tokens.push_back(to_upper(word));
        else if (tokens.empty() || is_operator(tokens.back()))
            tokens.push_back(word);
        else
            tokens.back() += " " + word;
    }
    return tokens;
}

} // namespace

std::optional<LicenseProblem> license_problem(const std::string& expression) {
    const LicenseProblem malformed{
        .message = "'" + std::string(trim(expression)) + "' is not an SPDX expression",
        .fix = "join identifiers with AND, OR and WITH, as in 'MIT AND (Zlib OR Apache-2.0)'"};
    std::optional<LicenseProblem> mildest;
    std::string previous;
    bool needs_name = true;
    int depth = 0;
    for (const auto& token : license_tokens(expression)) {
        const bool starts_name = token == "(" || !is_operator(token);
        depth += (token == "(") - (token == ")");
        if (starts_name != needs_name || depth < 0) return malformed;
        if (!is_operator(token)) {
            auto problem = identifier_problem(token, previous == "WITH");
            if (problem && !problem->is_only_deprecated) return problem;
            if (!mildest) mildest = std::move(problem);
        }
        needs_name = is_operator(token) && token != ")";
        previous = token;
    }
    if (needs_name || depth != 0) return malformed;
    return mildest;
}

} // namespace megabuild::lint
