#include "lint/checks.hpp"

#include "jinja/builtins.hpp"
#include "jinja/selectors.hpp"
#include "recipe/v1/names.hpp"
#include "variant/selector_names.hpp"

namespace megabuild::lint {
namespace {

/// "3.11" for py311, and "3" for py3k.
std::optional<std::string> python_of_flag(const std::string& name) {
    if (name == "py2k" || name == "py3k") return name.substr(2, 1);
    const bool is_flag = name.size() > 3 && (name.starts_with("py2") || name.starts_with("py3"));
    if (!is_flag || !parse_integer(name.substr(2))) return std::nullopt;
    return name.substr(2, 1) + "." + name.substr(3);
}

/// Every key that some file defines on some platform, since a selector is meant for all of them.
jinja::Names keys_anywhere(const Subject& subject) {
    jinja::Names keys{"target_platform", "build_platform"};
    const auto add = [&](const std::string& text) {
        for (const auto& [key, _] : variant_keys_in({.lines = split_lines(text)})) keys.insert(key);
    };
    const plan::Inputs& inputs = subject.inputs;
    if (inputs.pinning) add(inputs.pinning->text);
    for (const auto& migration : inputs.migrations) add(migration.text);
    for (const char* name : {"conda_build_config.yaml", "variants.yaml"})
        if (inputs.recipe.files.contains(name)) add(inputs.recipe.files.at(name));
    return keys;
}

class SelectorCheck {
public:
    SelectorCheck(const Subject& subject, Findings& findings)
        : keys_(keys_anywhere(subject)), findings_(findings) {}

    /// Checks the `# [selector]` comments of a file that conda-build reads.
    void comments(const TextFile& file) {
        const jinja::Scope built_in = variant::selector_names("linux-64", {});
        jinja::Names known = keys_;
        for (const auto& name : split_words("py np pl lua luajit python numpy perl r_base"))
            known.insert(name);
        for (std::size_t index = 0; index < file.lines.size(); ++index) {
            const auto line = selected(file.lines[index]);
            if (!line) {
                check_dead_selector(file, index, built_in);
                continue;
            }
            check_python_number(line->selector, file.at(index));
            const std::size_t first = findings_.size();
            check(line->selector, jinja::Dialect::selector, file.at(index), built_in, known);
            for (std::size_t added = first;
                 added < findings_.size() && !has_text(file.lines[index], "#"); ++added)
                findings_[added].fix = "conda-build takes a list that ends a line for a selector: "
                                       "put each item on its own line";
        }
    }

    /// Checks the `if` and `skip` expressions of a `recipe.yaml`.
    void conditions(const TextFile& file) {
        const yaml::Node root =
            yaml::parse(join(file.lines, "\n"), file.path, yaml::Duplicates::last_wins);
        const recipe::Setting setting{.target_platform = "linux-64", .build_platform = "linux-64"};
        const jinja::Scope built_in =
            recipe::v1::built_in_names(setting, [](const auto&) { return nullptr; });
        jinja::Names known = keys_;
        for (const auto& entry : root["context"].entries) known.insert(entry.key);
        for (const auto& name : split_words("hash build_number")) known.insert(name);
        visit(root, false, built_in, known);
    }

    /// To rattler-build, `# [selector]` is only a comment.
    void dead_comments(const TextFile& file) {
        const jinja::Scope built_in = variant::selector_names("linux-64", {});
        const auto is_selector_name = [&](const auto& name) {
            return built_in.find(name) || keys_.contains(name) || name == "py" ||
                   python_of_flag(name);
        };
        for (std::size_t index = 0; index < file.lines.size(); ++index) {
            const auto line = selected(file.lines[index]);
            if (!line || !has_text(file.lines[index].substr(line->content.size()), "#")) continue;
            if (std::ranges::any_of(names_in(line->selector, jinja::Dialect::selector),
                                    is_selector_name))
                findings_.push_back(
                    {.code = "old-selector",
                     .position = file.at(index),
                     .message = "'# [" + std::string(line->selector) +
                                "]' is only a comment in this file, so the line always counts",
                     .fix = "write it with 'if:' and 'then:'"});
        }
    }

private:
    static std::optional<jinja::SelectorLine> selected(const std::string& line) {
        return trim(line).starts_with('#') ? std::nullopt : jinja::split_selector(line);
    }

    /// conda-build ignores a selector that has brackets inside it or after it.
    void check_dead_selector(const TextFile& file, std::size_t index,
                             const jinja::Scope& built_in) {
        const std::string& line = file.lines[index];
        const auto open = line.find("# ["), close = line.rfind(']');
        if (trim(line).starts_with('#') || open == std::string::npos ||
            close == std::string::npos || close < open)
            return;
        const auto names =
            names_in(line.substr(open + 3, close - open - 3), jinja::Dialect::selector);
        if (std::ranges::any_of(
                names, [&](const auto& name) { return name == "py" || built_in.find(name); }))
            findings_.push_back(
                {.code = "unknown-selector",
                 .position = file.at(index),
                 .message = "conda-build sees no selector here, so the line always counts",
                 .fix = "put no square brackets in the selector, and no brackets after it"});
    }

    void check_python_number(std::string_view selector, const Position& where) {
        const std::string text = replace_all(selector, " ", "");
        for (const std::string comparison : {"<", "<=", ">", ">=", "==", "!="})
            if (has_word(selector, "py") && has_text(text, "py" + comparison + "3."))
                findings_.push_back(
                    {.code = "old-selector",
                     .position = where,
                     .message =
                         "'py' is a whole number, such as 312, and is compared with a version",
                     .fix = "leave out the dot"});
    }

    static jinja::Names names_in(std::string_view text, jinja::Dialect dialect) {
        try {
            return jinja::Expression(text, dialect, {}).names();
        } catch (const InputError&) {
            return {}; // Rendering reports it, if it matters.
        }
    }

    void visit(const yaml::Node& node, bool is_condition, const jinja::Scope& built_in,
               const jinja::Names& known) {
        if (is_condition && node.is_scalar())
            check(node.text, jinja::Dialect::recipe_yaml, node.position, built_in, known);
        for (const auto& item : node.items) visit(item, is_condition, built_in, known);
        for (const auto& [key, value, _] : node.entries)
            visit(value, is_condition || key == "if" || key == "skip", built_in, known);
    }

    void check(std::string_view text, jinja::Dialect dialect, const Position& where,
               const jinja::Scope& built_in, const jinja::Names& known) {
        // Such a condition expects that a name may be missing.
        if (has_word(text, "defined") || has_word(text, "undefined") || has_word(text, "default"))
            return;
        for (const auto& name : names_in(text, dialect)) {
            if (known.contains(name) || built_in.find(name) || jinja::find_builtin(name, dialect))
                continue;
            if (const auto python = python_of_flag(name))
                findings_.push_back({.code = "old-selector",
                                     .position = where,
                                     .message = "'" + name + "' is an old-style selector",
                                     .fix = "write " + modern_form(*python, dialect)});
            else if (name != to_upper(name) ||
                     dialect != jinja::Dialect::selector) // Capitals mean an environment variable.
                findings_.push_back(
                    {.code = "unknown-selector",
                     .position = where,
                     .message = "no platform, variant key or function is named '" + name + "'",
                     .fix = advice_for(name, dialect, known)});
        }
    }

    static std::string modern_form(const std::string& python, jinja::Dialect dialect) {
        if (dialect != jinja::Dialect::selector) return "match(python, \"" + python + ".*\")";
        if (python.size() == 1) return python == "2" ? "py<30" : "py>=30";
        return "py==" + replace_all(python, ".", "");
    }

    static std::string advice_for(const std::string& name, jinja::Dialect dialect,
                                  const jinja::Names& known) {
        if (name == "py") return "compare versions as in match(python, \">=3.12\")";
        const std::map<std::string, std::string> synonyms{{"windows", "win"},
                                                          {"macos", "osx"},
                                                          {"mac", "osx"},
                                                          {"darwin", "osx"},
                                                          {"amd64", "x86_64"}};
        Strings names =
            split_words("linux osx win unix aarch64 arm64 ppc64le x86_64 linux64 win64 windows");
        names.insert(names.end(), known.begin(), known.end());
        const std::string meant =
            synonyms.contains(name) ? name : nearest(name, names).value_or("");
        if (!meant.empty())
            return "did you mean '" + (synonyms.contains(meant) ? synonyms.at(meant) : meant) +
                   "'?";
        return dialect == jinja::Dialect::selector
                   ? "define it in conda_build_config.yaml; selectors do not see {% set %}, and "
                     "take it for false"
                   : "define it under 'context' or as a variant key";
    }

    jinja::Names keys_;
    Findings& findings_;
};

} // namespace

void check_selectors(const Subject& subject, Findings& findings) {
    SelectorCheck check(subject, findings);
    if (subject.inputs.format == recipe::Format::meta_yaml) {
        check.comments(subject.recipe);
    } else {
        const std::size_t first = findings.size();
        check.conditions(subject.recipe);
        for (std::size_t index = first; index < findings.size(); ++index)
            findings[index].position = subject.locate(findings[index].position);
        check.dead_comments(subject.written);
    }
    for (const TextFile& config : subject.configs) {
        if (config.path.ends_with("conda_build_config.yaml"))
            check.comments(config);
        else
            check.dead_comments(config);
    }
}

} // namespace megabuild::lint
