#include "project/ci_settings.hpp"

namespace megabuild::project {

std::optional<yaml::Node> forge_file(const Project& project) {
    const Path path = (project.folder / "conda-forge.yml").lexically_normal();
    if (!std::filesystem::exists(path)) return std::nullopt;
    return yaml::parse(read_text(path), path.string(), yaml::Duplicates::last_wins);
}

ci::Settings ci_settings(const Project& project) {
    const yaml::Node forge = forge_file(project).value_or(yaml::Node());
    const yaml::Node* in_spec =
        project.spec && !project.spec->ci.is_null() ? &project.spec->ci : nullptr;
    if (in_spec && forge.find("megabuild"))
        throw InputError(forge["megabuild"].position, "the spec has CI settings too",
                         "move these under its 'ci'");
    return ci::parse_settings(in_spec ? *in_spec : forge["megabuild"]);
}

} // namespace megabuild::project
