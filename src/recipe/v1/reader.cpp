#include "recipe/v1/reader.hpp"

#include "base/input_warning.hpp"
#include "recipe/file_name.hpp"
#include "recipe/v1/draft.hpp"
#include "recipe/v1/names.hpp"

#include <utility>

namespace megabuild::recipe::v1 {
namespace {

using variant::Choice;

/// Runs an evaluation once for each combination of the keys that it really reads. Reading a key
/// with several values goes on with the first, and leaves the others for later runs.
class Walk {
public:
    explicit Walk(const Setting& setting) : setting_(setting) {}

    /// Nested calls start from the values that the outer run has read so far.
    void for_each_variant(const std::function<void()>& evaluate) {
        const Choice start = choice_;
        auto outer_pending = std::exchange(pending_, {start});
        while (!pending_.empty()) {
            choice_ = std::move(pending_.back());
            pending_.pop_back();
            evaluate();
        }
        pending_ = std::move(outer_pending);
        choice_ = start;
    }

    const std::string* value(const std::string& key) {
        if (key == "target_platform") return &setting_.target_platform;
        if (key == "build_platform") return &setting_.build_platform;
        if (choice_.contains(key) || !setting_.config.varies(key))
            return setting_.config.value(key, choice_);

        auto options = setting_.config.expand({key}, choice_);
        pending_.insert(pending_.end(), options.rbegin(), options.rend() - 1);
        setting_.config.check_size(runs_ += options.size() - 1, key);
        return &(choice_[key] = options.front().at(key));
    }

    const Choice& choice() const { return choice_; }

private:
    const Setting& setting_;
    Choice choice_;
    std::vector<Choice> pending_;
    std::size_t runs_ = 1;
};

/// The keys named by requirements that have no version.
void add_bare_names(const Output& output, jinja::Names& names) {
    for (const Strings* list : {&output.build_requirements, &output.host_requirements})
        for (const auto& requirement : *list)
            if (package_name(requirement) == requirement)
                names.insert(variant::key_of(to_lower(requirement)));
}

/// One rendering of a recipe for one platform.
class Evaluation {
public:
    Evaluation(const Field& root, const Setting& setting)
        : root_(root), setting_(setting), walk_(setting),
          built_in_(
              built_in_names(setting, [this](const std::string& key) { return read_key(key); })),
          always_used_(build_variables(setting.target_platform)) {
        always_used_.insert(always_used_.end(),
                            {"channel_sources", "channel_targets", "target_platform"});
        std::erase_if(always_used_, [&](const auto& key) {
            return key != "target_platform" && !setting.config.has(key);
        });
        for (const auto& section : root["outputs"].children())
            if (!section["staging"].is_absent()) staging_sections_.push_back(&section);
        variant_names_.resolve_with([this](const std::string& key) -> std::optional<jinja::Value> {
            const std::string* text = walk_.value(key);
            return text ? std::optional(typed_value(setting_.config, key, *text)) : std::nullopt;
        });
    }

    Rendering run() {
        try {
            walk_.for_each_variant([this] { evaluate_variant(); });
        } catch (const InputError& error) {
            const std::string values =
                walk_.choice().empty() ? "" : ", " + variant::describe(walk_.choice());
            throw InputError(error.position,
                             error.what() + (" (for " + setting_.target_platform + values + ")"),
                             error.hint);
        }
        Rendering rendering = link(std::move(drafts_), setting_);
        rendering.feedstock_name = feedstock_name_;
        return rendering;
    }

private:
    const std::string* read_key(const std::string& key) {
        read_.insert(key);
        return walk_.value(key);
    }

    bool has_outputs() const { return !root_["outputs"].is_absent(); }

    void evaluate_variant() {
        scope_ = jinja::Scope(&variant_names_);
        scope_.record_into(&read_);
        read_.clear();
        context_ = std::make_shared<std::map<std::string, jinja::Value>>();
        for (const auto& entry : root_["context"].children())
            scope_.set(entry.key(), (*context_)[entry.key()] = entry.value(scope_));
        read_by_context_ = read_;

        if (!has_outputs()) walk_.for_each_variant([this] { evaluate_package(root_); });
        for (const auto& section : root_["outputs"].children())
            if (section["staging"].is_absent())
                walk_.for_each_variant([&] { evaluate_package(section); });
    }

    void evaluate_package(const Field& section) {
        read_ = read_by_context_;
        const Field &build = section["build"], &top_build = root_["build"];
        const bool top_level_skips = has_outputs() && top_build["skip"].skips(scope_);
        if (top_level_skips || build["skip"].skips(scope_)) return;

        const Field& inherit =
            section["inherit"].is_map() ? section["inherit"]["from"] : section["inherit"];
        // An output that inherits a staging output takes the top level's build settings too, but
        // neither its source nor its tests.
        const bool inherits_top_level = inherit.is_absent();
        const auto setting_of = [&](const char* key) -> const Field& {
            return build[key].is_absent() ? top_build[key] : build[key];
        };

        Draft draft{.context = context_};
        Output& output = draft.output;
        name_package(section, output);
        output.noarch = noarch_of(build["noarch"]);
        if (output.noarch.empty()) output.noarch = noarch_of(top_build["noarch"]);
        output.build_number = number_of(setting_of("number"));
        if (const Field& text = setting_of("string"); !text.is_absent()) draft.build_string = &text;
        evaluate_requirements(section["requirements"], output, draft.run_exports);

        for (const char* key : {"about", "build", "extra", "source", "tests"})
            section[key].read(scope_);
        if (has_outputs() && inherits_top_level) add_sources(root_, output);
        add_sources(section, output);
        if (has_outputs()) {
            for (const char* key : {"about", "build", "extra"}) root_[key].read(scope_);
            if (inherits_top_level)
                for (const char* key : {"source", "tests"}) root_[key].read(scope_);
        }
        feedstock_name_ = root_["extra"]["feedstock-name"].text(scope_);
        const Field& key_usage =
            sets_key_usage(build["variant"]) ? build["variant"] : top_build["variant"];
        const Strings use_keys = key_usage["use_keys"].texts(scope_),
                      ignore_keys = key_usage["ignore_keys"].texts(scope_);

        jinja::Names used = read_;
        add_bare_names(output, used);
        if (!inherits_top_level) {
            draft.staging = evaluate_staging(inherit);
            output.inherits = draft.staging->name;
            output.sources.insert(output.sources.begin(), draft.staging->sources.begin(),
                                  draft.staging->sources.end());
            add_bare_names(*draft.staging, used);
        }
        if (output.noarch == "python") used.erase("python");
        output.variant = values_of(used);
        for (const auto& name : use_keys)
            if (const std::string* value = walk_.value(variant::key_of(name)))
                output.variant[variant::key_of(name)] = *value;
        for (const auto& name : ignore_keys) {
            output.variant.erase(variant::key_of(name));
            if (draft.staging) draft.staging->variant.erase(variant::key_of(name));
        }
        if (&key_usage != &top_build["variant"]) warn_of_lost_key_usage(draft, key_usage);
        if (setting_.in_detail) output.details = details_of(section, inherits_top_level);
        drafts_.push_back(std::move(draft));
    }

    /// Whether a `build.variant` section says anything in this variant.
    bool sets_key_usage(const Field& section) const {
        return std::ranges::any_of(
            section.children(), [&](const Field& entry) { return !entry.texts(scope_).empty(); });
    }

    /// In every rattler-build up to 0.74, an output's own `variant` replaces the whole of the top
    /// level's. The engine makes the hash, so the lost keys cannot be put back here.
    void warn_of_lost_key_usage(const Draft& draft, const Field& own) const {
        Strings decided = own["use_keys"].texts(scope_);
        std::ranges::move(own["ignore_keys"].texts(scope_), back_inserter(decided));
        for (auto& name : decided) name = variant::key_of(name);
        for (const std::string list : {"use_keys", "ignore_keys"}) {
            for (const auto& name : root_["build"]["variant"][list].texts(scope_)) {
                const std::string key = variant::key_of(name);
                const bool is_used = draft.output.variant.contains(key) ||
                                     (draft.staging && draft.staging->variant.contains(key));
                if (has_item(decided, key) || !setting_.config.has(key) ||
                    is_used == (list == "use_keys"))
                    continue;
                warn_about(own.position(),
                           "this 'variant' replaces the top level's, so '" + draft.output.name +
                               "' loses '" + name + "' from " + list,
                           "repeat '" + list + ": [" + name + "]' here");
            }
        }
    }

    Details details_of(const Field& section, bool inherits_top_level) const {
        Details details{.is_top_level = !has_outputs()};
        const Field& script = section["build"]["script"];
        for (const Field* part :
             script.is_map() ? std::vector{&script["env"], &script["file"], &script["content"]}
                             : std::vector{&script})
            std::ranges::move(part->known_texts(scope_), back_inserter(details.script));
        details.has_tests = !section["tests"].maps(scope_).empty() ||
                            (inherits_top_level && !root_["tests"].maps(scope_).empty());
        const Field& licence = section["about"]["license_file"];
        details.license_files =
            (licence.is_absent() ? root_["about"]["license_file"] : licence).known_texts(scope_);
        return details;
    }

    Output evaluate_staging(const Field& inherit) {
        Output output{.name = inherit.text(scope_), .staging = true};
        Strings names;
        for (const Field* staging : staging_sections_) {
            const Field& section = *staging;
            read_ = read_by_context_;
            if (names.emplace_back(section["staging"]["name"].text(scope_)) != output.name)
                continue;

            output.position = section.position();
            Strings run_exports;
            evaluate_requirements(section["requirements"], output, run_exports);
            for (const Field* field : {&section["build"], &section["source"], &root_["source"]})
                field->read(scope_);
            for (const Field* owner : {&root_, &section}) add_sources(*owner, output);
            add_bare_names(output, read_);
            output.variant = values_of(read_);
            if (setting_.in_detail) output.details = details_of(section, false);
            return output;
        }
        throw InputError(inherit.position(), "no staging output is named '" + output.name + "'",
                         suggest(output.name, names));
    }

    void add_sources(const Field& owner, Output& output) const {
        for (const Field* map : owner["source"].maps(scope_)) {
            Source& source = output.sources.emplace_back();
            for (const auto& entry : map->children()) {
                if (has_item(Strings{"attestation", "filter", "patches"}, entry.key())) continue;
                if (const Strings texts = entry.texts(scope_); !texts.empty())
                    source[entry.key()] = texts.front();
            }
        }
    }

    void name_package(const Field& section, Output& output) const {
        const Field& package = section["package"];
        output.position = section.position();
        output.name = to_lower(package["name"].text(scope_));
        const Field& version =
            (package["version"].is_absent() ? root_["recipe"] : package)["version"];
        output.version = version.text(scope_);
        if (output.name.empty() || output.version.empty())
            throw InputError(package.position(), std::string("this package has no ") +
                                                     (output.name.empty() ? "name" : "version"));
        check_package_name(output.name, package["name"].position());
        check_package_version(output.version, version.position());
    }

    std::string noarch_of(const Field& field) const {
        std::string kind(trim(field.text(scope_)));
        if (has_item(Strings{"", "~", "null", "none", "None"}, kind)) return "";
        if (kind == "python" || kind == "generic") return kind;
        throw InputError(field.position(), "unknown kind of noarch '" + kind + "'",
                         suggest(kind, {"python", "generic"}));
    }

    long long number_of(const Field& field) const {
        const std::string text = field.text(scope_);
        const auto number = parse_integer(text.empty() ? "0" : text);
        if (!number || *number < 0)
            throw InputError(field.position(), "the build number '" + text + "' is not a number");
        return *number;
    }

    void evaluate_requirements(const Field& requirements, Output& output,
                               Strings& run_exports) const {
        for (const auto& list : requirements.children()) {
            if (list.key() == "build") {
                output.build_requirements = list.texts(scope_);
            } else if (list.key() == "host") {
                output.host_requirements = list.texts(scope_);
            } else if (list.key() == "run") {
                output.run_requirements = list.texts(scope_);
            } else if (list.key() == "run_constraints") {
                output.run_constraints = list.texts(scope_);
            } else if (list.key() != "run_exports") {
                list.read(scope_);
            } else if (!list.is_map()) {
                run_exports = list.texts(scope_);
            } else {
                for (const auto& kind : list.children())
                    std::ranges::move(kind.texts(scope_), back_inserter(run_exports));
            }
        }
    }

    /// The variant keys among the names, and those that every output uses.
    Choice values_of(jinja::Names names) {
        names.insert(always_used_.begin(), always_used_.end());
        Choice values;
        for (const auto& name : names) {
            const bool is_hidden = context_->contains(name) && !read_by_context_.contains(name);
            if (const std::string* value = is_hidden ? nullptr : walk_.value(name))
                values.emplace(name, *value);
        }
        return values;
    }

    const Field& root_;
    const Setting& setting_;
    Walk walk_;
    jinja::Scope built_in_, variant_names_{&built_in_}, scope_;
    Strings always_used_;
    std::vector<const Field*> staging_sections_;
    std::shared_ptr<std::map<std::string, jinja::Value>> context_;
    jinja::Names read_, read_by_context_;
    std::vector<Draft> drafts_;
    std::string feedstock_name_;
};

void check_sections(const yaml::Node& node, const Strings& known, const std::string& what) {
    if (!node.is_map() || node.find("if"))
        throw InputError(node.position, what + " must be a mapping of its sections");
    for (const auto& entry : node.entries) {
        if (!has_item(known, entry.key))
            throw InputError(entry.position, what + " has no section '" + entry.key + "'",
                             suggest(entry.key, known));
        const bool takes_map = has_item(
            Strings{"build", "context", "package", "recipe", "requirements", "staging"}, entry.key);
        if (takes_map && !entry.value.is_map() && !entry.value.is_null())
            throw InputError(entry.position, "'" + entry.key + "' must be a mapping");
    }
    // Later engines add keys, so only a near miss is refused.
    const Strings of_build = split_words(
        "number string script noarch python skip files variant dynamic_linking "
        "prefix_detection always_copy_files always_include_files post_process flags steps");
    for (const auto& entry : node["build"].entries)
        if (!has_item(of_build, entry.key) && nearest(entry.key, of_build))
            throw InputError(entry.position, "'build' has no key '" + entry.key + "'",
                             suggest(entry.key, of_build));
    const Strings of_variant{"use_keys", "ignore_keys", "down_prioritize_variant"};
    for (const auto& entry : node["build"]["variant"].entries)
        if (!has_item(of_variant, entry.key) && nearest(entry.key, of_variant))
            throw InputError(entry.position, "'variant' has no key '" + entry.key + "'",
                             suggest(entry.key, of_variant));
    const Strings lists{
        "build", "host", "run", "run_constraints", "run_exports", "ignore_run_exports", "extras"};
    for (const auto& entry : node["requirements"].entries)
        if (!has_item(lists, entry.key))
            throw InputError(entry.position, "'requirements' has no list '" + entry.key + "'",
                             suggest(entry.key, lists));
}

void check_layout(const yaml::Node& root) {
    Strings sections{"$schema", "about",          "build",  "context",
                     "extra",   "schema_version", "source", "tests"};
    const yaml::Node* outputs = root.find("outputs");
    sections.insert(sections.end(),
                    {outputs ? "outputs" : "package", outputs ? "recipe" : "requirements"});
    check_sections(root, sections, outputs ? "a recipe with outputs" : "a recipe");
    if (const yaml::Node* version = root.find("schema_version"); version && version->text != "1")
        throw InputError(version->position, "schema_version " + version->text + " is not supported",
                         "use version 1");
    if (!outputs) {
        if (!root["package"].is_map())
            throw InputError(root.position, "a recipe needs 'package' or 'outputs'");
        return;
    }
    if (outputs->items.empty())
        throw InputError(outputs->position, "'outputs' must be a list of outputs");
    for (const auto& output : outputs->items) {
        check_sections(
            output,
            {"about", "build", "inherit", "package", "requirements", "source", "staging", "tests"},
            "an output");
        if (output["package"].is_map() == output["staging"].is_map())
            throw InputError(output.position, "an output needs either 'package' or 'staging'");
    }
}

class RecipeYaml final : public Reader {
public:
    explicit RecipeYaml(const yaml::Node& root) : root_(root) {}

    Rendering render(const Setting& setting) const override {
        return Evaluation(root_, setting).run();
    }

private:
    Field root_;
};

} // namespace

std::unique_ptr<Reader> open(const Folder& folder) {
    const auto root = yaml::parse(folder.files.at("recipe.yaml"), folder.path_of("recipe.yaml"));
    check_layout(root);
    return std::make_unique<RecipeYaml>(root);
}

} // namespace megabuild::recipe::v1
