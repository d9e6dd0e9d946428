#include "lint/architectures.hpp"

#include "lint/text_file.hpp"

#include <map>

namespace megabuild::lint {
namespace {

const Strings architecture_variables{"TORCH_CUDA_ARCH_LIST", "CMAKE_CUDA_ARCHITECTURES",
                                     "CUDAARCHS"};

/// What follows the variable in `NAME=a;b`, `-DNAME:STRING="a;b"` and `define("NAME", "a;b")`.
/// Nothing if the line only reads the variable.
std::optional<std::string_view> value_set_in(std::string_view code, const std::string& variable) {
    const auto at = code.find(variable);
    if (at == std::string_view::npos) return std::nullopt;
    const auto before = code.substr(0, at);
    if (!before.ends_with("-D") && !has_word(code, variable)) return std::nullopt;
    auto rest = code.substr(at + variable.size());
    if (rest.starts_with(":STRING")) rest.remove_prefix(7);
    if (!rest.starts_with('=') && !rest.starts_with("\", ")) return std::nullopt;
    return rest.substr(std::min(rest.find_first_not_of("=\"', \\"), rest.size()));
}

std::vector<std::pair<std::string, int>> architectures_in(std::string_view value) {
    std::vector<std::pair<std::string, int>> found;
    const std::string list(value.substr(0, value.find_first_of("\"'\\")));
    for (const auto& word : split_words(replace_all(replace_all(list, ";", " "), ",", " "))) {
        const auto number = parse_integer(
            replace_all(word.substr(0, word.find_first_not_of("0123456789.")), ".", ""));
        if (!number || *number > 999) break;
        found.emplace_back(word, static_cast<int>(*number));
    }
    return found;
}

int change_of_depth(std::string_view code) {
    const Strings words = split_words(replace_all(code, ";", " "));
    const auto count = [&](const char* word) {
        return static_cast<int>(std::ranges::count(words, word));
    };
    const int shell = count("then") - count("elif") + (!words.empty() && words[0] == "case") -
                      count("fi") - count("esac");
    return shell + trim(code).ends_with('(') - trim(code).starts_with(')');
}

} // namespace

std::vector<ArchitectureList> architecture_lists(const Strings& script) {
    std::map<std::string, ArchitectureList> last;
    int depth = 0;
    bool is_doubtful = false;
    for (std::size_t index = 0; index < script.size(); ++index) {
        const std::string_view code = code_of(script[index]);
        const std::string lowered = to_lower(trim(code));
        if (lowered.starts_with("rem ") || lowered.starts_with("::") ||
            lowered.starts_with("echo "))
            continue;
        const bool is_continued =
            index > 0 && (script[index - 1].ends_with('\\') || script[index - 1].ends_with('^'));
        // The command may not run, or only edits or searches text.
        is_doubtful = (is_doubtful && is_continued) || has_text(code, "&&") ||
                      has_text(code, "||") || has_word(code, "sed") || has_word(code, "grep");
        const bool is_conditional = depth > 0 || is_doubtful ||
                                    (code.starts_with(' ') && !is_continued) ||
                                    lowered.starts_with("if ");
        depth += change_of_depth(code);
        for (const auto& variable : architecture_variables) {
            const auto value = value_set_in(code, variable);
            if ((value && is_conditional) ||
                (lowered.starts_with("unset ") && has_word(code, variable)))
                last.erase(variable);
            if (value && !is_conditional)
                last[variable] = {variable, index, architectures_in(*value)};
        }
    }
    // CUDAARCHS is only the default of CMake's variable.
    if (std::ranges::any_of(script, [](const auto& line) {
            return value_set_in(line, "CMAKE_CUDA_ARCHITECTURES").has_value();
        }))
        last.erase("CUDAARCHS");
    std::vector<ArchitectureList> lists;
    for (auto& [_, list] : last) lists.push_back(std::move(list));
    return lists;
}

} // namespace megabuild::lint
