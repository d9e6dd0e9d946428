#include "lint/silence.hpp"

#include "lint/codes.hpp"

namespace megabuild::lint {
namespace {

/// A code, and the `file:line` on which it is silenced. That is empty for everywhere.
using Silences = std::set<std::pair<std::string, std::string>>;

bool is_only_comment(const std::string& line) {
    const std::string start = to_lower(trim(line));
    return start.starts_with('#') || start.starts_with("::") || start.starts_with("rem ");
}

void read_silences(const TextFile& file, Silences& silences) {
    const std::string_view marker = " lint: ignore";
    for (std::size_t index = 0; index < file.lines.size(); ++index) {
        const std::string& line = file.lines[index];
        const auto at = line.find(marker);
        if (at == std::string::npos || (at < code_of(line).size() && !is_only_comment(line)))
            continue;
        std::string rest = line.substr(at + marker.size());
        const bool everywhere = rest.starts_with("-all");
        rest = rest.substr(everywhere ? 4 : 0);
        std::size_t meant = index;
        while (meant + 1 < file.lines.size() && is_only_comment(file.lines[meant])) ++meant;
        // Codes are separated by commas, and a reason may follow the last.
        for (const auto& item : split(rest, ',')) {
            const Strings words = split_words(item);
            require_code(words.empty() ? "" : words.front(), file.at(index));
            silences.emplace(words.front(), everywhere ? "" : file.at(meant).text());
            if (words.size() > 1) break;
        }
    }
}

} // namespace

void drop_silenced(const Subject& subject, Findings& findings) {
    Silences silences;
    for (const TextFile* file : {&subject.written, &subject.settings})
        read_silences(*file, silences);
    for (const auto* files : {&subject.configs, &subject.scripts})
        for (const TextFile& file : *files)
            if (!file.path.ends_with(".py")) read_silences(file, silences);
    std::erase_if(findings, [&](const Finding& finding) {
        return silences.contains({finding.code, ""}) ||
               silences.contains({finding.code, finding.position.text()});
    });
}

} // namespace megabuild::lint
