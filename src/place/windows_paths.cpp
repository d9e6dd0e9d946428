#include "place/windows_paths.hpp"

namespace megabuild::place {
namespace {

/// MAX_PATH less its terminator, and the default of CMAKE_OBJECT_PATH_MAX on Windows.
constexpr int longest_path = 259, longest_object_path = 250;

/// The shortest that CMake can make a source's object: it puts an MD5 digest in place of the
/// source's folders.
int shortest_object(const std::string& target, const std::string& source) {
    constexpr int digest_and_separator = 33;
    const std::string file = source.substr(source.find_last_of("/\\") + 1);
    return windows_length("CMakeFiles/" + target + ".dir/.obj") +
           std::min(windows_length(source), digest_and_separator + windows_length(file));
}

} // namespace

int windows_length(std::string_view text) {
    int units = 0;
    for (const unsigned char byte : text) units += byte >= 0xF0 ? 2 : (byte & 0xC0) == 0x80 ? 0 : 1;
    return units;
}

PathBudget windows_path_budget(const WindowsBuild& build) {
    PathBudget budget;
    budget.work_folder = build.build_root + (build.build_root.ends_with('\\') ? "" : "\\") + "mb-" +
                         build.project + "\\engine\\bld\\rattler-build_" + build.package + "\\work";
    budget.build_tree = budget.work_folder + "\\_megabuild\\tree";
    budget.source_room = longest_path - windows_length(budget.work_folder) - 1;
    budget.object_room = longest_object_path - windows_length(budget.build_tree) - 1;

    const auto left = [](int room) { return std::to_string(std::max(room, 0)); };
    if (const int length = windows_length(build.longest_source); length > budget.source_room)
        budget.problems.push_back("MAX_PATH leaves " + left(budget.source_room) +
                                  " characters under " + budget.work_folder + ", and " +
                                  (length == 0 ? "any source" : build.longest_source) + " takes " +
                                  (length == 0 ? "more" : std::to_string(length)));
    // A source of unknown length is taken to have deep folders and a file name of 30 characters.
    const std::string source = build.longest_source.empty()
                                   ? std::string(40, 'd') + "/" + std::string(30, 'f')
                                   : build.longest_source;
    if (const int length = shortest_object(build.project, source); length > budget.object_room)
        budget.problems.push_back(
            "CMake leaves " + left(budget.object_room) + " characters for an object under " +
            budget.build_tree + ", and " +
            (build.longest_source.empty() ? "a usual one" : "that of " + source) + " takes " +
            std::to_string(length));
    return budget;
}

} // namespace megabuild::place
