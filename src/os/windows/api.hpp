#pragma once

#include "base/files.hpp"

#include <memory>
#include <windows.h>

/// Small helpers over the Windows API.
namespace megabuild::os {

/// Our text is UTF-8, and the API's is UTF-16.
std::wstring to_wide(std::string_view utf8);
std::string to_utf8(std::wstring_view wide);
/// An absolute path in the `\\?\` form, to which MAX_PATH does not apply.
std::wstring extended(const Path& path);
/// What an error code means, by default that of the last call.
std::string error_text(DWORD code = GetLastError());

/// Lets a `Handle` close itself.
struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Opens a file without keeping anyone else from it. Empty on failure.
Handle open_shared(const std::wstring& path, DWORD access, DWORD creation,
                   DWORD flags = FILE_ATTRIBUTE_NORMAL);

} // namespace megabuild::os
