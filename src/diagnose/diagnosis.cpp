#include "diagnose/diagnosis.hpp"

#include "base/error.hpp"
#include "diagnose/line_text.hpp"
#include "diagnose/log_reader.hpp"
#include "diagnose/scanner.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>

namespace megabuild::diagnose {

Findings examine(std::istream& log, const Path& feedstock) {
    Scanner scanner(read_rules(feedstock));
    read_lines(log, [&](std::size_t number, std::string_view text) { scanner.add(number, text); });
    return weigh(scanner.finish());
}

Findings examine(const Path& log, const Path& feedstock) {
    if (std::filesystem::is_directory(log))
        throw InputError({log.string()}, "expected a log, found a folder");
    std::ifstream stream(log, std::ios::binary);
    if (!stream)
        throw InputError({log.string()},
                         std::string("cannot read this file: ") + std::strerror(errno));
    return examine(stream, feedstock);
}

Findings examine_failure(const Path& log, const Path& feedstock) {
    constexpr std::size_t tail_lines = 10, longest_line = 200;
    Findings findings = examine(log, feedstock);
    if (!findings.empty()) return findings;
    Finding finding =
        unexplained("The command failed, and its log holds no error that a rule knows.");
    std::ifstream stream(log, std::ios::binary);
    read_lines(stream, [&](std::size_t number, std::string_view text) {
        if (finding.excerpt.size() == tail_lines) finding.excerpt.erase(finding.excerpt.begin());
        finding.excerpt.push_back(
            {finding.line = number, printable(without_prefixes(text), longest_line)});
    });
    return {finding};
}

Finding unexplained(const std::string& cause) {
    return {.kind = unknown_kind,
            .cause = printable(cause, cause.size()),
            .fix = "Read the end of the stage's log."};
}

void check_rules(const Path& feedstock) {
    if (std::filesystem::exists(feedstock / rules_file_name)) read_rules(feedstock);
}

bool ran_out_of_memory(const Findings& findings) {
    return !findings.empty() &&
           has_item(Strings{"oom-kill", "linker-oom", "compiler-heap"}, findings.front().kind);
}

bool ran_out_of_disk(const Findings& findings) {
    return !findings.empty() && findings.front().kind == "disk-full";
}

bool failed_on_network(const Findings& findings) {
    return !findings.empty() && findings.front().kind == "network-error";
}

} // namespace megabuild::diagnose
