#include "diagnose/rules.hpp"

#include "base/embedded.hpp"
#include "base/yaml.hpp"
#include "jinja/template.hpp"

#include <span>

namespace megabuild::diagnose {
namespace {

const Strings role_names = split_words("cause error exit vague hint echo progress success noise");
const Strings within_names = split_words("log exception message last-output last-lines");
const Strings rule_keys = split_words("kind role within match unless with without after details "
                                      "until quote_before even_on_success even_if_caught fallback "
                                      "cause fix");
const Strings explanation_keys =
    split_words("kind match also unless with without after details known cause fix");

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

bool flag_of(const yaml::Node& rule, const std::string& key) {
    return choice_of(rule, key, {"false", "true"}) == 1;
}

jinja::Template template_of(const Wording& wording) {
    return {wording.text, jinja::Syntax{}, wording.position};
}

void check_keys(const yaml::Node& rule, const Strings& keys) {
    if (!rule.is_map())
        throw InputError(rule.position, "a rule must be a map",
                         "give it kind, match, cause and fix");
    for (const auto& entry : rule.entries)
        if (!has_item(keys, entry.key))
            throw InputError(entry.position, "unknown key '" + entry.key + "'",
                             suggest(entry.key, keys));
    if (rule["match"].is_null())
        throw InputError(rule.position, "this rule has no 'match'",
                         "add a regular expression for the failing line");
}

jinja::Scope scope_of(const Captures& captures, Tables& tables) {
    jinja::Scope scope;
    scope.define("look_up", [&tables](const jinja::Arguments& arguments) {
        return jinja::Value(tables.look_up(arguments.required(0, "table").text(),
                                           arguments.required(1, "name").text()));
    });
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
    /// Whether patterns and wordings are parsed as they are read.
    bool is_checking = false;
    /// For explanations: their terms, and the rules whose wordings they take.
    const yaml::Node* terms = nullptr;
    const RuleBook* explained = nullptr;

private:
    void add(const yaml::Node& node) {
        check_keys(node, explained ? explanation_keys : rule_keys);
        Rule rule{.kind = node.find("kind") ? text_of(node["kind"], "kind") : unknown_kind,
                  .role = static_cast<Role>(choice_of(node, "role", role_names)),
                  .within = static_cast<Within>(choice_of(node, "within", within_names)),
                  .quote_before = flag_of(node, "quote_before"),
                  .even_on_success = flag_of(node, "even_on_success"),
                  .even_if_caught = flag_of(node, "even_if_caught"),
                  .is_fallback = flag_of(node, "fallback")};
        for (const auto& entry : node["known"].entries) rule.known[entry.key] = entry.value.text;
        rule.match =
            patterns(node, "match", rule.role != Role::noise && rule.within == Within::log);
        rule.unless = patterns(node, "unless", false);
        rule.also = patterns(node, "also", false);
        rule.with = patterns(node, "with", false);
        rule.without = patterns(node, "without", false);
        // One with no plain text would make every line a candidate.
        for (const Patterns* company : {&rule.with, &rule.without})
            std::ranges::copy_if(*company, back_inserter(book.sifted), [&](std::size_t place) {
                return !book.patterns[place].required_words().empty();
            });
        rule.after = patterns(node, "after", false);
        if (rule.role == Role::noise) return add_noise(std::move(rule));
        rule.until = patterns(node, "until", true);
        rule.details = patterns(node, "details", false);
        if (rule.role <= Role::echo) add_wording(rule, node);
        book.rules.push_back(std::move(rule));
    }

    /// Every claimed line is tried for noise, so one search does for all of a rule's patterns.
    void add_noise(Rule rule) {
        Strings alternatives;
        for (const std::size_t place : rule.match)
            alternatives.push_back("(?:" + book.patterns[place].text() + ")");
        if (!is_checking) {
            rule.match = {book.patterns.size()};
            book.patterns.emplace_back(join(alternatives, "|"));
        }
        book.noise.push_back(std::move(rule));
    }

    Patterns patterns(const yaml::Node& rule, const std::string& key, bool is_sifted) {
        Patterns places;
        if (!rule.find(key)) return places;
        const yaml::Node& value = rule[key];
        for (const auto& node :
             value.is_sequence() ? std::span(value.items) : std::span(&value, 1)) {
            places.push_back(book.patterns.size());
            book.patterns.emplace_back(with_terms(text_of(node, key)));
            if (is_checking) book.patterns.back().check(node.position);
            if (is_sifted) book.sifted.push_back(places.back());
        }
        return places;
    }

    std::string with_terms(std::string pattern) const {
        if (terms && has_text(pattern, "%"))
            for (const auto& term : terms->entries)
                pattern = replace_all(pattern, "%" + term.key + "%", term.value.text);
        return pattern;
    }

    /// A rule with no `cause` or `fix` takes it from the first rule of the same kind.
    void add_wording(Rule& rule, const yaml::Node& node) {
        const auto& earlier = explained ? explained->first_of_kind : book.first_of_kind;
        if (const auto first = earlier.find(rule.kind); first != earlier.end()) {
            rule.cause = first->second.cause;
            rule.fix = first->second.fix;
            if (!explained) std::ranges::copy(first->second.details, back_inserter(rule.details));
        }
        for (auto [key, text] : {std::pair{"cause", &rule.cause}, std::pair{"fix", &rule.fix}}) {
            if (node.find(key)) {
                *text = Wording{text_of(node[key], key), node[key].position};
                if (is_checking) check_names(template_of(**text), rule);
            }
            if (!*text)
                throw InputError(node.position, std::string("this rule has no '") + key + "'",
                                 "add it, or name a kind that has one");
        }
        book.first_of_kind.try_emplace(rule.kind, KindDefaults{rule.cause, rule.fix, rule.details});
    }

    void check_names(const jinja::Template& text, const Rule& rule) const {
        Captures samples{{"elapsed", {"1"}}};
        for (const auto* places : {&rule.match, &rule.with, &rule.after, &rule.details})
            for (const std::size_t place : *places)
                for (const auto& name : book.patterns[place].group_names()) samples[name] = {"1"};
        Tables tables;
        text.render(scope_of(samples, tables));
    }
};

} // namespace

RuleBook read_rules(const Path& feedstock) {
    RuleReader reader;
    for (const auto& [path, text] : embedded_files())
        if (path.starts_with("rules/") && std::ranges::count(path, '/') == 1)
            reader.read(std::string(text), std::string(path));
    auto& rules = reader.book.rules;
    // Fallbacks come last, in the order in which they are written.
    std::ranges::stable_sort(
        rules, {}, [](const Rule& rule) { return rule.is_fallback ? Role::noise : rule.role; });
    reader.is_checking = true;
    const auto built_in = std::ssize(rules);
    if (const Path own = feedstock / rules_file_name; std::filesystem::exists(own))
        reader.read(read_text(own), own.string());
    for (Rule& rule : std::span(rules).subspan(static_cast<std::size_t>(built_in)))
        rule.is_feedstock_s = true;
    std::rotate(rules.begin(), rules.begin() + built_in, rules.end());
    return std::move(reader.book);
}

RuleBook read_explanations(const std::string& name, const yaml::Node& terms, const RuleBook& book) {
    const std::string path = "rules/explain/" + name + ".yaml";
    RuleReader reader;
    reader.terms = &terms;
    reader.explained = &book;
    reader.read(std::string(embedded_files().at(path)), path);
    return std::move(reader.book);
}

std::string filled_in(const Wording& wording, const Captures& captures, Tables& tables) {
    jinja::Scope scope = scope_of(captures, tables);
    scope.resolve_with([](const std::string&) { return jinja::Value(""); });
    return join(split_words(template_of(wording).render(scope)), " ");
}

} // namespace megabuild::diagnose
