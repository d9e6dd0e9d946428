#include "recipe/v1/draft.hpp"

#include "base/hash.hpp"
#include "base/input_warning.hpp"
#include "recipe/file_name.hpp"
#include "recipe/order.hpp"
#include "recipe/v1/names.hpp"

#include <nlohmann/json.hpp>

namespace megabuild::recipe::v1 {
namespace {

using variant::Choice;
using variant::Keys;
using variant::restricted;

/// The pins on siblings that must be built before the draft. A constraint counts only if it is
/// exact, since a range needs no more of the sibling than its version.
std::vector<Pin> subpackage_pins(const Draft& draft) {
    const Output& output = draft.output;
    std::vector<Pin> pins;
    for (const Strings* list :
         {&output.build_requirements, &output.host_requirements, &output.run_requirements,
          &output.run_constraints, &draft.run_exports})
        for (const auto& requirement : *list)
            if (auto pin = Pin::decode(requirement);
                pin && pin->is_subpackage && pin->name != output.name &&
                (pin->exact || list != &output.run_constraints))
                pins.push_back(std::move(*pin));
    return pins;
}

/// The drafts of one package name, and then its finished builds.
struct Package {
    std::string name;
    std::vector<Draft> drafts;
    /// What must be built first, by name.
    Keys needs;
    std::vector<Rendered> builds;
    /// The keys that every build has a value for.
    Keys common_keys;
    /// Builds by their values of some common keys, so that pinning stays linear in their number.
    std::map<Keys, std::map<Choice, std::vector<const Rendered*>>> indexes;
};

std::vector<Package> group_by_name(std::vector<Draft> drafts) {
    std::ranges::stable_sort(drafts, [](const Draft& left, const Draft& right) {
        return std::tie(left.output.position.line, left.output.variant) <
               std::tie(right.output.position.line, right.output.variant);
    });
    std::vector<Package> packages;
    std::map<std::string, std::size_t> places;
    for (auto& draft : drafts) {
        const auto [place, is_new] = places.try_emplace(draft.output.name, packages.size());
        if (is_new) packages.push_back({draft.output.name});
        Package* package = &packages[place->second];
        for (const auto& pin : subpackage_pins(draft)) package->needs.insert(pin.name);
        for (const Strings* list :
             {&draft.output.build_requirements, &draft.output.host_requirements})
            for (const auto& requirement : *list) package->needs.insert(package_name(requirement));
        package->needs.erase(package->name);
        package->drafts.push_back(std::move(draft));
    }
    return packages;
}

/// Returns the new place of each, by name.
std::map<std::string, std::size_t> sort_by_needs(std::vector<Package>& packages,
                                                 const std::string& platform) {
    Graph graph;
    for (const auto& package : packages)
        graph.push_back({package.name, package.drafts.front().output.position, package.needs});
    auto places = places_of(order_by_needs(
        graph, platform,
        "remove one of these requirements, or make it a run requirement without pin_subpackage"));
    std::vector<Package> sorted(packages.size());
    for (auto& package : packages) {
        const std::size_t place = places.at(package.name);
        sorted[place] = std::move(package);
    }
    packages = std::move(sorted);
    return places;
}

/// The keys that a staging output reads, and no package reads itself.
Keys staging_only_keys(const std::vector<Draft>& drafts) {
    Keys keys;
    for (const auto& draft : drafts)
        if (draft.staging)
            for (const auto& [key, _] : draft.staging->variant) keys.insert(key);
    for (const auto& draft : drafts)
        for (const auto& [key, _] : draft.output.variant) keys.erase(key);
    return keys;
}

/// Since rattler-build 0.64, a package uses every key of the staging output that it inherits.
std::vector<Draft> with_staging_keys(std::vector<Draft> drafts) {
    for (auto& draft : drafts)
        if (draft.staging)
            for (const auto& [key, value] : draft.staging->variant)
                if (draft.output.variant.emplace(key, value).second)
                    draft.inherited_keys.insert(key);
    return drafts;
}

/// "py312" from "3.12.* *_cpython", and the like for other interpreters.
std::string build_string_prefix(const Output& output) {
    if (output.noarch == "python") return "py";
    std::string prefix;
    for (const auto& [key, letters] : {std::pair{"numpy", "np"},
                                       {"python", "py"},
                                       {"perl", "pl"},
                                       {"lua", "lua"},
                                       {"r_base", "r"}}) {
        const auto found = output.variant.find(key);
        if (found == output.variant.end()) continue;
        Strings components = split(found->second, '.');
        components.resize(found->first == "perl" ? 3 : 2);
        prefix += letters + join(components, "");
    }
    return prefix;
}

/// A virtual package as rattler-build prints it, which is how it enters the hash.
std::string printed_spec(const std::string& requirement) {
    const std::string name = package_name(requirement);
    std::string version = join(split_words(requirement.substr(name.size())), "");
    if (version.empty()) return name;
    if (version.starts_with('=') && !version.starts_with("=="))
        version = version.substr(1) + (version.ends_with('*') ? "" : ".*");
    else if (version.find_first_of("<>=!~*|") == std::string::npos)
        version = "==" + version;
    return name + " " + version;
}

/// Of two variants with one file name, only the first is built.
void warn_of_lost_variant(const Output& kept, const Output& lost) {
    if (kept.run_requirements == lost.run_requirements &&
        kept.run_constraints == lost.run_constraints)
        return;
    warn_about(lost.position,
               "variants of '" + lost.name +
                   "' have one file name but other requirements, so only the first is built",
               "put what sets them apart in 'build.string'");
}

/// Turns the drafts of one platform into finished outputs.
class Linker {
public:
    Linker(std::vector<Draft> drafts, const Setting& setting)
        : setting_(setting), staging_keys_(staging_only_keys(drafts)),
          packages_(group_by_name(with_staging_keys(std::move(drafts)))),
          built_in_(built_in_names(
              setting, [&setting](const auto& key) { return setting.config.value(key, {}); })) {}

    Rendering run() {
        places_ = sort_by_needs(packages_, setting_.target_platform);
        for (auto& package : packages_) finish(package);

        Rendering rendering{.staging_keys = staging_keys_};
        for (auto& [_, output] : staging_outputs_)
            rendering.outputs.push_back({.output = std::move(output)});
        Keys earlier_names;
        for (auto& package : packages_) {
            earlier_names.insert(variant::key_of(package.name));
            for (auto& build : package.builds)
                rendering.outputs.push_back(as_seen_by_jobs(std::move(build), earlier_names));
        }
        return rendering;
    }

private:
    /// A draft's values joined with those of the builds that it pins exactly.
    struct Binding {
        Choice choice;
        std::map<std::string, const Output*> pinned;
    };

    void finish(Package& package) {
        std::map<std::tuple<std::string, std::string, std::string, Choice>, const Draft*> seen;
        for (const auto& draft : package.drafts) {
            for (auto& binding : bindings_of(draft, package.builds.size())) {
                Output output = draft.output;
                output.build_string = build_string(draft, binding);
                const auto staged =
                    setting_.in_detail ? binding.choice : restricted(binding.choice, staging_keys_);
                const auto [first, is_new] = seen.try_emplace(
                    {output.version, output.build_string, output.noarch, staged}, &draft);
                if (!is_new) {
                    warn_of_lost_variant(first->second->output, output);
                    continue;
                }
                for (Strings* list : {&output.build_requirements, &output.host_requirements,
                                      &output.run_requirements, &output.run_constraints})
                    for (auto& requirement : *list)
                        requirement = resolved(requirement, output, binding);
                if (draft.staging)
                    staging_outputs_.try_emplace({draft.staging->name, draft.staging->variant},
                                                 *draft.staging);
                Rendered build{.output = std::move(output), .choice = std::move(binding.choice)};
                // Inherited keys change the hash, but not the names of conda-smithy's jobs.
                for (const auto& [key, _] : build.output.variant)
                    if (!draft.inherited_keys.contains(key)) build.top_level_keys.insert(key);
                package.builds.push_back(std::move(build));
            }
        }
        for (const auto& [key, _] : package.builds.front().choice) package.common_keys.insert(key);
        for (const auto& build : package.builds)
            std::erase_if(package.common_keys,
                          [&](const auto& key) { return !build.choice.contains(key); });
    }

    Package* find(const std::string& name) {
        const auto found = places_.find(name);
        return found == places_.end() ? nullptr : &packages_[found->second];
    }

    std::vector<Binding> bindings_of(const Draft& draft, std::size_t package_size) {
        std::vector<Binding> bindings{{draft.output.variant}};
        for (const auto& pin : subpackage_pins(draft)) {
            if (!pin.exact || bindings.front().pinned.contains(pin.name)) continue;
            Package* package = find(pin.name);
            if (!package) refuse_pin(pin, draft.output);
            std::vector<Binding> extended;
            for (const auto& binding : bindings) {
                const auto builds = compatible_builds(*package, binding.choice);
                for (const Rendered* build : builds) {
                    extended.push_back(binding);
                    extended.back().choice.insert(build->choice.begin(), build->choice.end());
                    extended.back().pinned[pin.name] = &build->output;
                }
                if (extended.size() + package_size > variant::variant_limit)
                    throw InputError(
                        draft.output.position,
                        "the exact pins of '" + draft.output.name +
                            "' take one platform's matrix past the limit of 20,000 variants");
                if (builds.empty())
                    extended.emplace_back(binding).pinned[pin.name] =
                        closest_build(*package, binding.choice);
            }
            bindings = std::move(extended);
        }
        return bindings;
    }

    [[noreturn]] void refuse_pin(const Pin& pin, const Output& output) const {
        Strings names;
        for (const auto& package : packages_) names.push_back(package.name);
        throw InputError(output.position,
                         "'" + output.name + "' pins '" + pin.name +
                             "', which is skipped or is no output (for " +
                             setting_.target_platform + ")",
                         suggest(pin.name, names));
    }

    std::vector<const Rendered*> compatible_builds(Package& package, const Choice& choice) const {
        Keys shared = package.common_keys;
        std::erase_if(shared, [&](const auto& key) { return !choice.contains(key); });
        const auto [index, is_new] = package.indexes.try_emplace(shared);
        if (is_new)
            for (const auto& build : package.builds)
                index->second[restricted(build.choice, shared)].push_back(&build);

        auto builds = index->second[restricted(choice, shared)];
        std::erase_if(builds, [&](const Rendered* build) {
            return !can_hold_together(choice, build->choice);
        });
        return builds;
    }

    bool can_hold_together(Choice joined, const Choice& other) const {
        for (const auto& [key, value] : other) {
            const auto [entry, is_new] = joined.emplace(key, value);
            if (entry->second != value) return false;
            if (is_new && setting_.config.group_of(key) &&
                setting_.config.rows(key, joined).empty())
                return false;
        }
        return true;
    }

    /// For a package that is skipped in this variant, rattler-build pins the last build that shares
    /// the most values.
    static const Output* closest_build(const Package& package, const Choice& choice) {
        const auto shared_values = [&](const Rendered& build) {
            return std::ranges::count_if(
                choice, [&](const auto& entry) { return has_item(build.choice, entry); });
        };
        return &std::ranges::max_element(package.builds.rbegin(), package.builds.rend(), {},
                                         shared_values)
                    ->output;
    }

    std::string build_string(const Draft& draft, const Binding& binding) const {
        const Output& output = draft.output;
        std::map<std::string, jinja::Value> hashed;
        for (const auto& [key, text] : output.variant)
            hashed[key] = typed_value(setting_.config, key, text);
        if (!output.noarch.empty()) hashed["target_platform"] = "noarch";
        for (const auto& requirement : output.run_requirements)
            if (requirement.starts_with("__"))
                hashed[package_name(requirement)] = printed_spec(requirement);
        for (const auto& [name, pinned] : binding.pinned)
            hashed[variant::key_of(name)] = pinned->version + " " + pinned->build_string;

        Strings members;
        for (const auto& [key, value] : hashed)
            members.push_back(
                '"' + key + "\": " +
                (value.is_string()
                     ? nlohmann::json(value.string())
                           .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)
                     : to_lower(value.text())));
        const std::string hash = sha1("{" + join(members, ", ") + "}").substr(0, 7);
        if (!draft.build_string)
            return build_string_prefix(output) + "h" + hash + "_" +
                   std::to_string(output.build_number);

        jinja::Scope scope(&built_in_);
        scope.set("hash", hash);
        scope.set("build_number", output.build_number);
        scope.resolve_with([&](const std::string& name) -> std::optional<jinja::Value> {
            if (const auto found = draft.context->find(name); found != draft.context->end())
                return found->second;
            if (const auto found = hashed.find(name); found != hashed.end()) return found->second;
            return std::nullopt;
        });
        try {
            std::string text(trim(draft.build_string->text(scope)));
            check_build_string(text, draft.build_string->position());
            return text;
        } catch (const InputError& error) {
            throw InputError(error.position,
                             error.what() + (" (for " + variant::describe(output.variant) + ")"),
                             error.hint);
        }
    }

    /// A pin that needs a solve keeps only its name.
    std::string resolved(const std::string& requirement, const Output& output,
                         const Binding& binding) {
        const auto pin = Pin::decode(requirement);
        if (!pin) return requirement;
        const Package* package = pin->is_subpackage ? find(pin->name) : nullptr;
        if (!package) return pin->name;
        const Output& pinned = pin->name == output.name ? output
                               : pin->exact             ? *binding.pinned.at(pin->name)
                                                        : package->drafts.front().output;
        if (pin->exact) return pin->name + " ==" + pinned.version + " " + pinned.build_string;
        const std::string range = pinned_range(pinned.version, pin->lower_bound, pin->upper_bound);
        return std::string(trim(pin->name + " " + range + " " + pin->build));
    }

    /// conda-smithy does not count a key that names this output or an earlier one, nor the platform
    /// of a noarch one.
    Rendered as_seen_by_jobs(Rendered build, const Keys& earlier_names) const {
        Choice& used = build.output.variant;
        std::erase_if(used, [&](const auto& entry) { return earlier_names.contains(entry.first); });
        if (!build.output.noarch.empty()) used.erase("target_platform");
        std::erase_if(build.top_level_keys, [&](const auto& key) { return !used.contains(key); });
        build.attached = used;
        build.attached.merge(restricted(build.choice, staging_keys_));
        return build;
    }

    const Setting& setting_;
    Keys staging_keys_;
    std::vector<Package> packages_;
    std::map<std::string, std::size_t> places_;
    jinja::Scope built_in_;
    std::map<std::pair<std::string, Choice>, Output> staging_outputs_;
};

} // namespace

jinja::Value typed_value(const variant::Config& config, const std::string& key,
                         const std::string& text) {
    if (text == "true" || text == "false") return text == "true";
    const auto number = parse_integer(text);
    if (number && config.is_integer(key, text)) return *number;
    return text;
}

Rendering link(std::vector<Draft> drafts, const Setting& setting) {
    return Linker(std::move(drafts), setting).run();
}

} // namespace megabuild::recipe::v1
