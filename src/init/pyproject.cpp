#include "init/pyproject.hpp"

#include "base/error.hpp"

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

namespace megabuild::init {
namespace {

using TomlValue = toml::node_view<const toml::node>;

toml::table parse_toml(const std::string& text, const std::string& file) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw InputError({file, static_cast<int>(error.source().begin.line)},
                         "this is not valid TOML: " + std::string(error.description()));
    }
}

std::string string_in(TomlValue value) {
    return value.value_or(std::string());
}

Strings strings_in(TomlValue value) {
    Strings strings;
    if (const toml::array* items = value.as_array())
        for (const toml::node& item : *items)
            if (item.is_string()) strings.push_back(item.as_string()->get());
    return strings;
}

} // namespace

Pyproject parse_pyproject(const std::string& text, const std::string& file) {
    const toml::table root = parse_toml(text, file);
    const TomlValue project = root["project"], build = root["build-system"],
                    license = project["license"];
    Pyproject declared{.name = string_in(project["name"]),
                       .version = string_in(project["version"]),
                       .description = string_in(project["description"]),
                       .python_versions = string_in(project["requires-python"]),
                       .license = string_in(license.is_table() ? license["text"] : license),
                       .backend = string_in(build["build-backend"]),
                       .build_requirements = strings_in(build["requires"])};
    if (project["dependencies"]) declared.run_requirements = strings_in(project["dependencies"]);
    return declared;
}

} // namespace megabuild::init
