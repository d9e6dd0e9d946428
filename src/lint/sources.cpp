#include "lint/checks.hpp"

namespace megabuild::lint {
namespace {

/// A template hides the address, so this takes the `url` whose start and end are most like it.
Position place_of_url(const Subject& subject, const recipe::Output& output, std::string_view url) {
    Position best = subject.place_of(output, {});
    std::ptrdiff_t best_score = -1;
    const recipe::Outline& whole = subject.written_outline(output);
    std::vector<const recipe::Outline*> sections{&whole["source"]};
    if (!subject.spec) sections.push_back(&subject.part_of(output)["source"]);
    // The first source of an output that inherits may be the staging output's.
    if (!output.inherits.empty()) sections = whole.find_all("source");
    for (const auto* sources : sections)
        for (const auto* entry : sources->find_all("url")) {
            const auto code = subject.written.code_on(entry->line);
            const auto text = trim(code.substr(code.find(':') + 1));
            const auto score =
                (std::ranges::mismatch(text, url).in1 - text.begin()) +
                (std::mismatch(text.rbegin(), text.rend(), url.rbegin(), url.rend()).first -
                 text.rbegin());
            if (score <= best_score) continue;
            best = {subject.written.path, entry->line};
            best_score = score;
        }
    return best;
}

void check_checksums(const Subject& subject, const std::string& platform,
                     const recipe::Output& output, Findings& findings) {
    const Strings digests{"sha256", "sha512", "sha384", "sha224", "sha1", "md5"};
    for (const recipe::Source& source : output.sources) {
        const auto is_given = [&](const auto& key) {
            return source.contains(key) && !source.at(key).empty();
        };
        if (!is_given("url") || std::ranges::any_of(digests, is_given)) continue;
        findings.push_back(
            {.code = "missing-checksum",
             .position = place_of_url(subject, output, source.at("url")),
             .message = source.at("url") + " has no checksum, so a changed download goes unnoticed",
             .fix = "add its sha256",
             .platforms = {platform}});
    }
}

/// Whether the file is in none of the folders where the engine will look, all of which are on this
/// disk.
bool is_surely_absent(const Subject& subject, const recipe::Output& output,
                      const std::string& name) {
    const Path recipe_folder = subject.inputs.recipe.path;
    if (name.find_first_of("*?[{$%") != std::string::npos || Path(name).has_root_directory())
        return false;
    const auto lacks_it = [&](const recipe::Source& source) {
        if (!source.contains("path") || source.size() > 1) return false;
        const Path folder = (recipe_folder / source.at("path")).lexically_normal();
        return std::filesystem::is_directory(folder) && !std::filesystem::exists(folder / name);
    };
    return !std::filesystem::exists(recipe_folder / name) && !output.sources.empty() &&
           std::ranges::all_of(output.sources, lacks_it);
}

/// Whether an `about` section says that no licence file is due: with an empty list, or with a
/// licence that asks for no notice.
bool needs_no_licence_file(const TextFile& file, const recipe::Outline& about) {
    static const Strings without_notice =
        split_words("0BSD blessing CC0-1.0 MIT-0 Unlicense LicenseRef-Public-Domain");
    const Strings license = split_words(file.code_on(about["license"].lines));
    return has_text(file.code_on(about["license_file"].lines), "[]") ||
           (license.size() == 2 && has_item(without_notice, license.back()));
}

void check_licence(const Subject& subject, const std::string& platform,
                   const recipe::Output& output, Findings& findings) {
    const TextFile& file = subject.written;
    const recipe::Outline& shared = subject.written_outline(output)["about"];
    const recipe::Outline& own = subject.spec ? shared : subject.part_of(output)["about"];
    const Strings& names = output.details.license_files;
    const bool has_own = !subject.spec && !own.is_absent();
    // conda-forge wants a file at the top level of every recipe.yaml.
    const bool may_do_without =
        subject.inputs.format == recipe::Format::meta_yaml || (has_own && &own != &shared);
    if (names.empty() && !(may_do_without && needs_no_licence_file(file, has_own ? own : shared))) {
        findings.push_back({.code = "missing-license-file",
                            .position = {file.path, std::max((has_own ? own : shared).line, 1)},
                            .message = has_own ? "no licence file goes into '" + output.name + "'"
                                               : "no licence file goes into the package",
                            .fix = "name it in about.license_file",
                            .platforms = {platform}});
    }
    for (const auto& name : names) {
        if (!is_surely_absent(subject, output, name)) continue;
        auto place = file.find(name, own.lines);
        if (!place) place = file.find(name, shared.lines);
        findings.push_back({.code = "missing-license-file",
                            .position = place.value_or(subject.place_of(output, {})),
                            .message = "the licence file '" + name +
                                       "' is neither in the source nor beside the recipe",
                            .fix = "correct its path, unless the build makes it",
                            .platforms = {platform}});
    }
}

} // namespace

void check_sources(const Subject& subject, Findings& findings) {
    for_each_output(subject,
                    [&](const plan::TargetRendering& target, const recipe::Output& output) {
                        if (output.staging) return;
                        check_checksums(subject, target.platform, output, findings);
                        check_licence(subject, target.platform, output, findings);
                    });
}

} // namespace megabuild::lint
