#include "base/files.hpp"

#include "base/error.hpp"
#include "base/file_set.hpp"
#include "base/text.hpp"

#include <boost/nowide/utf/utf.hpp>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

namespace megabuild {
namespace {

void require_utf8(const std::string& text, const Path& path) {
    namespace utf = boost::nowide::utf;
    int line = 1;
    for (auto at = text.begin(); at != text.end();) {
        const auto letter = utf::utf_traits<char>::decode(at, text.end());
        if (letter == utf::illegal || letter == utf::incomplete || letter == 0)
            throw InputError({path.string(), line}, "this file is not UTF-8 text",
                             "save it with the encoding UTF-8");
        line += letter == '\n';
    }
}

} // namespace

std::string read_bytes(const Path& path) {
    if (std::filesystem::is_directory(path))
        throw InputError({path.string()}, "expected a file, found a folder");
    const std::ifstream stream(path, std::ios::binary);
    if (!stream)
        throw InputError({path.string()},
                         std::string("cannot read this file: ") + std::strerror(errno));
    std::ostringstream content;
    content << stream.rdbuf();
    return std::move(content).str();
}

std::string read_user_bytes(const Path& path) {
    if (std::filesystem::is_regular_file(path) &&
        std::filesystem::file_size(path) > user_file_size_limit)
        throw InputError({path.string()}, "this file is larger than the limit of 16 MB");
    return read_bytes(path);
}

std::string read_script(const Path& path) {
    std::string text = read_user_bytes(path);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

std::string read_text(const Path& path) {
    std::string text = read_script(path);
    require_utf8(text, path);
    return text;
}

bool is_inside(const Path& folder, const Path& path) {
    namespace fs = std::filesystem;
    const auto real = [](const Path& given) {
        return fs::weakly_canonical(fs::absolute(given.empty() ? "." : given));
    };
    const Path relative = real(path).lexically_relative(real(folder));
    return !relative.empty() && *relative.begin() != "..";
}

void require_inside(const Path& folder, const Path& path) {
    if (!is_inside(folder, path))
        throw InputError({path.string()}, "this path leads out of the folder " + folder.string(),
                         "keep the real file there, in place of a link or a '..'");
}

void link_or_copy(const Path& from, const Path& to) {
    std::filesystem::create_directories(to.parent_path());
    std::error_code other_volume;
    std::filesystem::create_hard_link(from, to, other_volume);
    if (other_volume) std::filesystem::copy_file(from, to);
}

void write_atomically(const Path& path, std::string_view content) {
    FileSet files(path.parent_path());
    files.write(path.filename().string(), std::string(content));
    files.commit();
}

} // namespace megabuild
