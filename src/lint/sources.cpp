#include "lint/checks.hpp"

namespace megabuild::lint {
namespace {

void check_checksums(const Subject& subject, const std::string& platform,
                     const recipe::Output& output, Findings& findings) {
    const Strings digests{"sha256", "sha512", "sha384", "sha224", "sha1", "md5"};
    for (const recipe::Source& source : output.sources) {
        const auto is_given = [&](const auto& key) {
            return source.contains(key) && !source.at(key).empty();
        };
        if (!is_given("url") || std::ranges::any_of(digests, is_given)) continue;
        const TextFile& file = subject.written;
        // A template hides the address, so the line is the `url` that shares the longest end or
        // start with it.
        Position best = subject.place_of(output, {});
        std::ptrdiff_t best_score = -1;
        for (const Span sources : blocks_of(file, "source", whole(file)))
            for (std::size_t index = sources.begin; index < sources.end; ++index) {
                const auto code = trim(code_of(file.lines[index]));
                if (!has_text(code, "url:")) continue;
                const std::string& url = source.at("url");
                const auto written = trim(code.substr(code.find("url:") + 4));
                const auto score =
                    (std::ranges::mismatch(written, url).in1 - written.begin()) +
                    (std::mismatch(written.rbegin(), written.rend(), url.rbegin(), url.rend())
                         .first -
                     written.rbegin());
                if (score > best_score)
                    std::tie(best, best_score) = std::pair(file.at(index), score);
            }
        findings.push_back(
            {.code = "missing-checksum",
             .position = best,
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

void check_licence(const Subject& subject, const std::string& platform,
                   const recipe::Output& output, Findings& findings) {
    const TextFile& file = subject.written;
    const auto abouts = blocks_of(file, "about", whole(file));
    const Strings& names = output.details.license_files;
    if (names.empty()) {
        const bool has_own =
            !subject.spec && !blocks_of(file, "about", subject.sections_of(output).front()).empty();
        const Position shared = abouts.empty() ? file.at(0) : file.at(abouts.back().begin);
        findings.push_back({.code = "missing-license-file",
                            .position = has_own ? subject.place_of(output, {"about:"}) : shared,
                            .message = has_own ? "no licence file goes into '" + output.name + "'"
                                               : "no licence file goes into the package",
                            .fix = "name it in about.license_file",
                            .platforms = {platform}});
    }
    for (const auto& name : names) {
        if (!is_surely_absent(subject, output, name)) continue;
        const auto line =
            line_with(file, name, {abouts.empty() ? 0 : abouts.front().begin, file.lines.size()});
        findings.push_back({.code = "missing-license-file",
                            .position = line ? file.at(*line) : subject.place_of(output, {}),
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
