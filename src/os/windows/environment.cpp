#include "os/process.hpp"
#include "os/windows/api.hpp"

#include <cstdlib>

namespace megabuild::os {

std::map<std::string, std::string> environment_variables() {
    std::map<std::string, std::string> variables;
    wchar_t* block = GetEnvironmentStringsW();
    for (std::wstring_view entry = block; !entry.empty(); entry = entry.data() + entry.size() + 1) {
        // Each drive's current folder is kept under a name that starts with an equals sign.
        const auto sign = entry.find(L'=', 1);
        if (sign != std::wstring_view::npos)
            variables[to_upper(to_utf8(entry.substr(0, sign)))] = to_utf8(entry.substr(sign + 1));
    }
    FreeEnvironmentStringsW(block);
    return variables;
}

void set_environment_variable(const std::string& name, const std::string& value) {
    _wputenv_s(to_wide(name).c_str(), to_wide(value).c_str());
}

std::optional<Path> find_program(const std::string& name) {
    auto variables = environment_variables();
    std::vector<Path> folders;
    for (const auto& entry : split(replace_all(variables["PATH"], "\"", ""), ';'))
        if (!entry.empty()) folders.emplace_back(to_wide(entry));
    // Never a batch file, whose arguments cmd would read as commands.
    for (const Path& folder : folders)
        if (std::error_code unreachable;
            std::filesystem::is_regular_file(folder / (name + ".exe"), unreachable))
            return std::filesystem::absolute(folder / (name + ".exe"));
    return std::nullopt;
}

} // namespace megabuild::os
