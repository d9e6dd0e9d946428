#include "lint/review.hpp"

#include "lint/codes.hpp"
#include "lint/workflow_settings.hpp"

namespace megabuild::lint {
namespace {

class SettingsCheck {
public:
    explicit SettingsCheck(Review& review)
        : review_(review), words_(vocabulary("forge-settings")) {}

    void run() {
        const yaml::Node& settings = review_.settings;
        check_repeats();
        check_mapping(settings, words_["settings"], "");
        for (const auto& [key, value, _] : settings["workflow_settings"].entries) {
            const yaml::Node& kinds = words_["settings"]["workflow_settings"][key];
            if (kinds.is_null()) continue;
            for (const auto& item : value.items)
                check_value(item["value"], kinds, "workflow_settings." + key);
            check_workflow_entries(review_, key, value);
        }
        for (const auto& name : settings["linter"]["skip"].items)
            if (!has_item(skip_names(), name.text))
                review_.add("invalid-setting", name.position,
                            "linter.skip knows no '" + name.text + "'",
                            suggest(name.text, skip_names()));
        for (const auto& entry : settings["os_version"].entries) check_image(entry.value);
    }

private:
    void check_repeats() {
        const TextFile& file = review_.subject.settings;
        try {
            yaml::parse(join(file.lines, "\n"), file.path);
        } catch (const InputError& error) {
            review_.add("conflicting-setting", error.position, error.what(), error.hint);
        }
    }

    void check_mapping(const yaml::Node& map, const yaml::Node& shape, const std::string& prefix) {
        Strings known;
        for (const auto& entry : shape.entries)
            if (entry.key != "*") known.push_back(entry.key);
        for (const auto& [key, value, position] : map.entries) {
            const std::string path = prefix + key;
            if (!shape.find(key) && (!shape.find("*") || nearest(key, known))) {
                review_.add("invalid-setting", position, "there is no setting '" + path + "'",
                            nearest(key, known) ? suggest(key, known)
                                                : "check its indentation, or remove it");
                continue;
            }
            const yaml::Node& successor = prefix.ends_with(".variables.")
                                              ? words_["retired_variables"][key]
                                              : words_["retired"][path];
            if (successor.is_scalar() && !value.is_null())
                review_.add("retired-setting", position, "conda-forge has retired '" + path + "'",
                            successor.text.empty() ? "remove it" : "use " + successor.text);
            check_value(value, shape[shape.find(key) ? key : "*"], path);
        }
    }

    void check_value(const yaml::Node& value, const yaml::Node& shape, const std::string& path) {
        if (value.is_null()) return;
        if (shape.is_map() && value.is_map()) return check_mapping(value, shape, path + ".");
        Strings wanted;
        for (const auto& kind : shape.is_map() ? Strings{"mapping"} : split_words(shape.text)) {
            if (is_of_kind(value, kind)) return;
            wanted.push_back(kind == "flag"          ? "true or false"
                             : kind == "text"        ? "text, in quotes if need be"
                             : kind.starts_with('=') ? kind.substr(1)
                                                     : "a " + kind);
        }
        review_.add("invalid-setting", value.position, "'" + path + "' cannot have this value",
                    "write " + join(wanted, ", or "));
    }

    /// conda-forge reads YAML 1.2 and holds it to a schema. megabuild itself takes more.
    bool is_of_kind(const yaml::Node& value, const std::string& kind) const {
        if (kind == "any") return true;
        if (kind == "mapping") return value.is_map();
        if (kind == "list") return value.is_sequence();
        if (!value.is_scalar()) return false;
        if (kind.starts_with('=')) return value.text == kind.substr(1);
        const bool is_strict = review_.is_conda_forge;
        const bool is_number = parse_integer(value.text) && !(is_strict && value.quoted);
        const bool is_flag =
            is_strict ? !value.quoted && has_item(Strings{"true", "false"}, to_lower(value.text))
                      : is_yes(value.text) || is_no(value.text);
        if (kind == "text") return !is_strict || (!is_number && !is_flag);
        return kind == "number" ? is_number : is_flag;
    }

    void check_image(const yaml::Node& image) {
        if (!image.is_scalar()) return;
        const Strings current = split_words(words_["images"]["current"].text);
        const auto& pinning = review_.subject.inputs.pinning;
        if (has_word(words_["images"]["old"].text, image.text))
            review_.add("old-os-version", image.position,
                        "the image " + image.text + " is older than the usual one",
                        "remove it unless the build needs it; c_stdlib_version chooses the glibc");
        else if (!has_item(current, image.text) && pinning && !has_word(pinning->text, image.text))
            review_.add("invalid-setting", image.position, "there is no image '" + image.text + "'",
                        suggest(image.text, current));
    }

    Review& review_;
    const yaml::Node words_;
};

} // namespace

void review_settings(Review& review) {
    if (review.settings.is_map()) SettingsCheck(review).run();
}

} // namespace megabuild::lint
