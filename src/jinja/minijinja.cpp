#include "jinja/minijinja.hpp"

#include <map>

namespace megabuild::jinja {
namespace {

using Operation = ast::Expression;

/// The arguments that a filter takes after its input.
struct Signature {
    std::size_t most_by_position = 0;
    Strings by_name;
};

const std::map<std::string, Signature> minijinja_filters{
    {"abs", {}},
    {"bool", {}},
    {"default", {2, {"boolean"}}},
    {"first", {}},
    {"int", {}},
    {"join", {1}},
    {"last", {}},
    {"length", {}},
    {"list", {}},
    {"lower", {}},
    {"max", {}},
    {"min", {}},
    {"replace", {2}},
    {"reverse", {}},
    {"sort", {0, {"attribute", "case_sensitive", "reverse"}}},
    {"split", {2}},
    {"trim", {1}},
    {"unique", {0, {"attribute", "case_sensitive"}}},
    {"upper", {}},
    {"version_to_buildstring", {}},
};

/// The tests that rattler-build has, except `safe` and `escaped`, which are about HTML.
const Strings minijinja_tests =
    split_words("boolean defined endingwith eq even false float ge gt in int integer le lt "
                "ne none number odd sequence startingwith string true undefined");

std::optional<Error> filter_refusal(const Operation& filter) {
    const auto signature = minijinja_filters.find(filter.name);
    if (signature == minijinja_filters.end()) {
        Strings known;
        for (const auto& [name, _] : minijinja_filters) known.push_back(name);
        return Error("rattler-build has no filter '" + filter.name + "'",
                     filter.name == "string" ? "write VALUE ~ ''" : suggest(filter.name, known));
    }
    const auto& [most_by_position, by_name] = signature->second;
    std::size_t by_position = 0;
    for (auto given = filter.operands.begin() + 1; given != filter.operands.end(); ++given) {
        if (given->kind == Operation::Kind::keyword && !has_item(by_name, given->name))
            return Error("in rattler-build, '" + filter.name + "' has no argument named '" +
                             given->name + "'",
                         suggest(given->name, by_name));
        if (given->kind != Operation::Kind::keyword && given->kind != Operation::Kind::spread)
            ++by_position;
    }
    if (by_position <= most_by_position) return std::nullopt;
    return Error("in rattler-build, '" + filter.name + "' takes " +
                 (most_by_position == 0 ? "no argument"
                                        : "at most " + counted(most_by_position, "argument")) +
                 " by position");
}

std::optional<Error> method_refusal(const Operation& method) {
    // These are the only objects, and their methods are checked when they are called.
    const Operation& owner = method.operands[0];
    if (owner.kind == Operation::Kind::name && has_item(Strings{"env", "git", "loop"}, owner.name))
        return std::nullopt;
    const std::map<std::string, std::string> equivalents{{"endswith", "is endingwith(...)"},
                                                         {"join", "| join(...)"},
                                                         {"lower", "| lower"},
                                                         {"replace", "| replace(...)"},
                                                         {"split", "| split(...)"},
                                                         {"startswith", "is startingwith(...)"},
                                                         {"strip", "| trim"},
                                                         {"upper", "| upper"}};
    return Error("rattler-build has no Python methods, such as ." + method.name + "()",
                 equivalents.contains(method.name) ? "write VALUE " + equivalents.at(method.name)
                                                   : "use a filter");
}

} // namespace

std::optional<Error> minijinja_refusal(const ast::Expression& node) {
    if (node.kind == Operation::Kind::filter) return filter_refusal(node);
    if (node.kind == Operation::Kind::test && !has_item(minijinja_tests, node.name))
        return Error("a recipe.yaml has no test '" + node.name + "'",
                     suggest(node.name, minijinja_tests));
    if (node.kind == Operation::Kind::call && node.operands[0].kind == Operation::Kind::attribute)
        return method_refusal(node.operands[0]);
    return std::nullopt;
}

} // namespace megabuild::jinja
