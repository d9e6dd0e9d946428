#pragma once

#include "engine/output.hpp"

#include <optional>
#include <set>

/// rattler-build solves no staging output without building it, and no output before its siblings
/// exist. So a solve goes through a recipe of probes: outputs that each ask for one environment.
namespace megabuild::engine {

class Probes {
public:
    /// Most stages have the same build environment, which then gets one probe.
    explicit Probes(const std::vector<Environments>& asked);

    std::string recipe_text() const;
    bool include(const Probes& others) const;
    /// Each probe as a recipe of its own.
    std::vector<Probes> one_by_one() const;
    std::size_t size() const { return questions_.size(); }

    /// What each of `asked` was solved to, or nothing if one of its probes is missing. `solves` go
    /// by the name of the probe.
    static std::vector<std::optional<Solve>> answers(const std::vector<Environments>& asked,
                                                     const std::map<std::string, Solve>& solves);

private:
    /// An environment's name, and what it is asked to hold.
    using Question = std::pair<std::string, Strings>;

    static std::string name_of(const Question& question);

    std::set<Question> questions_;
};

} // namespace megabuild::engine
