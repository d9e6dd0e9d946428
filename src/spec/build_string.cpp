#include "spec/build_string.hpp"

#include "base/yaml_writer.hpp"
#include "spec/bot_update.hpp"
#include "spec/evaluation.hpp"
#include "spec/expressions.hpp"

#include <format>

namespace megabuild::spec {
namespace {

using yaml::Node;

/// An own axis as it stands in a build string.
std::string own_axis_tag(const Axis& axis) {
    std::string expression = axis.name + (axis.is_switch() ? " | lower" : ""), replaced;
    for (const auto& value : axis.values) {
        for (const char letter : value.name) {
            const std::string text(1, letter);
            if (value_tag(text) == text || has_text(replaced, text)) continue;
            if (static_cast<unsigned char>(letter) > 127)
                throw InputError(value.position,
                                 "'" + value.name + "' cannot go into a build string", "use ASCII");
            replaced += letter;
            expression += " | replace(" + yaml::double_quoted(text) + ", \"_\")";
        }
    }
    return axis.name + "_${{ " + expression + " }}";
}

Strings job_axes(const Spec& spec) {
    Strings names;
    for (const auto& axis : spec.matrix.axes)
        if (axis.per_core) names.push_back(axis.name);
    return names;
}

/// What these axes give the start of a build string.
std::string flavor_of(const Spec& spec, const Strings& axes) {
    Strings parts;
    std::string gpu;
    for (const auto& axis : spec.matrix.axes)
        if (axis.is_gpu && has_item(axes, axis.name))
            gpu += std::format(R"("{0}" ~ ({0} | replace(".", "")) if {0} != "none" else )",
                               axis.name);
    if (!gpu.empty()) parts.push_back("${{ " + gpu + "\"cpu\" }}");
    if (!gpu.empty() && has_item(axes, "arm"))
        parts.back() += R"(${{ "_tegra" if arm == "tegra" else "" }})";
    for (const auto& axis : spec.matrix.axes) {
        if (!has_item(axes, axis.name)) continue;
        if (axis.name == "blas") parts.emplace_back("${{ blas }}");
        if (axis.is_own() && axis.per_core && axis.values.size() > 1)
            parts.push_back(own_axis_tag(axis));
    }
    return join(parts, "_");
}

/// What the values of these axes add to the build number.
Strings priorities(const Spec& spec, const Strings& axes) {
    Strings terms;
    for (const auto& axis : spec.matrix.axes)
        for (const auto& value : axis.values)
            if (const Node* priority = value.preset.find("priority");
                priority && has_item(axes, axis.name))
                terms.push_back("(" + priority->text + " if " + axis.name + " == \"" + value.name +
                                "\" else 0)");
    return terms;
}

std::string number_with_priorities(const Spec& spec, const Strings& axes) {
    const std::string key = plain_number_key(spec);
    Strings terms = priorities(spec, axes);
    if (terms.empty() && key.empty()) return spec.build_number.text;
    terms.insert(terms.begin(), key.empty() ? spec.build_number.text : key);
    return "${{ " + join(terms, " + ") + " }}";
}

std::string python_tag(bool may_be_abi3) {
    return std::string("py${{ python | version_to_buildstring }}${{ ") +
           (may_be_abi3 ? R"("_abi3" if abi3 else )" : "") +
           R"("t" if (python | last) == "t" else "" }}_)";
}

/// What sets a package's builds in one job apart.
std::string tags_within_job(const Spec& spec, const Package& package) {
    std::string tags =
        package.has_abi3_build || package.per_python() ? python_tag(package.has_abi3_build) : "";
    for (const auto& axis : spec.matrix.axes)
        if (axis.is_own() && !axis.per_core && axis.values.size() > 1 &&
            has_item(package.axes, axis.name))
            tags += own_axis_tag(axis) + "_";
    return tags;
}

/// A `noarch` package has no hash, which would differ between the jobs that build the same file.
std::string usual_noarch_string(const Spec& spec, const Package& package) {
    Strings parts;
    if (has_item(package.axes, "platform"))
        parts.emplace_back(R"(${{ platform | replace("-", "_") }})");
    if (const std::string flavor = flavor_of(spec, package.axes); !flavor.empty())
        parts.push_back(flavor);
    parts.push_back(tags_within_job(spec, package) +
                    (package.noarch == "python" ? "py" : "noarch"));
    return join(parts, "_") + "_" + build_number_of(spec, package);
}

/// It may still name `python` and `abi3` where the package has fixed values for them.
std::string string_template(const Spec& spec, const Package& package) {
    const std::string number = build_number_of(spec, package);
    if (!package.build_string.is_null()) {
        Node text = package.build_string;
        if (number != "${{ build_number }}")
            replace_name(text, "build_number", "(" + expression_of_number(number) + ")");
        return text.text;
    }
    if (!package.noarch.empty()) return usual_noarch_string(spec, package);
    return flavor_prefix(spec) + tags_within_job(spec, package) + "h${{ hash }}_" + number;
}

std::string with_runs_of_stars_joined(std::string glob) {
    glob = replace_all(glob, "_h*", "_*");
    for (std::size_t size = 0; size != glob.size();) {
        size = glob.size();
        glob = replace_all(replace_all(glob, "**", "*"), "*_*", "*");
    }
    return glob;
}

} // namespace

Node job_build_number(const Spec& spec) {
    if (has_text(spec.build_number.text, "${{")) return spec.build_number;
    return yaml::plain(number_with_priorities(spec, job_axes(spec)), spec.build_number.position);
}

std::string plain_number_key(const Spec& spec) {
    if (has_text(spec.build_number.text, "${{") || priorities(spec, job_axes(spec)).empty())
        return "";
    for (const auto& key : bot_number_keys)
        if (key != "build_number" && !spec.context.find(key) && !spec.matrix.find(key) &&
            spec.pin(key).is_null())
            return key;
    return "";
}

std::string job_flavor(const Spec& spec) {
    return flavor_of(spec, job_axes(spec));
}

std::string flavor_prefix(const Spec& spec) {
    return std::string(spec.uses_mingw ? R"(${{ "mingw_" if platform == "win-64" else "" }})"
                                       : "") +
           (job_flavor(spec).empty() ? "" : "${{ flavor }}_");
}

std::string build_number_of(const Spec& spec, const Package& package) {
    if (!package.number.is_null()) return package.number.text;
    if (package.noarch.empty() || job_build_number(spec).text == spec.build_number.text)
        return "${{ build_number }}";
    return number_with_priorities(spec, package.axes);
}

std::string build_string_of(const Spec& spec, const Package& package) {
    Node text = yaml::string(string_template(spec, package));
    if (package.is_abi3)
        text.text = replace_all(text.text, python_tag(true),
                                "py" + replace_all(package.fixed_python->name, ".", "") + "_abi3_");
    if (package.fixed_python) fix_python(text, *package.fixed_python);
    if (package.has_abi3_build) replace_name(text, "abi3", package.is_abi3 ? "true" : "false");
    return text.text;
}

std::string matching_builds(const Spec& spec, const Package& user, const Package& sibling,
                            const std::string& name) {
    Strings known = user.axes;
    std::string pattern = string_template(spec, sibling);
    if (user.noarch.empty())
        std::ranges::copy(job_axes(spec), std::back_inserter(known));
    else
        pattern = replace_all(pattern, "${{ flavor }}", job_flavor(spec));
    if (sibling.has_abi3_build || sibling.fixed_python) std::erase(known, "python");
    const auto with_stars = [&](const std::string& text) {
        return with_runs_of_stars_joined(replace_templates(text, [&](const std::string& part) {
            const Node node = yaml::string(part);
            const auto is_known = [&](const std::string& axis) { return has_item(known, axis); };
            const bool stays = !mentions(node, "hash") && !mentions(node, "abi3") &&
                               std::ranges::all_of(axes_behind(spec, node), is_known);
            return stays ? part : "*";
        }));
    };
    const std::string version = sibling.version.is_null() ? "${{ version }}" : sibling.version.text;
    return name + " ==" + version + " " + with_stars(pattern);
}

} // namespace megabuild::spec
