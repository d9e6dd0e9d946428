#include "lint/review.hpp"

#include "lint/reorder.hpp"

namespace megabuild::lint {
namespace {

class KeyCheck {
public:
    explicit KeyCheck(Review& review) : review_(review), words_(vocabulary("recipe-keys")) {
        for (const auto& entry : words_[recipe::file_name(review.subject.inputs.format)].entries)
            known_[entry.key] = split_words(entry.value.text);
    }

    void run() {
        check_top_level();
        for (const Section& section : review_.sections()) {
            if (!section.is_top && review_.is_meta_yaml)
                check_keys(*section.node, "outputs", false);
            for (const auto& entry : section.node->entries) check_section(entry, section.is_top);
            check_order(section["requirements"], {"build", "host", "run"});
        }
    }

private:
    void check_top_level() {
        for (const auto& entry : review_.root.entries)
            if (!has_item(known_.at(""), entry.key) && entry.key != "$schema")
                report(entry, "a recipe has no section '" + entry.key + "'", known_.at(""));
        check_order(review_.root, known_.at(""));
    }

    void check_section(const yaml::Entry& entry, bool is_top) {
        const auto& [key, value, position] = entry;
        if (key.empty() || !known_.contains(key) || key == "outputs") return;
        const bool takes_list = key == "source" || key == "tests" ||
                                (key == "requirements" && !is_top && review_.is_meta_yaml);
        if (value.is_null()) {
            if (is_top && review_.is_meta_yaml && review_.is_conda_forge)
                review_.add("wrong-type", position, "the section '" + key + "' is empty",
                            "fill it, or remove it");
        } else if (value.is_scalar() ? is_known(value) : value.is_sequence() && !takes_list) {
            if (Finding* finding =
                    review_.add("wrong-type", position, "'" + key + "' must hold keys with values",
                                suggest("", known_.at(key))))
                finding->severity = Severity::error;
        } else if (key != "extra" || (is_top && review_.is_conda_forge)) {
            // An output of a meta.yaml has more keys in these sections than conda-build lists.
            for (const yaml::Node* map : items_of(value))
                check_keys(*map, key, !is_top || !review_.is_meta_yaml);
        }
    }

    void check_keys(const yaml::Node& map, const std::string& section, bool only_near_misses) {
        const Strings& known = known_.at(section);
        for (const auto& entry : map.entries) {
            if (has_item(known, entry.key) || entry.key.starts_with('$')) continue;
            const std::string cause = "'" + section + "' has no key '" + entry.key + "'";
            const yaml::Node& renamed = words_["renamed"][entry.key];
            if (!review_.is_meta_yaml && renamed.is_scalar()) {
                if (Finding* finding = review_.add("unknown-key", entry.position, cause,
                                                   "recipe.yaml calls it '" + renamed.text + "'"))
                    finding->severity = Severity::error;
            } else if (!only_near_misses || nearest(entry.key, known)) {
                report(entry, cause, known);
            }
        }
    }

    /// A misspelt key loses what the user meant to say. Any other may just be a note.
    void report(const yaml::Entry& entry, const std::string& cause, const Strings& known) {
        const bool is_misspelt = nearest(entry.key, known).has_value();
        constexpr std::size_t most_to_list = 12;
        Finding* finding = review_.add("unknown-key", entry.position, cause,
                                       is_misspelt || known.size() <= most_to_list
                                           ? suggest(entry.key, known)
                                           : "check its indentation, or remove it");
        if (finding && is_misspelt) finding->severity = Severity::error;
    }

    void check_order(const yaml::Node& map, const Strings& order) {
        if (review_.subject.spec) return;
        const auto rank = [&](const yaml::Entry* entry) {
            return std::ranges::find(order, entry->key) - order.begin();
        };
        std::vector<const yaml::Entry*> ordered;
        for (const auto& entry : map.entries)
            if (has_item(order, entry.key)) ordered.push_back(&entry);
        const auto early = std::ranges::is_sorted_until(ordered, {}, rank);
        if (early == ordered.end()) return;
        review_
            .add("section-order", (*early)->position,
                 "'" + (*early)->key + "' stands after '" + (*(early - 1))->key + "'",
                 "keep to the order " + join(order, ", "))
            ->edit = reordering(review_.subject.recipe, map, order);
    }

    Review& review_;
    const yaml::Node words_;
    std::map<std::string, Strings> known_;
};

} // namespace

void review_keys(Review& review) {
    KeyCheck(review).run();
}

} // namespace megabuild::lint
