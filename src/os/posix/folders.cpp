#include "os/folders.hpp"

#include "base/error.hpp"
#include "os/posix/session.hpp"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>
#include <fcntl.h>
#include <format>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace megabuild::os {
namespace {

namespace fs = std::filesystem;

void make_folders_writable(const Path& folder) {
    if (!fs::is_directory(fs::symlink_status(folder))) return;
    fs::permissions(folder, fs::perms::owner_all, fs::perm_options::add);
    for (const auto& entry : fs::directory_iterator(folder)) make_folders_writable(entry.path());
}

void add_sizes(const Path& folder, FolderSize& size) {
    constexpr std::uint64_t block_size = 512;
    std::error_code vanished;
    for (fs::directory_iterator entry(folder, vanished), end; entry != end;
         entry.increment(vanished)) {
        struct stat facts{};
        if (lstat(entry->path().c_str(), &facts) != 0) continue;
        if (S_ISDIR(facts.st_mode))
            add_sizes(entry->path(), size);
        else
            (facts.st_nlink == 1 ? size.own : size.shared) +=
                static_cast<std::uint64_t>(facts.st_blocks) * block_size;
    }
}

void remove_when_closed(const Path& folder, int pipe) {
    for (char nothing = 0; read(pipe, &nothing, 1) < 0 && errno == EINTR;) {
    }
    std::error_code ignored;
    fs::remove_all(folder, ignored);
}

} // namespace

Path user_cache_folder() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache && *cache)
        return Path(cache) / "megabuild";
    if (const char* home = std::getenv("HOME"); home && *home)
        return Path(home) / ".cache" / "megabuild";
    throw InputError({}, "there is no cache folder, as HOME is not set",
                     "set HOME or XDG_CACHE_HOME");
}

Path usual_package_cache() {
#ifdef __APPLE__
    if (const char* home = std::getenv("HOME"))
        return Path(home) / "Library" / "Caches" / "rattler" / "cache";
#endif
    return user_cache_folder().parent_path() / "rattler" / "cache";
}

FolderSize folder_size(const Path& folder) {
    FolderSize size;
    add_sizes(folder, size);
    return size;
}

bool is_link(const Path& path) {
    std::error_code missing;
    return fs::is_symlink(path, missing);
}

bool belongs_to_another_user(const Path& path) {
    struct stat facts{};
    return lstat(path.c_str(), &facts) == 0 && facts.st_uid != geteuid();
}

void remove_folder(const Path& folder) {
    std::error_code refused;
    fs::remove_all(folder, refused);
    if (!refused) return;
    make_folders_writable(folder);
    fs::remove_all(folder);
}

std::optional<std::string> change_stamp(const Path& file) {
    constexpr std::time_t coarsest_clock_tick = 2;
    struct stat facts{};
    if (stat(file.c_str(), &facts) != 0 ||
        facts.st_ctime + coarsest_clock_tick >= std::time(nullptr))
        return std::nullopt;
    return std::format("{}:{}:{}:{}", facts.st_ino, facts.st_size, facts.st_mtime, facts.st_ctime);
}

PrivateFolder::PrivateFolder() {
    // Not TMPDIR, which may be longer than the 104 bytes of a socket's address.
    std::string pattern = "/tmp/megabuild-XXXXXX";
    if (!mkdtemp(pattern.data()))
        throw Failure(std::string("cannot make a folder in /tmp: ") + std::strerror(errno));
    path_ = pattern;
    const Survivor janitor = start_survivor([&](int pipe) { remove_when_closed(path_, pipe); });
    janitor_ = janitor.process;
    pipe_ = janitor.pipe;
}

PrivateFolder::~PrivateFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
    kill(janitor_, SIGKILL);
    waitpid(janitor_, nullptr, 0);
    close(pipe_);
}

FileLock::FileLock(const Path& file)
    : handle_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
    if (handle_ < 0)
        throw InputError({file.string()},
                         std::string("cannot write here: ") + std::strerror(errno));
}

FileLock::~FileLock() {
    flock(static_cast<int>(handle_), LOCK_UN);
    close(static_cast<int>(handle_));
}

bool FileLock::try_take() const {
    return flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) == 0;
}

void FileLock::wait(const std::function<void()>& on_wait) const {
    if (try_take()) return;
    if (errno == EWOULDBLOCK && on_wait) on_wait();
    if (flock(static_cast<int>(handle_), LOCK_EX) != 0)
        throw Failure(std::string("cannot take a file lock: ") + std::strerror(errno));
}

} // namespace megabuild::os
