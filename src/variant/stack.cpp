#include "variant/stack.hpp"

#include "base/input_warning.hpp"
#include "variant/migration.hpp"
#include "variant/selector_names.hpp"

namespace megabuild::variant {
namespace {

const Position built_in{"conda-build's defaults"};
const Strings always_extending{"extend_keys", "ignore_build_only_deps", "ignore_version"};

/// conda-build takes its Python and NumPy from the interpreter that runs it. These are fixed, so
/// results are too.
Config defaults(const std::string& platform) {
    const bool is_windows = platform.starts_with("win-"), is_macos = platform.starts_with("osx-");
    const Choice values{
        {"c_compiler", is_windows ? "vs2022"
                       : is_macos ? "clang"
                                  : "gcc"},
        {"cpu_optimization_target", "nocona"},
        {"cran_mirror", "https://cran.r-project.org"},
        {"cxx_compiler", is_windows ? "vs2022"
                         : is_macos ? "clangxx"
                                    : "gxx"},
        {"fortran_compiler", "gfortran"},
        {"lua", "5"},
        {"numpy", "1.26"},
        {"perl", "5.26.2"},
        {"python", "3.12"},
        {"r_base", "3.5"},
    };
    Config config;
    for (const auto& [key, text] : values) config.values.own[key] = {{text, built_in}};
    for (const char* package : {"python", "r-base"})
        config.pin_run_as_build[package] = {{"min_pin", "x.x"}, {"max_pin", "x.x"}};
    config.extended["ignore_build_only_deps"] = {{"python", built_in}, {"numpy", built_in}};
    return config;
}

std::string group_text(const ZipGroup& group) {
    return "the zip group [" + join(group.keys, ", ") + "]";
}

/// A configuration as files are laid over it, and the record of what each did.
class Builder {
public:
    Builder(Config start, History* history) : config(std::move(start)), history_(history) {
        for (const auto& [key, values] : config.values.own)
            record(key, "set", values.front().origin, values);
        if (history && config.values.shared)
            for (const auto& [key, list] : *config.values.shared)
                record(key, "set", list.position, list.values);
    }

    Config config;

    void extend_keys_of(const Layer& layer) {
        const auto found = layer.lists.find("extend_keys");
        if (found != layer.lists.end())
            for (const auto& value : found->second.values) extending_.insert(value.text);
    }

    void overlay(Layer layer) {
        for (const auto& group : layer.zip_groups) add_group(group);
        for (const auto& [package, pins] : layer.pin_run_as_build)
            config.pin_run_as_build[package] = pins;
        Keys unchanged;
        for (const auto& group : config.zip_groups)
            if (!replaces_in_group(layer, group))
                unchanged.insert(group.keys.begin(), group.keys.end());

        for (auto& [key, list] : layer.lists) {
            if (extending_.contains(key)) {
                extend(key, list);
            } else if (!unchanged.contains(key)) {
                Values& values = config.values.own[key];
                record(key, values.empty() ? "set" : "replaced", list.position, list.values);
                values = std::move(list.values);
            }
        }
    }

    void apply_migration(const Layer& migration) {
        const auto before = history_ ? config.values.own : decltype(config.values.own){};
        migrate(config, migration);
        for (const auto& [key, values] : history_ ? config.values.own : before) {
            if (before.contains(key) && texts(before.at(key)) == texts(values)) continue;
            const auto list = migration.lists.find(key);
            record(key, "migrated",
                   list == migration.lists.end() ? migration.migrator.position
                                                 : list->second.position,
                   values);
        }
    }

private:
    void record(const std::string& key, const char* action, const Position& where,
                const Values& values) {
        if (history_) (*history_)[key].push_back({action, where, values});
    }

    void add_group(const ZipGroup& group) {
        const auto is_same = [&](const ZipGroup& other) {
            return std::ranges::is_permutation(other.keys, group.keys);
        };
        if (std::ranges::none_of(config.zip_groups, is_same)) config.zip_groups.push_back(group);
    }

    void extend(const std::string& key, const WrittenList& list) {
        Values& values = config.extended[key];
        for (const auto& value : list.values)
            if (!has_item(texts(values), value.text)) values.push_back(value);
        record(key, "extended", list.position, values);
    }

    /// Whether the file's lists for this group count. They do not if it gives only some of the
    /// group's keys, with fewer values than before: conda-smithy then keeps the earlier lists.
    bool replaces_in_group(const Layer& layer, const ZipGroup& group) const {
        Strings given, missing;
        for (const auto& key : group.keys)
            (layer.lists.contains(key) ? given : missing).push_back(key);
        if (given.empty()) return true;

        const auto length = layer.lists.at(given.front()).values.size();
        const auto differs = [&](const std::string& key) {
            return layer.lists.at(key).values.size() != length;
        };
        const auto uneven = std::ranges::find_if(given, differs);
        if (missing.empty() && uneven != given.end())
            throw InputError(layer.lists.at(*uneven).position,
                             "'" + *uneven + "' has " +
                                 counted(layer.lists.at(*uneven).values.size(), "value") +
                                 " and '" + given.front() + "' has " + std::to_string(length) +
                                 ", in " + group_text(group),
                             "give each key of the group the same number of values");
        const auto fits = [&](const std::string& key) {
            return !config.has(key) || config.values.at(key).size() == length;
        };
        if (uneven == given.end() && std::ranges::all_of(missing, fits)) return true;

        for (const auto& key : given)
            for (const auto& value : layer.lists.at(key).values)
                if (!config.has(key) || !has_item(texts(config.values.at(key)), value.text))
                    throw InputError(value.origin,
                                     "'" + key + "' gets the new value '" + value.text +
                                         "' without the rest of " + group_text(group),
                                     "give as many values here for " + join(missing, ", "));
        for (const auto& key : given)
            if (const Values& wanted = layer.lists.at(key).values;
                !std::ranges::all_of(config.values.at(key), [&](const Value& value) {
                    return has_item(texts(wanted), value.text);
                }))
                warn_about(layer.lists.at(key).position,
                           "this list has no effect, as '" + key + "' is in " + group_text(group),
                           "give every key of the group here, or use 'skip' in the recipe");
        return false;
    }

    History* history_;
    Keys extending_{always_extending.begin(), always_extending.end()};
};

/// The first group of unequal lengths, blamed on a key of `cause` if it has one there.
std::optional<InputError> uneven_group(const Config& config, const Layer& cause) {
    for (const auto& group : config.zip_groups) {
        const auto changed = std::ranges::find_if(
            group.keys, [&](const auto& key) { return cause.lists.contains(key); });
        const std::string& first = changed == group.keys.end() ? group.keys.front() : *changed;
        if (!config.has(first)) continue;
        const auto length = config.values.at(first).size();
        for (const auto& key : group.keys) {
            if (!config.has(key) || config.values.at(key).size() == length) continue;
            return InputError(
                changed == group.keys.end() ? group.origin : cause.lists.at(first).position,
                "'" + first + "' is left with " + counted(length, "value") + " and '" + key +
                    "' with " + std::to_string(config.values.at(key).size()) + ", in " +
                    group_text(group),
                "give each key of the group the same number of values");
        }
    }
    return std::nullopt;
}

void check_group_members(const Config& config) {
    std::map<std::string, const ZipGroup*> groups_by_key;
    for (const auto& group : config.zip_groups) {
        for (const auto& key : group.keys) {
            if (!config.has(key)) {
                const Strings known = config.values.keys_starting_with("");
                throw InputError(
                    group.origin, "'" + key + "' has no values, but is in " + group_text(group),
                    nearest(key, known) ? suggest(key, known) : "give it values, or take it out");
            }
            const auto [first, is_new] = groups_by_key.emplace(key, &group);
            if (!is_new)
                throw InputError(group.origin,
                                 "'" + key + "' is in " + group_text(group) + " and in " +
                                     group_text(*first->second) + " of " +
                                     first->second->origin.text(),
                                 "a key can be in one group only");
        }
    }
}

void refuse_flat_zip_keys(const Layer& layer) {
    for (const auto& group : layer.zip_groups)
        if (group.is_flat) throw flat_list_error(group);
}

/// A text that mentions every key which something other than the pinning may change. All platforms
/// can share one copy of the other keys.
std::string text_beside_pinning(const Sources& sources) {
    Strings parts = defaults("").values.keys_starting_with("");
    parts.push_back("target_platform " + join(always_extending, " "));
    for (const auto& file : {sources.conda_build_config, sources.variants})
        if (file) parts.push_back(file->text);
    for (const auto& file : sources.migrations) parts.push_back(file.text);
    return join(parts, "\n");
}

std::shared_ptr<const ConfigFile> parse(const std::optional<File>& file,
                                        ConfigFile::Syntax syntax) {
    return file ? std::make_shared<const ConfigFile>(*file, syntax) : nullptr;
}

} // namespace

Stack::Stack(const Sources& sources)
    : conda_build_config_(parse(sources.conda_build_config, ConfigFile::Syntax::selectors)),
      variants_(parse(sources.variants, ConfigFile::Syntax::conditions)),
      takes_flat_zip_keys_(sources.takes_flat_zip_keys) {
    for (const auto& file : sources.migrations)
        migrations_.push_back(parse(file, ConfigFile::Syntax::selectors));
    std::ranges::sort(migrations_, {}, &ConfigFile::path);
    if (!sources.pinning) return;

    const auto pinning =
        std::make_shared<ConfigFile>(*sources.pinning, ConfigFile::Syntax::selectors);
    shared_ = std::make_shared<const WrittenLists>(
        pinning->take_independent_lists(text_beside_pinning(sources)));
    pinning_ = pinning;
}

Config Stack::on(const std::string& platform, const Environment& environment,
                 History* history) const {
    jinja::Scope names = selector_names(platform, environment);
    names.set("py", 312);
    names.set("py3k", true);
    names.set("np", 126);
    // rattler-build knows these in variants.yaml. conda-smithy does not, and its view decides a
    // pinned feedstock's jobs.
    if (!pinning_) {
        names.set("target_platform", platform);
        names.set("true", true);
    }

    Config start = pinning_ ? defaults(platform) : Config{};
    start.values.own["target_platform"] = {{platform, {"the platform"}}};
    start.values.shared = shared_;
    Builder builder(std::move(start), history);

    std::vector<Layer> layers;
    for (const auto& file : {pinning_, conda_build_config_, variants_})
        if (file) builder.extend_keys_of(layers.emplace_back(file->on(names)));
    for (auto& layer : layers) {
        if (!takes_flat_zip_keys_) refuse_flat_zip_keys(layer);
        builder.overlay(std::move(layer));
    }

    std::multimap<double, Layer> migrations;
    for (const auto& file : migrations_) {
        Layer migration = file->on(names);
        refuse_flat_zip_keys(migration);
        const double timestamp = timestamp_of(migration);
        migrations.emplace(timestamp, std::move(migration));
    }
    auto first_fault = uneven_group(builder.config, {});
    for (const auto& [_, migration] : migrations) {
        builder.apply_migration(migration);
        if (auto fault = uneven_group(builder.config, migration); !fault || !first_fault)
            first_fault = std::move(fault);
    }
    if (first_fault) throw InputError(*first_fault);
    check_group_members(builder.config);
    return std::move(builder.config);
}

} // namespace megabuild::variant
