#include "engine/phases.hpp"

#include "base/text.hpp"

#include <array>
#include <cstdio>

namespace megabuild::engine {
namespace {

using enum Phase;

/// How a line starts. The first that fits holds.
constexpr auto phase_signs = std::to_array<std::pair<std::string_view, Phase>>({
    // rattler-build
    {"Fetching source", copy},
    {"Restoring staging cache", copy},
    {"Platform: ", solve},
    {"│ Package ", install},
    {"✔ Successfully updated the build", install},
    {"✔ Successfully updated the", script},
    {"Copying done!", package},
    // conda-build
    {"Collecting package metadata", solve},
    {"Adding in variants from ", solve},
    {"Reloading output folder", solve},
    {"## Package Plan ##", install},
    {"source tree in: ", script},
    {"Packaging ", package},
    {"TEST START: ", test},
    // A spec's stage script
    {"Filling the work folder", copy},
    {"Filled it with ", script},
    {"+ cmake -S ", configure},
    {"+ meson setup ", configure},
    {"Building the wheel", configure},
    // Ninja prints a step only when it has ended.
    {"+ ninja ", compile},
    {"-- Build files have been written", compile},
    {"Leaving the tree to the engine", copy},
});

} // namespace

std::string_view phase_name(Phase phase) {
    switch (phase) {
    case copy: return "copy";
    case solve: return "solve";
    case install: return "install";
    case script: return "script";
    case configure: return "configure";
    case compile: return "compile";
    case package: return "package";
    case test: return "test";
    }
    return "";
}

std::optional<Steps> steps_in(std::string_view line) {
    constexpr std::size_t longest_count = 24;
    const auto bracket = line.find('[');
    if (bracket == std::string::npos) return std::nullopt;
    Steps steps;
    char end = 0;
    const std::string count(line.substr(bracket, longest_count));
    if (std::sscanf(count.c_str(), "[%9lld/%9lld%c", &steps.done, &steps.total, &end) != 3 ||
        end != ']')
        return std::nullopt;
    return steps;
}

std::optional<Phase> phase_begun_by(std::string_view line) {
    if (has_text(line, "] Re-running CMake")) return configure;
    // Ninja prints an install step before it runs, and so never reaches its total.
    if (const auto steps = steps_in(line))
        return steps->done < steps->total && !has_text(line, "] Install") ? compile : package;
    for (const std::string_view text = trim(line); const auto& [start, phase] : phase_signs)
        if (text.starts_with(start)) return phase;
    return std::nullopt;
}

} // namespace megabuild::engine
