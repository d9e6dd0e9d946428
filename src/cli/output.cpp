#include "cli/output.hpp"

#include "base/colour.hpp"
#include "base/log.hpp"
#include "project/project.hpp"
#include "spec/bot_update.hpp"
#include "spec/update.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace megabuild::cli {
namespace {

std::string painted_diff(const std::string& diff) {
    std::string text;
    for (const auto& line : split_lines(diff))
        text += (line.starts_with('+')    ? painted(line, Colour::green)
                 : line.starts_with('-')  ? painted(line, Colour::red)
                 : line.starts_with("@@") ? painted(line, Colour::bold)
                                          : line) +
                "\n";
    return text;
}

std::string change_line(const FileSet::Change& change, bool check) {
    const auto [intent, colour] = !change.before ? std::pair("would add", Colour::green)
                                  : change.after ? std::pair("would change", Colour::yellow)
                                                 : std::pair("would remove", Colour::red);
    return painted(check ? intent : change.verb(), colour) + " " + change.path + "\n";
}

} // namespace

void print_json(const Json& value) {
    std::cout << value.dump(2, ' ', false, Json::error_handler_t::replace) << '\n' << std::flush;
}

Json changes_json(const Changes& changes, bool as_diff) {
    Json list = Json::array();
    for (const auto& change : changes) {
        list.push_back({{"path", change.path}, {"change", change.verb()}});
        if (as_diff) list.back()["diff"] = change.diff();
    }
    return list;
}

void print_changes(const Changes& changes, bool check, bool as_diff) {
    for (const auto& change : changes)
        std::cout << (as_diff ? painted_diff(change.diff()) : change_line(change, check));
}

void print_total(const Changes& changes, const std::string& subject, bool check) {
    std::cout << subject << ", "
              << (changes.empty()
                      ? "up to date"
                      : counted(changes.size(), "file") + (check ? " to change" : " changed"))
              << '\n'
              << std::flush;
}

void tell_of_edits(const project::Project& project, bool check, bool force) {
    if (!project.generated) return;
    if (const std::string taken = spec::bot_update_text(*project.generated); !taken.empty())
        log::note((check ? "Without --check, " : "") + taken);
    if (!check || force) return;
    if (const auto refusal = spec::refusal_to_update(project.folder, *project.generated))
        log::warn("without --check, this would be refused: " + refusal->position.text() + ": " +
                  split_lines(refusal->what()).front() + "\n  hint: " + refusal->hint);
}

} // namespace megabuild::cli
