#include "spec/evaluation.hpp"

#include "base/yaml_writer.hpp"
#include "jinja/template.hpp"
#include "recipe/conda_functions.hpp"
#include "spec/build_string.hpp"
#include "spec/expressions.hpp"
#include "variant/config.hpp"
#include "variant/selector_names.hpp"

namespace megabuild::spec {
namespace {

using yaml::Node;

/// What the generated recipe's `context` holds for a name, beyond the axes. Null if nothing.
Node definition_of(const Spec& spec, const std::string& name) {
    if (name == "build_number") return job_build_number(spec);
    if (name == plain_number_key(spec)) return yaml::plain(spec.build_number.text);
    if (name == "flavor") return {.kind = Node::Kind::scalar, .text = job_flavor(spec)};
    if (name == "name") return {.kind = Node::Kind::scalar, .text = spec.name};
    if (name == "version") return {.kind = Node::Kind::scalar, .text = spec.version};
    if (const Node& pin = spec.pin(name); pin.is_scalar()) return pin;
    return spec.context[name];
}

void add_axes_behind(const Spec& spec, const Node& node, Strings& seen,
                     std::set<std::string>& axes) {
    static const jinja::Scope of_platform = variant::selector_names("linux-64", {});
    for (const auto& [name, position] : names_in(node)) {
        if (has_item(seen, name)) continue;
        seen.push_back(name);
        if (const Axis* axis = spec.matrix.find(name))
            axes.insert(axis->name);
        else if (of_platform.find(name))
            axes.insert("platform");
        else
            add_axes_behind(spec, definition_of(spec, name), seen, axes);
    }
}

/// The names of one combination. A name in `context` is worked out when it is first read.
class CombinationScope {
public:
    CombinationScope(const Spec& spec, const Combination& combination)
        : spec_(spec), of_platform_(variant::selector_names(combination.at("platform"), {})),
          scope_(&of_platform_) {
        for (const auto& [name, chosen] : combination) {
            const Axis& axis = *spec.matrix.find(name);
            scope_.set(axis.key, axis.named(chosen, {}).value);
            if (axis.is_switch()) scope_.set(name, chosen == "true");
            if (axis.name != axis.key) scope_.set(name, chosen);
        }
        scope_.define("match", [](const jinja::Arguments& arguments) {
            return recipe::match(arguments.required(0, "value").text(),
                                 arguments.required(1, "spec").text());
        });
        scope_.define("pin_subpackage", [](const jinja::Arguments& arguments) {
            const jinja::Value* exact = arguments.find(arguments.positional.size(), "exact");
            return arguments.required(0, "name").text() +
                   (exact && exact->truthy() ? " exact" : " range");
        });
        scope_.resolve_with([this](const std::string& name) { return defined(name); });
    }

    std::string text_of(const Node& node) const { return parsed(node).render(scope_); }

private:
    static jinja::Template parsed(const Node& node) {
        return {node.text, jinja::Syntax::recipe_yaml(), node.position};
    }

    std::optional<jinja::Value> defined(const std::string& name) {
        const Node node = definition_of(spec_, name);
        if (node.is_null() || has_item(being_defined_, name)) return std::nullopt;
        if (const auto number = parse_integer(node.text);
            number && !node.quoted && name != "version")
            return *number;
        if (!node.quoted && (node.text == "true" || node.text == "false"))
            return node.text == "true";
        being_defined_.push_back(name);
        jinja::Value value = parsed(node).evaluate(scope_);
        being_defined_.pop_back();
        return value;
    }

    const Spec& spec_;
    jinja::Scope of_platform_, scope_;
    Strings being_defined_;
};

Combination job_part(const Matrix& matrix, Combination combination) {
    std::erase_if(combination,
                  [&](const auto& entry) { return !matrix.find(entry.first)->per_core; });
    return combination;
}

} // namespace

Strings axes_behind(const Spec& spec, const Node& node) {
    Strings seen, names;
    std::set<std::string> axes;
    add_axes_behind(spec, node, seen, axes);
    for (const auto& axis : spec.matrix.axes)
        if (axes.contains(axis.name)) names.push_back(axis.name);
    return names;
}

std::string rendered(const Spec& spec, const Node& text, const Combination& combination) {
    return has_text(text.text, "${{") ? CombinationScope(spec, combination).text_of(text)
                                      : text.text;
}

bool holds(const Spec& spec, const std::string& condition, const Position& position,
           const Combination& combination) {
    const Node choice{.kind = Node::Kind::scalar,
                      .text = "${{ 1 if (" + condition + ") else 0 }}",
                      .position = position};
    return condition.empty() || rendered(spec, choice, combination) == "1";
}

Strings renderings(const Spec& spec, const Node& text) {
    if (!has_text(text.text, "${{")) return {text.text};
    const Strings axes = axes_behind(spec, text);
    const variant::Keys keys(axes.begin(), axes.end());
    std::set<Combination> seen;
    Strings texts;
    for (const auto& combination : spec.matrix.combinations)
        if (seen.insert(variant::restricted(combination, keys)).second)
            add_once(texts, rendered(spec, text, combination));
    return texts;
}

std::vector<Combination> job_combinations(const Matrix& matrix) {
    std::set<Combination> seen;
    std::vector<Combination> jobs;
    for (const auto& combination : matrix.combinations)
        if (const auto [job, is_new] = seen.insert(job_part(matrix, combination)); is_new)
            jobs.push_back(*job);
    return jobs;
}

std::string in_jobs_with(const Matrix& matrix,
                         const std::function<bool(const Combination&)>& chosen) {
    std::set<Combination> having;
    for (const auto& combination : matrix.combinations)
        if (chosen(combination)) having.insert(job_part(matrix, combination));
    const auto jobs = job_combinations(matrix);
    if (having.size() == jobs.size()) return "";
    Strings alternatives;
    for (const auto& job : having) {
        const bool has_whole_platform = std::ranges::all_of(jobs, [&](const Combination& other) {
            return other.at("platform") != job.at("platform") || having.contains(other);
        });
        Strings terms;
        for (const auto& axis : matrix.axes)
            if (axis.name == "platform" ||
                (!has_whole_platform && axis.per_core && axis.values.size() > 1))
                terms.push_back(membership(axis.name, {job.at(axis.name)}, axis.is_switch()));
        add_once(alternatives, join(terms, " and "));
    }
    return alternatives.empty() ? "false" : join(alternatives, " or ");
}

} // namespace megabuild::spec
