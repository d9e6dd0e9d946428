#include "os/windows/api.hpp"

#include "base/text.hpp"

#include <boost/nowide/convert.hpp>

#include <system_error>

namespace megabuild::os {

std::wstring to_wide(std::string_view utf8) {
    return boost::nowide::widen(utf8.data(), utf8.size());
}

std::string to_utf8(std::wstring_view wide) {
    return boost::nowide::narrow(wide.data(), wide.size());
}

std::wstring extended(const Path& path) {
    if (path.native().starts_with(LR"(\\?\)")) return path.native();
    std::wstring full = std::filesystem::absolute(path).make_preferred().native();
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

std::string error_text(DWORD code) {
    return std::string(trim(std::system_category().message(static_cast<int>(code))));
}

Handle open_shared(const std::wstring& path, DWORD access, DWORD creation, DWORD flags) {
    const HANDLE handle =
        CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, creation, flags, nullptr);
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

} // namespace megabuild::os
