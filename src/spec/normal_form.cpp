#include "spec/normal_form.hpp"

#include "base/yaml_writer.hpp"
#include "jinja/parser.hpp"

#include <set>

namespace megabuild::spec {
namespace {

using jinja::ast::Expression;
using yaml::Node;

/// A condition that is no `and`, and whether it holds.
using Fact = std::pair<std::string, bool>;
using Facts = std::set<Fact>;

/// An expression's tree as text, which has no trace of its spaces, quotes and brackets.
std::string spelled(const Expression& expression) {
    if (expression.kind == Expression::Kind::constant) return expression.constant.repr();
    Strings operands;
    for (const auto& operand : expression.operands) operands.push_back(spelled(operand));
    return std::to_string(static_cast<int>(expression.kind)) + expression.name + "(" +
           join(operands, ",") + ")";
}

Fact opposite(const Fact& fact) {
    return {fact.first, !fact.second};
}

Fact fact_of(Expression condition) {
    static const std::map<std::string, std::string> denials{
        {"!=", "=="}, {"not in", "in"}, {">=", "<"}, {"<=", ">"}};
    if (condition.kind == Expression::Kind::negation)
        return opposite(fact_of(condition.operands[0]));
    if (condition.kind == Expression::Kind::comparison && condition.operands.size() == 2)
        if (std::string& relation = condition.operands[1].name; denials.contains(relation)) {
            relation = denials.at(relation);
            return {spelled(condition), false};
        }
    return {spelled(condition), true};
}

/// All the conditions above an item.
struct Guard {
    Facts facts;
    /// For each `and` that fails, its parts.
    std::set<Facts> not_all;

    void add(const Expression& condition, bool holds) {
        if (condition.kind == Expression::Kind::negation) return add(condition.operands[0], !holds);
        if (condition.kind != Expression::Kind::both) {
            facts.insert(holds ? fact_of(condition) : opposite(fact_of(condition)));
            return;
        }
        Guard parts;
        for (const auto& operand : condition.operands) (holds ? *this : parts).add(operand, true);
        for (const auto& failing : parts.not_all) parts.facts.emplace(text_of(failing), false);
        if (!holds) not_all.insert(parts.facts);
    }

    bool rules_out(const Guard& other) const {
        return std::ranges::any_of(
                   facts, [&](const Fact& fact) { return other.facts.contains(opposite(fact)); }) ||
               std::ranges::any_of(not_all, [&](const Facts& parts) {
                   return std::ranges::includes(other.facts, parts);
               });
    }

    static std::string text_of(const Facts& some) {
        std::string text;
        for (const auto& [condition, holds] : some) text += (holds ? "+" : "-") + condition;
        return text;
    }

    /// Empty if there is no condition.
    std::string text() const {
        std::string whole = text_of(facts);
        for (const auto& parts : not_all) whole += "-[" + text_of(parts) + "]";
        return whole;
    }
};

struct GuardedItem {
    Guard guard;
    Node value;
    /// How many earlier items can be there together with this one. A merge moves an item only past
    /// those that cannot.
    std::size_t rank = 0;
};

void add_guarded_items(const Node& item, const Guard& guard, std::vector<GuardedItem>& items) {
    if (!item["if"].is_scalar() || item.entries.size() != (item.find("else") ? 3U : 2U) ||
        !item.find("then")) {
        const auto may_meet = [&](const GuardedItem& earlier) {
            return !guard.rules_out(earlier.guard) && !earlier.guard.rules_out(guard);
        };
        const std::size_t rank =
            guard.text().empty() ? items.size()
                                 : static_cast<std::size_t>(std::ranges::count_if(items, may_meet));
        items.push_back({guard, normal_form(item), rank});
        return;
    }
    const Expression condition =
        jinja::parse_expression(item["if"].text, jinja::Dialect::recipe_yaml, item.position);
    for (const auto& [key, branch, _] : item.entries) {
        if (key == "if") continue;
        Guard inner = guard;
        inner.add(condition, key == "then");
        for (const auto& each : branch.items) add_guarded_items(each, inner, items);
        if (branch.is_scalar() || branch.is_map()) add_guarded_items(branch, inner, items);
    }
}

} // namespace

Node normal_form(Node node) {
    // The bot spells these words in one way.
    if (node.is_null()) return {};
    if (!node.quoted && (to_lower(node.text) == "true" || to_lower(node.text) == "false"))
        node.text = to_lower(node.text);
    node.quoted = false;
    for (auto& entry : node.entries) entry.value = normal_form(std::move(entry.value));

    std::vector<GuardedItem> items;
    for (const auto& item : node.items) add_guarded_items(item, {}, items);
    std::ranges::stable_sort(
        items, {}, [](const GuardedItem& item) { return std::pair(item.rank, item.guard.text()); });
    node.items.clear();
    for (auto& item : items) {
        if (const std::string guard = item.guard.text(); !guard.empty())
            item.value = yaml::map({{"if", yaml::plain(guard)}, {"then", item.value}});
        node.items.push_back(std::move(item.value));
    }
    return node;
}

} // namespace megabuild::spec
