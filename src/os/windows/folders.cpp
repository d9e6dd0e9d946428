#include "os/folders.hpp"

#include "base/error.hpp"
#include "os/process.hpp"
#include "os/windows/api.hpp"

#include <format>
#include <random>

namespace megabuild::os {
namespace {

struct FolderEntry {
    std::wstring path;
    DWORD attributes = 0;

    /// A junction is a folder too, but what is in it belongs elsewhere.
    bool has_own_content() const {
        return (attributes & FILE_ATTRIBUTE_DIRECTORY) &&
               !(attributes & FILE_ATTRIBUTE_REPARSE_POINT);
    }
};

std::vector<FolderEntry> entries_of(const std::wstring& folder) {
    std::vector<FolderEntry> entries;
    WIN32_FIND_DATAW found;
    const HANDLE search = FindFirstFileW((folder + L"\\*").c_str(), &found);
    if (search == INVALID_HANDLE_VALUE) return entries;
    do {
        if (const std::wstring name = found.cFileName; name != L"." && name != L"..")
            entries.push_back({folder + L"\\" + name, found.dwFileAttributes});
    } while (FindNextFileW(search, &found));
    FindClose(search);
    return entries;
}

std::uint64_t joined(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32 | low;
}

void add_sizes(const std::wstring& folder, FolderSize& size) {
    for (const auto& entry : entries_of(folder)) {
        if (entry.has_own_content()) add_sizes(entry.path, size);
        if (entry.attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT)) continue;
        BY_HANDLE_FILE_INFORMATION facts;
        if (const Handle file = open_shared(entry.path, 0, OPEN_EXISTING);
            file && GetFileInformationByHandle(file.get(), &facts))
            (facts.nNumberOfLinks == 1 ? size.own : size.shared) +=
                joined(facts.nFileSizeHigh, facts.nFileSizeLow);
    }
}

/// Removes all that it can, and tells what stood in the way first.
void try_removing(const FolderEntry& entry, std::string& refusal) {
    if (entry.has_own_content())
        for (const auto& child : entries_of(entry.path)) try_removing(child, refusal);
    const wchar_t* path = entry.path.c_str();
    if (entry.attributes & FILE_ATTRIBUTE_READONLY) SetFileAttributesW(path, FILE_ATTRIBUTE_NORMAL);
    if (entry.attributes & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW(path) : DeleteFileW(path))
        return;
    const DWORD code = GetLastError();
    if (refusal.empty() && code != ERROR_FILE_NOT_FOUND && code != ERROR_PATH_NOT_FOUND)
        refusal = to_utf8(entry.path.substr(4)) + ": " + error_text(code);
}

Path local_application_data() {
    const std::string folder = environment_variables()["LOCALAPPDATA"];
    if (folder.empty())
        throw InputError({}, "there is no cache folder, as LOCALAPPDATA is not set", "set it");
    return to_wide(folder);
}

bool take_lock(std::intptr_t handle, DWORD flags) {
    OVERLAPPED from_start{};
    return LockFileEx(reinterpret_cast<HANDLE>(handle), LOCKFILE_EXCLUSIVE_LOCK | flags, 0, 1, 0,
                      &from_start);
}

} // namespace

Path user_cache_folder() {
    return local_application_data() / "megabuild";
}

Path usual_package_cache() {
    return local_application_data() / "rattler" / "cache";
}

FolderSize folder_size(const Path& folder) {
    FolderSize size;
    add_sizes(extended(folder), size);
    return size;
}

void remove_folder(const Path& folder) {
    constexpr DWORD longest_pause = 6400;
    const std::wstring path = extended(folder);
    for (DWORD pause = 25;; pause *= 2) {
        const DWORD attributes = GetFileAttributesW(path.c_str());
        if (attributes == INVALID_FILE_ATTRIBUTES) return;
        std::string refusal;
        try_removing({path, attributes}, refusal);
        if (refusal.empty()) return;
        if (pause > longest_pause) throw Failure("cannot remove " + refusal);
        Sleep(pause);
    }
}

bool is_link(const Path& path) {
    const DWORD attributes = GetFileAttributesW(extended(path).c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT);
}

bool belongs_to_another_user(const Path&) {
    // A drive's short root is one for all users, and its access list decides who may write there.
    return false;
}

std::optional<std::string> change_stamp(const Path& file) {
    constexpr std::int64_t coarsest_clock_tick = 20'000'000;
    const Handle handle = open_shared(extended(file), FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO times;
    if (!handle || !GetFileInformationByHandle(handle.get(), &facts) ||
        !GetFileInformationByHandleEx(handle.get(), FileBasicInfo, &times, sizeof times))
        return std::nullopt;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    // FAT keeps no time of change.
    if (times.ChangeTime.QuadPart == 0 ||
        times.ChangeTime.QuadPart + coarsest_clock_tick >=
            static_cast<std::int64_t>(joined(now.dwHighDateTime, now.dwLowDateTime)))
        return std::nullopt;
    return std::format("{}:{}:{}:{}", joined(facts.nFileIndexHigh, facts.nFileIndexLow),
                       joined(facts.nFileSizeHigh, facts.nFileSizeLow),
                       times.LastWriteTime.QuadPart, times.ChangeTime.QuadPart);
}

PrivateFolder::PrivateFolder() {
    // Not TEMP, which may be a folder that other users can enter.
    const Path parent = user_cache_folder() / "running";
    std::filesystem::create_directories(parent);
    do {
        path_ = parent / std::format("megabuild-{:x}", std::random_device()());
    } while (!std::filesystem::create_directory(path_));
}

PrivateFolder::~PrivateFolder() {
    std::string ignored;
    try_removing({extended(path_), FILE_ATTRIBUTE_DIRECTORY}, ignored);
}

FileLock::FileLock(const Path& file) {
    const std::wstring path = extended(file);
    handle_ = reinterpret_cast<std::intptr_t>(
        open_shared(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS).release());
    if (const DWORD code = GetLastError(); handle_ == 0)
        throw InputError({file.string()}, "cannot write here: " + error_text(code));
}

FileLock::~FileLock() {
    // Closing alone releases it only when the system finds time.
    UnlockFile(reinterpret_cast<HANDLE>(handle_), 0, 0, 1, 0);
    CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

bool FileLock::try_take() const {
    return take_lock(handle_, LOCKFILE_FAIL_IMMEDIATELY);
}

void FileLock::wait(const std::function<void()>& on_wait) const {
    if (try_take()) return;
    if (on_wait) on_wait();
    if (!take_lock(handle_, 0)) throw Failure("cannot take a file lock: " + error_text());
}

} // namespace megabuild::os
