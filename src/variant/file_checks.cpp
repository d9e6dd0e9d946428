#include "variant/file_checks.hpp"

#include "base/input_warning.hpp"
#include "jinja/builtins.hpp"
#include "jinja/selectors.hpp"
#include "variant/selector_names.hpp"

namespace megabuild::variant {
namespace {

/// Warns of a key that is none of `known`, but close to one.
void warn_of_misspelling(const yaml::Entry& entry, const Strings& known) {
    const auto meant = nearest(entry.key, known);
    if (!meant || has_item(known, entry.key)) return;
    warn_about(entry.position, "'" + entry.key + "' has no special meaning",
               suggest(entry.key, known));
}

void warn_of_idle_bounds(const yaml::Node& run_pins) {
    const Strings bounds{"min_pin", "max_pin"};
    for (const auto& package : run_pins.entries)
        for (const auto& bound : package.value.entries)
            if (!has_item(bounds, bound.key) && nearest(bound.key, bounds))
                warn_about(bound.position, "a pin has no bound '" + bound.key + "'",
                           suggest(bound.key, bounds));
}

} // namespace

void warn_of_unknown_names(const jinja::Expression& condition, const jinja::Scope& names) {
    // These are set for some feedstocks only, and are rightly false in the others.
    static const Strings optional_variables{"CF_CUDA_ENABLED", "DEFAULT_LINUX_VERSION"};
    // These exist, but do not follow the variant.
    static const Strings fixed_versions{"np", "py"};
    for (const auto& name : condition.names()) {
        const std::string advice =
            "only the platform is known here; use 'zip_keys', or 'skip' in the recipe";
        if (has_item(fixed_versions, name)) {
            warn_about(condition.position(),
                       "'" + name + "' is always " + names.find(name)->text() +
                           " in a variant file",
                       advice);
        } else if (!names.find(name) && !has_item(optional_variables, name) &&
                   !jinja::find_builtin(name, jinja::Dialect::selector)) {
            const Strings flags = split_words("aarch64 arm64 linux osx ppc64le unix win x86_64");
            warn_about(condition.position(),
                       "'" + name + "' has no value in a variant file, and counts as False",
                       nearest(name, flags) ? suggest(name, flags) : advice);
        }
    }
}

void warn_of_repeated_key(const yaml::Entry& earlier, const yaml::Entry& later) {
    warn_about(later.position,
               "the key '" + later.key + "' appears twice, and replaces the one on line " +
                   std::to_string(earlier.position.line),
               "merge the two");
}

void warn_of_idle_entry(const yaml::Entry& entry) {
    static const Strings special_keys =
        split_words("__migrator channel_sources channel_targets extend_keys migrator_ts "
                    "pin_run_as_build zip_keys");
    static const Strings migrator_keys = split_words(
        "additional_zip_keys migration_number operation ordering primary_key use_local");
    // A pinning has hundreds of keys, and measuring each against these would double its cost.
    const auto shares_an_end = [&](const std::string& key) {
        return entry.key.starts_with(key.substr(0, 3)) ||
               entry.key.ends_with(key.substr(key.size() - 3));
    };
    if (std::ranges::any_of(special_keys, shares_an_end)) warn_of_misspelling(entry, special_keys);

    if (entry.key == "__migrator") {
        for (const auto& setting : entry.value.entries) warn_of_misspelling(setting, migrator_keys);
    } else if (entry.key == "pin_run_as_build") {
        warn_of_idle_bounds(entry.value);
    } else if (has_item(migrator_keys, entry.key)) {
        warn_about(entry.position, "'" + entry.key + "' is taken for a variant key here",
                   "in a migration, indent it under '__migrator'");
    } else if (entry.value.is_map() && entry.key != "zip_keys") {
        warn_about(entry.position, "'" + entry.key + "' holds a mapping, which reaches no job",
                   "write one value on each line, after '- '");
    }
}

void warn_of_stray_values(const yaml::Entry& entry,
                          const std::map<int, std::string>& written_keys) {
    for (const auto& item : entry.value.items) {
        const auto next_key = written_keys.upper_bound(item.position.line);
        // An item from above its key came through a YAML alias, and is no stray.
        if (item.position.line < entry.position.line || next_key == written_keys.begin()) continue;
        const auto& [line, key] = *std::prev(next_key);
        if (line > entry.position.line && key != entry.key)
            warn_about(item.position,
                       "where a selector drops '" + key + "', this value goes to '" + entry.key +
                           "'",
                       "give it the selector of line " + std::to_string(line) + " too");
    }
}

void warn_of_absent_primary_key(const yaml::Node& migrator,
                                const std::map<int, std::string>& written_keys) {
    const yaml::Node& primary = migrator["primary_key"];
    if (!primary.is_scalar()) return;
    Strings keys;
    for (const auto& [_, key] : written_keys) keys.push_back(key);
    if (!has_item(keys, primary.text))
        warn_about(primary.position,
                   "this migration has no values for its primary_key '" + primary.text + "'",
                   suggest(primary.text, keys));
}

void warn_of_comment_selectors(const File& file) {
    const jinja::Scope flags = selector_names("linux-64", {});
    int number = 0;
    for (const auto& line : split_lines(file.text)) {
        ++number;
        const auto parts = trim(line).starts_with('#') ? std::nullopt : jinja::split_selector(line);
        if (!parts || line[parts->content.size()] != '#') continue;
        std::string words(parts->selector);
        std::ranges::replace_if(words, [](char letter) { return !is_word_letter(letter); }, ' ');
        if (std::ranges::any_of(split_words(words),
                                [&](const auto& word) { return flags.find(word).has_value(); }))
            warn_about({file.path, number},
                       "[" + std::string(parts->selector) +
                           "] is only a comment in this file, so the line always counts",
                       "write it with 'if:' and 'then:'");
    }
}

} // namespace megabuild::variant
