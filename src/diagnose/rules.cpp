#include "diagnose/rules.hpp"

#include "base/embedded.hpp"
#include "base/yaml.hpp"

namespace megabuild::diagnose {
namespace {

const Strings role_names{"cause", "error", "vague", "echo", "success", "noise"};
const Strings rule_keys{"kind",    "role",  "match",        "unless",          "with",  "after",
                        "details", "until", "quote_before", "even_on_success", "cause", "fix"};

const std::string& text_of(const yaml::Node& node, const std::string& key) {
    if (!node.is_scalar())
        throw InputError(node.position, "'" + key + "' must be text", "put it in single quotes");
    return node.text;
}

std::size_t choice_of(const yaml::Node& rule, const std::string& key, const Strings& choices) {
    if (!rule.find(key)) return 0;
    const std::string& word = text_of(rule[key], key);
    if (!has_item(choices, word))
        throw InputError(rule[key].position, "'" + key + "' cannot be '" + word + "'",
                         suggest(word, choices));
    return static_cast<std::size_t>(std::ranges::find(choices, word) - choices.begin());
}

void check_keys(const yaml::Node& rule) {
    if (!rule.is_map())
        throw InputError(rule.position, "a rule must be a map",
                         "give it kind, match, cause and fix");
    for (const auto& entry : rule.entries)
        if (!has_item(rule_keys, entry.key))
            throw InputError(entry.position, "unknown key '" + entry.key + "'",
                             suggest(entry.key, rule_keys));
    if (rule["match"].is_null())
        throw InputError(rule.position, "this rule has no 'match'",
                         "add a regular expression for the failing line");
}

jinja::Scope scope_of(const Captures& captures) {
    jinja::Scope scope;
    for (const auto& [name, values] : captures) {
        scope.set(name, values.front());
        scope.set("every_" + name, join(values, ", "));
    }
    return scope;
}

class RuleReader {
public:
    void read(const std::string& text, const std::string& file) {
        const yaml::Node root = yaml::parse(text, file);
        if (!root.is_sequence() && !root.is_null())
            throw InputError(root.position, "this file must be a list of rules",
                             "start each with '- kind: NAME'");
        for (const auto& node : root.items) add(node);
    }

    RuleBook book;

private:
    void add(const yaml::Node& node) {
        check_keys(node);
        Rule rule{.kind = node.find("kind") ? text_of(node["kind"], "kind") : "unknown",
                  .role = static_cast<Role>(choice_of(node, "role", role_names)),
                  .quote_before = choice_of(node, "quote_before", {"false", "true"}) == 1,
                  .even_on_success = choice_of(node, "even_on_success", {"false", "true"}) == 1};
        rule.match = patterns(node, "match", rule.role != Role::noise);
        rule.unless = patterns(node, "unless", false);
        if (rule.role == Role::noise) return book.noise.push_back(std::move(rule));
        rule.with = patterns(node, "with", true);
        rule.until = patterns(node, "until", true);
        rule.after = patterns(node, "after", false);
        rule.details = patterns(node, "details", false);
        if (rule.role != Role::success) add_wording(rule, node);
        book.rules.push_back(std::move(rule));
    }

    Patterns patterns(const yaml::Node& rule, const std::string& key, bool is_sifted) {
        Patterns places;
        if (!rule.find(key)) return places;
        for (const auto& node :
             rule[key].is_sequence() ? rule[key].items : std::vector{rule[key]}) {
            places.push_back(book.patterns.size());
            book.patterns.emplace_back(text_of(node, key), node.position);
            if (is_sifted) book.sifted.push_back(places.back());
        }
        return places;
    }

    /// A rule with no `cause` or `fix` takes it from the first rule of the same kind.
    void add_wording(Rule& rule, const yaml::Node& node) {
        if (const auto first = std::ranges::find(book.rules, rule.kind, &Rule::kind);
            first != book.rules.end()) {
            rule.cause = first->cause;
            rule.fix = first->fix;
            rule.details.insert(rule.details.end(), first->details.begin(), first->details.end());
        }
        for (auto [key, text] : {std::pair{"cause", &rule.cause}, std::pair{"fix", &rule.fix}}) {
            if (node.find(key)) {
                text->emplace(text_of(node[key], key), jinja::Syntax{}, node[key].position);
                check_names(**text, rule);
            }
            if (!*text)
                throw InputError(node.position, std::string("this rule has no '") + key + "'",
                                 "add it, or name a kind that has one");
        }
    }

    void check_names(const jinja::Template& text, const Rule& rule) const {
        Captures samples{{"elapsed", {"1"}}};
        for (const auto* places : {&rule.match, &rule.with, &rule.after, &rule.details})
            for (const std::size_t place : *places)
                for (const auto& name : book.patterns[place].group_names()) samples[name] = {"1"};
        text.render(scope_of(samples));
    }
};

} // namespace

RuleBook read_rules(const Path& feedstock) {
    RuleReader reader;
    for (const auto& [path, text] : embedded_files())
        if (path.starts_with("rules/")) reader.read(std::string(text), std::string(path));
    auto& rules = reader.book.rules;
    std::ranges::stable_sort(rules, {}, &Rule::role);
    const auto built_in = std::ssize(rules);
    if (const Path own = feedstock / rules_file_name; std::filesystem::exists(own))
        reader.read(read_text(own), own.string());
    std::rotate(rules.begin(), rules.begin() + built_in, rules.end());
    return std::move(reader.book);
}

std::string filled_in(const jinja::Template& text, const Captures& captures) {
    jinja::Scope scope = scope_of(captures);
    scope.resolve_with([](const std::string&) { return jinja::Value(""); });
    return join(split_words(text.render(scope)), " ");
}

} // namespace megabuild::diagnose
