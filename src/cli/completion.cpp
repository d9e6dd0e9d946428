#include "cli/completion.hpp"

#include "base/embedded.hpp"
#include "base/files.hpp"
#include "cli/commands.hpp"

#include <iostream>

namespace megabuild::cli {
namespace {

Strings choices_of(const Parameter& parameter) {
    const auto start = parameter.type.find('{'), end = parameter.type.find('}');
    if (start == std::string::npos) return {};
    return split(parameter.type.substr(start + 1, end - start - 1), ',');
}

/// From their files, since planning could fetch the pinning.
Strings job_names_here() {
    Strings names;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(".ci_support", absent))
        if (entry.path().extension() == ".yaml") names.push_back(entry.path().stem().string());
    return names;
}

/// All that may stand after these words.
Strings words_after(const Grammar& grammar, const Strings& words, bool is_flag) {
    const auto command = grammar.find(words.empty() ? "" : words.front());
    if (command == grammar.end() || has_item(words, "--")) return {};
    Strings found;
    for (const auto& parameter : command->second) {
        if (is_flag)
            std::ranges::copy(parameter.flags, back_inserter(found));
        else if (!words.empty() && parameter.takes_value && has_item(parameter.flags, words.back()))
            return words.back() == "--job" ? job_names_here() : choices_of(parameter);
        else if (parameter.flags.empty() && words.size() == 1)
            std::ranges::copy(choices_of(parameter), back_inserter(found));
    }
    if (words.empty() && !is_flag)
        for (const auto& [name, _] : grammar)
            if (!name.empty()) found.push_back(name);
    return found;
}

} // namespace

int print_completions(const Grammar& grammar, Strings words) {
    if (words.empty()) return done;
    std::string typed = words.back(), lead;
    words.pop_back();
    // bash makes three words of --flag=value, and other shells one.
    if (typed == "=") typed.clear();
    if (!words.empty() && words.back() == "=") words.pop_back();
    if (const auto equals = typed.find('='); typed.starts_with("--") && equals != typed.npos) {
        words.push_back(typed.substr(0, equals));
        lead = typed.substr(0, equals + 1);
        typed.erase(0, equals + 1);
    }
    Strings found = words_after(grammar, words, lead.empty() && typed.starts_with('-'));
    std::ranges::sort(found);
    // bash would put a strange file name on the command line unquoted.
    const auto is_plain = [](char letter) {
        return is_word_letter(letter) || has_item(std::string_view(".+-"), letter);
    };
    for (const auto& word : found)
        if (word.starts_with(typed) && std::ranges::all_of(word, is_plain))
            std::cout << lead << word << '\n';
    return done;
}

int print_completion_script(const std::string& shell) {
    std::cout << embedded_files().at("templates/completion/megabuild." + shell);
    return done;
}

} // namespace megabuild::cli
