#include "lint/silence.hpp"

namespace megabuild::lint {
namespace {

struct Silence {
    std::string code;
    /// The line that is silenced. With no file, the code is silenced everywhere.
    Position position;
};

bool is_only_comment(const std::string& line) {
    const std::string start = to_lower(trim(line));
    return start.starts_with('#') || start.starts_with("::") || start.starts_with("rem ");
}

void read_silences(const TextFile& file, std::vector<Silence>& silences) {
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
            silences.push_back({words.front(), everywhere ? Position{} : file.at(meant)});
            if (words.size() > 1) break;
        }
    }
}

} // namespace

const Strings& codes() {
    static const Strings all =
        split_words("old-selector unknown-selector unused-key key-case-clash no-tests "
                    "silenced-test missing-license-file "
                    "missing-checksum loose-core-pin python-in-core same-file-name missing-stdlib "
                    "cuda-host-compiler "
                    "cuda-architecture core-per-python windows-path stale-recipe stale-ci-file");
    return all;
}

void require_code(const std::string& code, const Position& where) {
    if (!has_item(codes(), code))
        throw InputError(where, "no lint has the code '" + code + "'", suggest(code, codes()));
}

void drop_silenced(const Subject& subject, Findings& findings) {
    std::vector<Silence> silences;
    read_silences(subject.written, silences);
    for (const auto* files : {&subject.configs, &subject.scripts})
        for (const TextFile& file : *files)
            if (!file.path.ends_with(".py")) read_silences(file, silences);
    std::erase_if(findings, [&](const Finding& finding) {
        return std::ranges::any_of(silences, [&](const Silence& silence) {
            return silence.code == finding.code &&
                   (silence.position.file.empty() ||
                    silence.position.text() == finding.position.text());
        });
    });
}

} // namespace megabuild::lint
