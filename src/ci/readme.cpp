#include "ci/readme.hpp"

#include <map>

namespace megabuild::ci {
namespace {

const std::string table_start = "<!-- megabuild: start -->", table_end = "<!-- megabuild: end -->";

std::string packages_cell(const PipelineJob& entry) {
    Strings names;
    for (const auto& output : entry.job.outputs) add_once(names, markdown_code(output.name));
    return join(names, ", ");
}

std::map<std::string, Strings> providers_by_job(const Pipeline& pipeline) {
    std::map<std::string, Strings> providers;
    for (const auto& job : pipeline.values.find("jobs")->items())
        providers[job.find("name")->text()].emplace_back(
            *job.find("provider") == "azure" ? "Azure" : "GitHub Actions");
    return providers;
}

} // namespace

std::string readme_table(const std::vector<PipelineJob>& jobs, const Pipeline& pipeline) {
    std::string table = table_start + "\n<!-- `megabuild rerender` writes this table. -->\n\n"
                                      "| Job | Packages | Built on |\n|---|---|---|\n";
    auto providers = providers_by_job(pipeline);
    for (const auto& entry : jobs) {
        const Strings& names = providers[entry.job.name];
        table += "| " + markdown_code(entry.label) + " | " + packages_cell(entry) + " | " +
                 (names.empty() ? entry.job.target.provider : join(names, ", ")) + " |\n";
    }
    return table + "\n" + table_end;
}

std::optional<std::string> readme_with_table(const std::string& readme, std::string table) {
    const std::string line_end = has_text(readme, "\r\n") ? "\r\n" : "\n";
    table = replace_all(table, "\n", line_end);

    const auto start = readme.find(table_start), end = readme.find(table_end);
    if (start == std::string::npos && end == std::string::npos)
        return readme +
               (readme.empty()           ? ""
                : readme.ends_with('\n') ? line_end
                                         : line_end + line_end) +
               table + line_end;
    if (end == std::string::npos || end < start || readme.find(table_start, start + 1) < end)
        return std::nullopt;
    return readme.substr(0, start) + table + readme.substr(end + table_end.size());
}

std::string markdown_code(std::string text) {
    std::ranges::replace_if(text, [](char letter) { return has_text("`\r\n", {&letter, 1}); }, ' ');
    return "`" + replace_all(text, "|", "\\|") + "`";
}

} // namespace megabuild::ci
