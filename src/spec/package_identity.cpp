#include "spec/package_identity.hpp"

#include "base/yaml_writer.hpp"
#include "spec/evaluation.hpp"
#include "spec/expressions.hpp"
#include "spec/names.hpp"
#include "spec/package_checks.hpp"

#include <utility>

namespace megabuild::spec {
namespace {

using yaml::Node;

/// A `noarch` package is the same on every platform unless `per` says otherwise.
void add_axes(const Spec& spec, Package& package, const Node& section, const Node& condition) {
    Strings read = keys_read(section);
    for (const auto& axis : leaves_of(section["per"])) spec.matrix.axis(axis.text, axis.position);
    for (const Node* node : {&section, &condition, &std::as_const(package).build_string})
        std::ranges::copy(axes_behind(spec, *node), std::back_inserter(read));
    if (package.role == Role::bindings) read.emplace_back("python");
    if (!has_item(texts_of(leaves_of(section["per"])), "platform")) std::erase(read, "platform");
    const bool serves_all = package.role == Role::core || package.role == Role::cut;
    for (const auto& axis : spec.matrix.axes)
        if (has_item(read, axis.name) && (axis.per_core || !serves_all))
            package.axes.push_back(axis.name);
}

} // namespace

Strings checked_names(const Spec& spec, const Node& name) {
    Strings names;
    try {
        names = renderings(spec, name);
    } catch (InputError& error) {
        error.hint = "a package's name can use the axes, the platform, 'name' and 'context'";
        throw;
    }
    for (const auto& text : names) checked_package_name(yaml::string(text, name.position));
    return names;
}

Node per_python_section(Node section) {
    use_short_python(section);
    return section;
}

Package described(const Spec& spec, const Node& root, Role role, const Node& section,
                  const Position& position, const std::string& usual_name,
                  const std::string& condition) {
    const Node &build = root["build"], own = per_python_section(section);
    const auto own_or_shared = [&](const char* key) { return (own.find(key) ? own : build)[key]; };
    const Node name = own.find("name") ? own["name"] : yaml::string(usual_name);
    Node holds =
        yaml::map({{"if", yaml::string(condition.empty() ? "true" : condition, position)}});
    Package package{.role = role,
                    .name = name.text,
                    .rendered_names = checked_names(spec, name),
                    .position = position,
                    .noarch = section["noarch"].text,
                    .version = own["version"],
                    .number = own["number"],
                    .build_string = own_or_shared("string"),
                    .down_prioritize = own_or_shared("down_prioritize"),
                    .about = section["about"]};
    if (section.find("version") && !has_text(section["version"].text, "${{"))
        checked_version(section["version"]);
    add_axes(spec, package, section, holds);
    use_short_python(holds);
    if (!condition.empty()) package.condition = holds["if"].text;
    return package;
}

} // namespace megabuild::spec
