#include "recipe/v0/reader.hpp"

#include "recipe/file_name.hpp"
#include "recipe/v0/order.hpp"
#include "recipe/v0/used_keys.hpp"
#include "variant/version.hpp"

namespace megabuild::recipe::v0 {
namespace {

using variant::Choice;
using variant::Keys;

bool requires_package(const Strings& requirements, const std::string& name) {
    return std::ranges::any_of(requirements,
                               [&](const std::string& item) { return package_name(item) == name; });
}

/// The hash depends on a solve, so a `*` stands for it and the result is a pattern that matches the
/// real one.
std::string build_string(const Package& package, const Choice& used) {
    if (!package.build_string.empty())
        return replace_all(package.build_string, placeholder_hash, "*");
    struct Language {
        std::string package, prefix;
        std::size_t version_parts;
    };
    static const std::vector<Language> languages = {
        {"python", "py", 2}, {"perl", "pl", 3}, {"lua", "lua", 2}, {"r-base", "r", 2}};

    std::string prefix;
    for (const auto& [name, letters, version_parts] : languages) {
        const bool built_with =
            requires_package(package.host.empty() ? package.build : package.host, name);
        if (!built_with || !requires_package(package.run, name)) continue;
        prefix += letters;
        if (const auto version = used.find(variant::key_of(name));
            version != used.end() && package.noarch != name)
            prefix += short_version(version->second, version_parts, "");
    }
    return prefix + "h*_" + std::to_string(package.build_number);
}

/// Renders a recipe for one platform in conda-build's two loops: over the keys that the top level
/// uses, and inside that over those used anywhere.
class Expansion {
public:
    Expansion(const Folder& folder, const jinja::SelectedText& text, const Setting& setting,
              SectionParser& parser)
        : setting_(setting), config_(setting.config),
          renderer_(text, folder.path_of("meta.yaml"), setting, parser),
          used_keys_(folder, folder.files.at("meta.yaml"), setting) {}

    Rendering run() {
        const Document* unconfigured = renderer_.render_unconfigured();
        const Document& outline = unconfigured ? *unconfigured : renderer_.render({}).document;
        if (!outline.top.noarch.empty()) keep_newest_python();

        const Keys top_keys = used_keys_.of(outline.top, {renderer_.selected_text(base_), outline});
        const auto top_choices = config_.expand(varying(top_keys), base_);
        for (const auto& choice : top_choices) expand_top_level(choice, top_choices.size());
        sort_by_dependencies(result_.outputs, setting_.target_platform);
        return std::move(result_);
    }

private:
    void keep_newest_python() {
        const variant::Values* pythons = config_.values.find("python");
        if (!pythons) return;
        const auto version = [](const std::string& value) { return short_version(value, 3, "."); };
        const auto older = [&](const std::string& left, const std::string& right) {
            const auto order = variant::compare_versions(version(left), version(right));
            return order == 0 ? left < right : order < 0;
        };
        base_["python"] = std::ranges::max(variant::texts(*pythons), older);
    }

    Keys varying(Keys keys) const {
        std::erase_if(keys, [&](const std::string& key) { return !config_.varies(key); });
        return keys;
    }

    void expand_top_level(const Choice& attached, std::size_t top_level_count) {
        const Page top_page = renderer_.render(attached);
        if (top_page.document.top.skip) return;
        result_.feedstock_name = top_page.document.feedstock_name;

        const Keys keys = varying(used_keys_.in_whole_file(top_page));
        const auto choices = config_.expand(keys, attached);
        if (!keys.empty()) config_.check_size(choices.size() * top_level_count, *keys.rbegin());

        std::set<std::pair<std::string, Choice>> seen;
        for (const auto& choice : choices) {
            const Page page = renderer_.render(choice);
            const Document& pinned =
                setting_.resolves_pins ? renderer_.with_pins(page, choice) : page.document;
            for (const Package* package : packages_of(page)) {
                Choice used;
                for (const auto& key : used_keys_.of(*package, page))
                    used.emplace(key, *config_.value(key, choice));
                if (!seen.emplace(package->name, used).second) continue;
                const Package& resolved =
                    package == &page.document.top
                        ? pinned.top
                        : pinned.outputs[package - page.document.outputs.data()];
                check_file_name(resolved);
                add({make_output(resolved, used, pinned), choice,
                     used_keys_.at_top_level_of(*package, page), attached});
            }
        }
    }

    std::vector<const Package*> packages_of(const Page& page) {
        std::vector<const Package*> packages;
        for (const auto& output : page.document.outputs) packages.push_back(&output);
        if (packages.empty() || used_keys_.has_implicit_output(page))
            packages.push_back(&page.document.top);
        std::erase_if(packages, [](const Package* package) {
            return package->skip || package->name.empty();
        });
        return packages;
    }

    /// Only for a package that is built, since a skipped variant can put None into a name.
    static void check_file_name(const Package& package) {
        if (package.name != to_lower(package.name))
            throw InputError(package.position,
                             "the package name '" + package.name + "' is not in lower case",
                             "write '" + to_lower(package.name) + "'");
        check_package_name(package.name, package.position);
        if (!package.version.empty() && !has_text(package.version, placeholder_text))
            check_package_version(package.version, package.version_position);
        if (!package.build_string.empty())
            check_build_string(package.build_string, package.build_string_position);
    }

    void add(Rendered rendered) {
        for (const auto& key : varying(rendered.top_level_keys)) {
            // A key that only an output's script mentions is in neither loop, and keeps its first
            // value.
            rendered.choice.emplace(key, *config_.value(key, rendered.choice));
            if (!base_.empty() && config_.expand({key}, base_).size() == 1)
                rendered.top_level_keys.erase(key);
        }
        result_.outputs.push_back(std::move(rendered));
    }

    static Output make_output(const Package& package, const Choice& used,
                              const Document& document) {
        return {.name = package.name,
                .version = package.version,
                .build_string = build_string(package, used),
                .build_number = package.build_number,
                .noarch = package.noarch,
                .variant = used,
                .build_requirements = with_versions(package.build, used),
                .host_requirements = with_versions(package.host, used),
                .run_requirements = package.run,
                .run_constraints = package.run_constrained,
                .position = package.position,
                .sources = document.sources,
                .details = package.details};
    }

    static Strings with_versions(Strings requirements, const Choice& used) {
        for (auto& requirement : requirements)
            if (const auto version = used.find(replace_all(requirement, "-", "_"));
                version != used.end())
                requirement += " " + version->second;
        return requirements;
    }

    const Setting& setting_;
    const variant::Config& config_;
    Renderer renderer_;
    UsedKeys used_keys_;
    /// What every variant has in common: a noarch recipe is rendered for one Python.
    Choice base_;
    Rendering result_;
};

class MetaYaml : public Reader {
public:
    explicit MetaYaml(const Folder& folder)
        : folder_(folder), text_(folder.files.at("meta.yaml"), folder.path_of("meta.yaml")) {}

    Rendering render(const Setting& setting) const override {
        return Expansion(folder_, text_, setting, parser_).run();
    }

private:
    const Folder& folder_;
    jinja::SelectedText text_;
    mutable SectionParser parser_;
};

} // namespace

std::unique_ptr<Reader> open(const Folder& folder) {
    return std::make_unique<MetaYaml>(folder);
}

} // namespace megabuild::recipe::v0
