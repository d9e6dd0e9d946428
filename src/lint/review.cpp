#include "lint/review.hpp"

#include "base/embedded.hpp"
#include "base/input_warning.hpp"

namespace megabuild::lint {
namespace {

/// The code under a key of a variant file, on every platform. Nothing if it lacks the key.
std::optional<std::string> code_under_key(const TextFile& file, const std::string& key) {
    const auto keys = variant_keys_in(file);
    if (!keys.contains(key)) return std::nullopt;
    const int first = keys.at(key).line;
    int end = static_cast<int>(file.lines.size()) + 1;
    for (const auto& [_, position] : keys)
        if (position.line > first) end = std::min(end, position.line);
    std::string code;
    for (int number = first; number < end; ++number) code.append(file.code_on(number)) += ' ';
    return code;
}

bool uploads_to_conda_forge(const Subject& subject) {
    std::optional<std::string> targets;
    for (const TextFile& file : subject.configs)
        if (auto own = code_under_key(file, "channel_targets")) targets = std::move(own);
    if (!targets && subject.inputs.pinning)
        targets =
            code_under_key({.lines = split_lines(subject.inputs.pinning->text)}, "channel_targets");
    return targets && has_word(*targets, "conda-forge");
}

bool belongs_to_conda_forge(const Subject& subject, const yaml::Node& settings) {
    if (subject.settings.path.empty()) return false;
    if (const yaml::Node& owner = settings["github"]["user_or_org"]; owner.is_scalar())
        return owner.text == "conda-forge";
    // Any spec may follow conda-forge's pinning, so the pinning's channel says nothing of it.
    return is_yes(settings["conda_forge_output_validation"].text) ||
           (!subject.spec && uploads_to_conda_forge(subject));
}

} // namespace

Review::Review(const Subject& reviewed, std::optional<bool> conda_forge)
    : subject(reviewed), root(sketch_of(reviewed)),
      settings(yaml::parse(join(reviewed.settings.lines, "\n"), reviewed.settings.path,
                           yaml::Duplicates::last_wins)),
      is_meta_yaml(reviewed.inputs.format == recipe::Format::meta_yaml),
      is_conda_forge(conda_forge ? *conda_forge : belongs_to_conda_forge(reviewed, settings)) {}

std::vector<Section> Review::packages() const {
    std::vector<Section> all = sections();
    if (all.size() > 1) all.erase(all.begin());
    std::erase_if(all, [](const Section& section) { return section.node->find("staging"); });
    return all;
}

const std::string& Review::line_at(const Position& in_recipe) const {
    const Strings& lines = subject.recipe.lines;
    const auto number = std::clamp<std::size_t>(in_recipe.line, 1, lines.size());
    return lines[number - 1];
}

Position Review::top_level_key(std::string_view key) const {
    const yaml::Entry* entry = entry_of(root, key);
    const int line = subject.spec ? subject.spec_outline[key].line
                     : entry      ? entry->position.line
                                  : 0;
    return {subject.written.path, std::max(line, 1)};
}

std::optional<std::string> Review::pinned(const std::string& key,
                                          const std::string& platform) const {
    if (!subject.inputs.pinning) return std::nullopt;
    const variant::Config config = plan::pinning_on({.pinning = subject.inputs.pinning}, platform);
    const std::string* value = config.value(key, {});
    return value ? std::optional(*value) : std::nullopt;
}

Finding* Review::add(const std::string& code, const Position& where, std::string message,
                     std::string fix) {
    Position position = where;
    if (subject.spec && where.file == subject.recipe.path) {
        position = subject.generated->locate(where);
        if (position.file != subject.written.path) return nullptr;
    }
    position.line = std::max(position.line, 1);
    findings.push_back(
        {.code = code, .position = position, .message = std::move(message), .fix = std::move(fix)});
    return &findings.back();
}

void Review::offer(Finding* finding, std::string_view before, std::string_view after) const {
    if (!finding || finding->position.file != subject.written.path) return;
    const int number = finding->position.line;
    const std::string_view code = subject.written.code_on(number);
    const auto at = code.find(before);
    if (at == std::string_view::npos || at != code.rfind(before) || before == after) return;
    const std::string& line = subject.written.lines[static_cast<std::size_t>(number - 1)];
    finding->edit = Edit{number, {line}, {std::string(line).replace(at, before.size(), after)}};
}

Review review_of(const Subject& subject, std::optional<bool> conda_forge) {
    Review review(subject, conda_forge);
    if (review.root.is_map())
        for (const auto check : {review_keys, review_metadata, review_licenses, review_requirements,
                                 review_python, review_downloads})
            check(review);
    else if (!subject.renderings.empty())
        warn_about({subject.recipe.path},
                   "this recipe cannot be read without a variant, so its keys, its metadata and "
                   "the spelling of its requirements are not checked");
    for (const auto check : {review_spacing, review_variant_files, review_settings, review_folder})
        check(review);
    return review;
}

yaml::Node vocabulary(const std::string& name) {
    const std::string file = "vocabulary/" + name + ".yaml";
    return yaml::parse(std::string(embedded_files().at(file)), file);
}

} // namespace megabuild::lint
