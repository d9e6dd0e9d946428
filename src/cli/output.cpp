#include "cli/output.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace megabuild::cli {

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
