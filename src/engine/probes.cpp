#include "engine/probes.hpp"

#include "base/hash.hpp"
#include "base/yaml_writer.hpp"
#include "recipe/conda_functions.hpp"

namespace megabuild::engine {

Probes::Probes(const std::vector<Environments>& asked) {
    for (const auto& environments : asked)
        questions_.insert(environments.specs.begin(), environments.specs.end());
}

std::string Probes::name_of(const Question& question) {
    const std::string text = question.first + "\n" + join(question.second, "\n");
    return "megabuild-probe-" + sha1(text).substr(0, 16);
}

std::string Probes::recipe_text() const {
    std::vector<yaml::Node> outputs;
    for (const auto& question : questions_) {
        const auto& [environment, specs] = question;
        Strings packages;
        for (const auto& spec : specs) packages.push_back(recipe::package_name(spec));
        // What the tools export is among the host's specs already, unless the recipe ignores it.
        const yaml::Node requirements = yaml::map(
            {{environment, yaml::strings(specs)},
             {"ignore_run_exports", yaml::map({{"from_package", yaml::strings(packages)}})}});
        const yaml::Node package =
            yaml::map({{"name", yaml::string(name_of(question))}, {"version", yaml::string("0")}});
        outputs.push_back(yaml::map({{"package", package}, {"requirements", requirements}}));
    }
    const yaml::Node name = yaml::map({{"name", yaml::string("megabuild-probes")}});
    return yaml::write(yaml::map({{"recipe", name}, {"outputs", yaml::sequence(outputs)}})).text;
}

bool Probes::include(const Probes& others) const {
    return std::ranges::includes(questions_, others.questions_);
}

std::vector<Probes> Probes::one_by_one() const {
    std::vector<Probes> all;
    for (const auto& question : questions_)
        all.emplace_back(std::vector<Environments>()).questions_.insert(question);
    return all;
}

std::vector<std::optional<Solve>> Probes::answers(const std::vector<Environments>& asked,
                                                  const std::map<std::string, Solve>& solves) {
    std::vector<std::optional<Solve>> all;
    for (const auto& environments : asked) {
        std::optional<Solve>& answer = all.emplace_back(Solve());
        for (const Question question : environments.specs) {
            const auto solved = solves.find(name_of(question));
            if (solved == solves.end()) answer.reset();
            if (answer && solved->second.contains(question.first))
                (*answer)[question.first] = solved->second.at(question.first);
        }
    }
    return all;
}

} // namespace megabuild::engine
