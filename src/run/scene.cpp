#include "run/scene.hpp"

namespace megabuild::run {

namespace fs = std::filesystem;

std::string Scene::label_of(const graph::Stage& stage, const graph::Graph& graph,
                            state::Inputs& inputs) {
    std::string label = stage.id.title();
    if (stage.kind == graph::StageKind::test) return label;
    for (const auto& [input, digest] : inputs.of_build(stage)) label += "\n" + digest;
    if (stage.makes_tree)
        for (const auto& [input, digest] : inputs.of_tree(stage, graph)) label += "\n" + digest;
    return label;
}

void Scene::begin(const std::string& label) const {
    write_atomically(file("label"), label);
    fs::permissions(folder_, fs::perms::owner_all);
}

bool Scene::is_recorded() const {
    return fs::exists(record().concat(".whole"));
}

bool Scene::is_of(const std::string& label) const {
    return is_recorded() && read_bytes(file("label")) == label;
}

void Scene::forget_our_variables() const {
    if (!is_recorded()) return;
    const auto ours = os::environment_variables();
    const os::Command script = command();
    std::string text = script.folder.string() + '\0';
    for (const auto& [name, value] : script.environment) {
        const bool is_ours = ours.contains(name) && ours.at(name) == value && name != "PATH";
        text += (is_ours ? name : name + "=" + value.value_or("")) + '\0';
    }
    try {
        write_atomically(record(), text);
    } catch (const std::runtime_error&) {
        // The stage may have filled the disk, and that is the failure to report.
        close();
        fs::remove(record());
    }
}

os::Command Scene::command() const {
    const auto ours = os::environment_variables();
    const Strings fields = split(read_bytes(record()), '\0');
    os::Command script{.folder = fields.at(0)};
    for (const auto& field : Strings(fields.begin() + 1, fields.end())) {
        if (const auto sign = field.find('=', 1); sign != std::string::npos)
            script.environment[field.substr(0, sign)] = field.substr(sign + 1);
        else if (ours.contains(field))
            script.environment[field] = ours.at(field);
    }
    return script;
}

void Scene::close() const {
    fs::remove(record().concat(".whole"));
}

void unshare_files(const Path& folder) {
    std::vector<Path> shared;
    for (const auto& entry : fs::recursive_directory_iterator(folder))
        if (!entry.is_symlink() && entry.is_regular_file() && entry.hard_link_count() > 1)
            shared.push_back(entry.path());
    const Path copy = folder / "megabuild-copy";
    for (const Path& file : shared) {
        fs::copy_file(file, copy, fs::copy_options::overwrite_existing);
        fs::last_write_time(copy, fs::last_write_time(file));
        fs::permissions(file.parent_path(), fs::perms::owner_write, fs::perm_options::add);
        fs::rename(copy, file);
    }
}

} // namespace megabuild::run
