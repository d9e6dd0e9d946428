#include "cli/output.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace megabuild::cli {

void print_json(const Json& value) {
    std::cout << value.dump(2, ' ', false, Json::error_handler_t::replace) << '\n' << std::flush;
}

std::string table(const std::vector<Strings>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column)
            line += row[column] + std::string(widths[column] - row[column].size() + 2, ' ');
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

Json changes_json(const Changes& changes, bool as_diff) {
    Json list = Json::array();
    for (const auto& change : changes) {
        list.push_back({{"path", change.path}, {"change", change.verb()}});
        if (as_diff) list.back()["diff"] = change.diff();
    }
    return list;
}

void print_changes(const Changes& changes, const std::string& subject, bool as_diff) {
    for (const auto& change : changes)
        std::cout << (as_diff ? change.diff()
                              : std::string(change.verb()) + " " + change.path + "\n");
    std::cout << subject << ", "
              << (changes.empty()
                      ? "up to date"
                      : counted(changes.size(), "file") + (as_diff ? " to change" : " changed"))
              << '\n'
              << std::flush;
}

} // namespace megabuild::cli
