#include "lint/review.hpp"

#include "variant/version.hpp"

namespace megabuild::lint {
namespace {

bool is_older(const std::string& version, const std::string& than) {
    return variant::is_version(version) && variant::is_version(than) &&
           variant::compare_versions(version, than) < 0;
}

/// What the feedstock's own files give a platform, without the pinning.
variant::Config own_config(const Subject& subject, const std::string& platform) {
    variant::Sources sources{.takes_flat_zip_keys = true};
    for (const TextFile& file : subject.configs)
        (file.path.ends_with("variants.yaml") ? sources.variants : sources.conda_build_config) =
            variant::File{file.path, join(file.lines, "\n")};
    return variant::Stack(sources).on(platform, {{"BUILD_PLATFORM", platform}});
}

void check_macos(Review& review, const std::string& platform) {
    const variant::Config config = own_config(review.subject, platform);
    const auto values_of = [&](const std::string& key) {
        return config.has(key) ? config.values.at(key) : variant::Values();
    };
    for (const auto& value : values_of("MACOSX_DEPLOYMENT_TARGET"))
        review.add("macos-target", value.origin,
                   "conda-forge no longer takes the oldest macOS from MACOSX_DEPLOYMENT_TARGET",
                   "set c_stdlib_version for osx in its place");
    const variant::Values targets = values_of("c_stdlib_version"),
                          kits = values_of("MACOSX_SDK_VERSION");
    if (targets.empty() && kits.empty()) return;
    const std::string shared = review.pinned("c_stdlib_version", platform).value_or("");
    for (const auto& target : targets)
        if (is_older(target.text, shared))
            review.add("macos-target", target.origin,
                       "macOS " + target.text + " is older than the pinning's " + shared,
                       "remove this value for osx");
    for (std::size_t index = 0; index < kits.size(); ++index) {
        const std::string& target =
            targets.empty() ? shared : targets[targets.size() == kits.size() ? index : 0].text;
        if (is_older(kits[index].text, target))
            review.add("old-macos-sdk", kits[index].origin,
                       "the SDK " + kits[index].text + " cannot build for macOS " + target,
                       "raise it to " + target + ", or remove it");
    }
}

} // namespace

void review_variant_files(Review& review) {
    const std::vector<TextFile>& files = review.subject.configs;
    if (files.size() > 1)
        review.add("variant-files", files.back().at(0),
                   "the variants are split between this file and conda_build_config.yaml",
                   "keep one of the two");
    bool is_about_macos = false;
    for (const TextFile& file : files) {
        const std::string text = join(file.lines, "\n");
        if (trim(text).empty())
            review.add("variant-files", file.at(0), "this file is empty", "remove it");
        is_about_macos |= has_text(text, "MACOSX_") || has_text(text, "c_stdlib_version");
    }
    if (!is_about_macos) return;
    for (const auto& target : review.subject.renderings)
        if (target.platform.starts_with("osx-")) check_macos(review, target.platform);
}

} // namespace megabuild::lint
