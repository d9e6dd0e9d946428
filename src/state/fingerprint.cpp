#include "state/fingerprint.hpp"

namespace megabuild::state {
namespace {

struct InputFacts {
    Input input;
    const char *key, *words;
};

const std::vector<InputFacts> input_facts{
    {Input::source, "source", "the source"},
    {Input::source_description, "source_description", "the source's description"},
    {Input::recipe_files, "recipe_files", "a patch or a file in recipe/"},
    {Input::stage_script, "stage_script", "megabuild's stage script"},
    {Input::build_settings, "build_settings", "its build settings"},
    {Input::requirements, "requirements", "its requirements"},
    {Input::context, "context", "the version or context"},
    {Input::variant, "variant", "the variant"},
    {Input::variables, "variables", "an environment variable"},
    {Input::tests, "tests", "its tests"},
    {Input::test_files, "test_files", "a test's file"},
    {Input::description, "description", "its description"},
    {Input::edited, "edited", "a file, during the last build,"},
};

const InputFacts& facts_of(Input input) {
    return *std::ranges::find(input_facts, input, &InputFacts::input);
}

} // namespace

std::string input_key(Input input) {
    return facts_of(input).key;
}

Input input_of(const std::string& key) {
    const auto found = std::ranges::find(input_facts, key, &InputFacts::key);
    return found == input_facts.end() ? Input::edited : found->input;
}

bool shapes_contents(Input input) {
    return input != Input::tests && input != Input::test_files && input != Input::description;
}

Fingerprint contents_of(Fingerprint inputs) {
    std::erase_if(inputs, [](const auto& entry) { return !shapes_contents(entry.first); });
    return inputs;
}

std::string difference(const Fingerprint& recorded, const Fingerprint& now) {
    if (recorded.contains(Input::edited))
        return facts_of(Input::edited).words + std::string(" changed");
    Strings changed;
    for (const auto& facts : input_facts) {
        const auto digest_in = [&](const Fingerprint& inputs) {
            return inputs.contains(facts.input) ? inputs.at(facts.input) : "";
        };
        if (digest_in(recorded) != digest_in(now)) changed.emplace_back(facts.words);
    }
    return changed.empty() ? "" : join(changed, " and ") + " changed";
}

std::string difference(const engine::Solve& recorded, const engine::Solve& now) {
    Strings changed;
    for (const auto& [environment, packages] : recorded) {
        for (const auto& [name, before] : packages) {
            if (!now.contains(environment) || !now.at(environment).contains(name)) {
                add_once(changed, name + " is gone");
            } else if (const auto& after = now.at(environment).at(name);
                       after.version != before.version) {
                add_once(changed, name + " " + before.version + " is now " + after.version);
            } else if (after != before) {
                add_once(changed, name + " " + after.version + " has a new build");
            }
        }
    }
    return changed.empty() ? "" : "a dependency changed: " + join(changed, ", ");
}

} // namespace megabuild::state
