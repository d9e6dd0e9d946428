#include "place/longest_path.hpp"

#include "place/marks.hpp"
#include "place/windows_paths.hpp"

namespace megabuild::place {

std::string longest_path_in(const Path& top) {
    std::string longest;
    std::error_code unreadable;
    for (std::filesystem::recursive_directory_iterator entry(top, unreadable), end; entry != end;
         entry.increment(unreadable)) {
        // megabuild's own folders are no part of a source.
        if (marked_for(entry->path()) ||
            std::filesystem::exists(entry->path() / ".megabuild", unreadable))
            entry.disable_recursion_pending();
        const std::string relative = entry->path().lexically_relative(top).generic_string();
        if (windows_length(relative) > windows_length(longest)) longest = relative;
    }
    return longest;
}

} // namespace megabuild::place
