#include "place/variables.hpp"

#include "base/error.hpp"
#include "place/marks.hpp"

namespace megabuild::place {
namespace {

std::string powershell_string(std::string text) {
    // PowerShell ends a string at typographic quotes too.
    for (const std::string quote : {"'", "\u2018", "\u2019", "\u201a", "\u201b"})
        text = replace_all(text, quote, quote + quote);
    return "'" + text + "'";
}

std::string assignment(const std::string& name, const std::string& value,
                       const std::string& format) {
    if (format == "sh") return "export " + name + "=" + quoted_for_sh(value) + "\n";
    if (format == "powershell") return "$env:" + name + " = " + powershell_string(value) + "\n";
    // Azure expands $(name) in a variable's value, and has no escape for it.
    if (value.find_first_of(format == "cmd" ? "\r\n\"" : "\r\n") != std::string::npos ||
        (format == "azure" && has_text(value, "$(")))
        throw InputError({value}, "this path cannot be written for " + format,
                         "choose a plainer one");
    if (format == "cmd") return "@set \"" + name + "=" + replace_all(value, "%", "%%") + "\"\r\n";
    if (format == "azure")
        return "##vso[task.setvariable variable=" + name + "]" + replace_all(value, "%", "%AZP25") +
               "\n";
    return name + "=" + value + "\n";
}

} // namespace

Variables temp_variables(const Path& folder) {
    return {{"TMP", folder.string()}, {"TEMP", folder.string()}, {"TMPDIR", folder.string()}};
}

Variables variables_for(const Folders& folders) {
    Variables variables = temp_variables(folders.at(Part::temp));
    for (const auto& [part, folder] : folders) variables[facts_of(part).variable] = folder.string();
    variables["SCCACHE_DIR"] = objects_folder(own_cache_folder(folders.at(Part::cache))).string();
    variables["CONDA_PKGS_DIRS"] = (folders.at(Part::package_cache) / "conda").string();
    return variables;
}

std::string variables_text(const Variables& variables, const std::string& format) {
    std::string text;
    for (const auto& [name, value] : variables) text += assignment(name, value, format);
    // cmd reads a batch file in the console's code page.
    const bool is_ascii =
        std::ranges::all_of(text, [](unsigned char letter) { return letter < 128; });
    return format == "cmd" && !is_ascii ? "@chcp 65001 >nul\r\n" + text : text;
}

} // namespace megabuild::place
