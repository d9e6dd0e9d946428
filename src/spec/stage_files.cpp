#include "spec/stage_files.hpp"

#include "base/embedded.hpp"
#include "base/hash.hpp"

namespace megabuild::spec {
namespace {

/// The length of the string literal that `text` starts with.
std::size_t literal_length(std::string_view text) {
    const std::string triple(3, text[0]);
    const std::string quotes = text.starts_with(triple) ? triple : triple.substr(2);
    std::size_t at = quotes.size();
    while (at < text.size() && !text.substr(at).starts_with(quotes)) at += text[at] == '\\' ? 2 : 1;
    return std::min(at + quotes.size(), text.size());
}

} // namespace

std::map<std::string, std::string_view> all_stage_files() {
    std::map<std::string, std::string_view> files;
    for (const auto& [path, text] : embedded_files())
        if (path.starts_with("templates/megabuild_stage/"))
            files.emplace(path.substr(path.find('/') + 1), text);
    return files;
}

std::map<std::string, std::string_view> stage_files(const Spec& spec) {
    auto files = all_stage_files();
    for (const auto& system : build_systems())
        if (std::ranges::count(spec.packages, &system, &Package::system) == 0)
            std::erase_if(files, [&](const auto& file) {
                return file.first.starts_with("megabuild_stage/" + system.name + "_");
            });
    return files;
}

std::string stage_script_digest(const Spec& spec) {
    std::string digests;
    for (const auto& [path, text] : stage_files(spec))
        digests += path + " " + sha256(code_only(text)) + "\n";
    return sha256(digests);
}

std::string code_only(std::string_view source) {
    std::string code, line;
    int open_brackets = 0;
    // A statement that is nothing but a string is a docstring.
    bool starts_statement = true;
    const auto end_line = [&] {
        line.erase(line.find_last_not_of(white_space) + 1);
        const auto text = trim(line);
        const bool is_docstring =
            starts_statement && text.starts_with('"') && literal_length(text) == text.size();
        if (!text.empty() && !is_docstring) code += line + "\n";
        starts_statement = open_brackets == 0 && !line.ends_with('\\');
        line.clear();
    };
    for (std::size_t length = 1; !source.empty(); source.remove_prefix(length)) {
        const char letter = source[0];
        length = 1;
        if (letter == '#') {
            length = std::min(source.find('\n'), source.size());
        } else if (letter == '\n') {
            end_line();
        } else {
            if (letter == '"' || letter == '\'') length = literal_length(source);
            if (letter == '(' || letter == '[' || letter == '{') ++open_brackets;
            if (letter == ')' || letter == ']' || letter == '}') --open_brackets;
            line += source.substr(0, length);
        }
    }
    end_line();
    return code;
}

} // namespace megabuild::spec
