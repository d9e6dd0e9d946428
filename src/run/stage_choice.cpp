#include "run/stage_choice.hpp"

#include "base/error.hpp"

namespace megabuild::run {
namespace {

enum Phase { core_phase, bindings_phase, test_phase, past_all_phases };

/// A metapackage needs only the core, and a hand-written recipe's job is all core.
Phase phase_of(const Stage& stage) {
    if (stage.is_test()) return test_phase;
    return stage.kind == "bindings" || stage.kind == "suite" ? bindings_phase : core_phase;
}

} // namespace

Stages choose_stages(Stages all, const std::string& choice, bool with_tests) {
    const std::map<std::string, std::pair<Phase, Phase>> phases{
        {"", {core_phase, test_phase}},          {"core", {core_phase, core_phase}},
        {"build", {core_phase, bindings_phase}}, {"bindings", {bindings_phase, bindings_phase}},
        {"test", {test_phase, test_phase}},      {"verify", {past_all_phases, past_all_phases}}};
    const auto [first, last] = phases.at(choice);
    Stages chosen;
    std::map<const Stage*, const Stage*> moved;
    for (auto& stage : all) {
        const Phase phase = phase_of(stage);
        if (phase < first && !stage.succeeded())
            throw InputError(
                {},
                "--stage " + choice + " needs " + stage.title() +
                    " to be finished: " + stage.reason,
                "run the earlier stages first, or name what they handed over with --take-over");
        if (phase >= first && phase <= last && (with_tests || !stage.is_test()))
            moved[&stage] = &chosen.emplace_back(std::move(stage));
    }
    for (auto& stage : chosen) {
        for (auto* needs : {&stage.needs, &stage.needs_one_of}) {
            for (auto& needed : *needs) needed = moved[needed];
            std::erase(*needs, nullptr);
        }
    }
    return chosen;
}

} // namespace megabuild::run
