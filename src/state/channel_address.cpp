#include "state/channel_address.hpp"

#include "base/hash.hpp"
#include "os/folders.hpp"

namespace megabuild::state {

std::string channel_address(const Path& folder) {
    namespace fs = std::filesystem;
    const auto is_plain = [](const Path& path) {
        return path.string().find_first_of(" #%?[],") == std::string::npos;
    };
    if (is_plain(folder)) return folder.string();
    const Path link = os::user_cache_folder() / "channels" / sha256(folder.string()).substr(0, 12);
    std::error_code there_or_refused;
    fs::create_directories(link.parent_path(), there_or_refused);
    fs::create_directory_symlink(folder, link, there_or_refused);
    if (is_plain(link) && fs::equivalent(link, folder, there_or_refused)) return link.string();
    return folder.string() + " (micromamba can read it only through a link with a plainer path)";
}

} // namespace megabuild::state
