#include "init/survey.hpp"

#include "init/readers.hpp"
#include "init/versions.hpp"

namespace megabuild::init {
namespace {

namespace fs = std::filesystem;

std::string license_of(const std::string& text) {
    const std::vector<std::pair<std::string, std::string>> by_phrase{
        {"apache license", "Apache-2.0"},
        {"mozilla public license version 2.0", "MPL-2.0"},
        {"boost software license", "BSL-1.0"},
        {"permission is hereby granted, free of charge", "MIT"},
        {"endorse or promote", "BSD-3-Clause"},
        {"redistributions in binary form", "BSD-2-Clause"}};
    // A licence file often goes on with those of bundled code.
    const std::string start = to_lower(join(split_words(text.substr(0, 1600)), " "));
    const auto found = std::ranges::find_if(
        by_phrase, [&](const auto& known) { return has_text(start, known.first); });
    // The GPL's terms would hold for the whole, and its version takes a reader to tell.
    if (found == by_phrase.end() || start.find("general public license") < start.find(found->first))
        return "";
    return found->second;
}

void read_license(Survey& facts, const Path& top, const ProjectFiles& files) {
    for (const Path& file : files.own) {
        const std::string name = file.filename().string(), upper = to_upper(name);
        if ((upper.starts_with("LICEN") || upper.starts_with("COPYING")) &&
            fs::equivalent(file.parent_path(), top)) {
            facts.license_file = name;
            return fill(facts.license, license_of(read_user_bytes(file)));
        }
    }
}

Strings python_packages_in(const Path& folder) {
    Strings names;
    for (const Path& file : project_files(folder).own) {
        const Path parent = file.parent_path();
        if (file.filename() == "__init__.py" && parent.filename() != "tools" &&
            !fs::exists(parent.parent_path() / "__init__.py"))
            add_new(names, parent.filename().string());
    }
    return names;
}

} // namespace

Survey survey(const Path& folder) {
    Survey facts{.layout = find_layout(folder)};
    const Path top = (folder / facts.layout.source).lexically_normal(),
               core = top / facts.layout.core_folder, python = top / facts.layout.python_folder;
    const ProjectFiles files = project_files(top);
    read_python(facts, python, project_files(python));
    Strings modules;
    switch (facts.layout.system) {
    case System::cmake: modules = read_cmake(facts, core, files); break;
    case System::meson: modules = read_meson(facts, core, files); break;
    case System::autotools: read_autotools(facts, core); break;
    case System::cargo: read_cargo(facts, core); break;
    case System::bazel:
    case System::make:
    case System::none: break;
    }
    if (!is_release_version(facts.version))
        facts.version = version_in_files(top, files, facts.name);
    if (facts.version.empty()) facts.version = version_in_git(top);
    read_license(facts, top, files);
    facts.imports = python_packages_in(python);
    if (facts.imports.empty()) facts.imports = modules;
    return facts;
}

} // namespace megabuild::init
