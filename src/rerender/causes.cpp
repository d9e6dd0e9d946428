#include "rerender/causes.hpp"

#include "project/explanation.hpp"

#include <ranges>

namespace megabuild::rerender {

std::string Causes::of_new(const std::string& platform, const std::string& key,
                           const std::string& value) {
    // The first file that gave it, as later ones may only repeat it.
    const variant::Value* first = nullptr;
    for (const auto& change : history(platform, key) | std::views::reverse) {
        const auto found = std::ranges::find(change.values, value, &variant::Value::text);
        if (found == change.values.end()) break;
        first = &*found;
    }
    if (!first) return "";
    // A spec's variant file only repeats the values of an axis that follows the pinning.
    if (const spec::Axis* axis = project_.spec ? project_.spec->matrix.find(key) : nullptr;
        axis && axis->is_followed)
        if (const variant::Config pinning = plan::pinning_on(*inputs_, platform); pinning.has(key))
            for (const auto& given : pinning.values.at(key))
                if (given.text == value) return title_of(given.origin);
    return title_of(first->origin);
}

std::string Causes::of_lost(const std::string& platform, const std::string& key,
                            const std::string& value) {
    const variant::Change* later = nullptr;
    for (const auto& change : history(platform, key) | std::views::reverse) {
        if (has_item(variant::texts(change.values), value))
            // A file that replaces a whole list may never have had the value.
            return later && later->action == "migrated" ? title_of(later->position) : "";
        later = &change;
    }
    return "";
}

const std::vector<variant::Change>& Causes::history(const std::string& platform,
                                                    const std::string& key) {
    if (!inputs_) histories_ = plan::histories(inputs_.emplace(project_.inputs()));
    return histories_[platform][key];
}

std::string Causes::title_of(const Position& position) const {
    const Path file = project::in_users_files(project_, position).file;
    if (std::ranges::count(inputs_->migrations, file.string(), &variant::File::path) > 0)
        return "the migration " + file.stem().string();
    if (inputs_->pinning && inputs_->pinning->path == file.string()) return "the pinning";
    if (!std::filesystem::exists(file) || !is_inside(project_.folder, file)) return "";
    return std::filesystem::relative(file, project_.folder).generic_string();
}

} // namespace megabuild::rerender
