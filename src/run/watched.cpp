#include "run/watched.hpp"

namespace megabuild::run {

engine::Solve packages_named(const engine::Solve& solve, const NamesByEnvironment& names) {
    engine::Solve named;
    for (const auto& [environment, wanted] : names)
        for (const auto& name : wanted)
            if (solve.contains(environment) && solve.at(environment).contains(name))
                named[environment][name] = solve.at(environment).at(name);
    return named;
}

engine::Environments keep_used(engine::Environments environments, const NamesByEnvironment& used,
                               const Strings& asked_for) {
    // These only drive the build, and bring much that changes often, such as OpenSSL.
    const Strings drivers{"cmake", "ninja", "python", "pip", "patch", "m2-patch"};
    Strings reached = asked_for;
    for (std::size_t next = 0; next < reached.size(); ++next)
        if (!has_item(drivers, reached[next]))
            for (const auto& name : environments.depends[reached[next]])
                if (!has_item(drivers, name)) add_once(reached, name);
    NamesByEnvironment names = used;
    for (const auto& [environment, packages] : environments.solve)
        std::ranges::copy(reached, std::back_inserter(names[environment]));
    environments.solve = packages_named(environments.solve, names);
    return environments;
}

engine::Environments leave_out(engine::Environments environments, const Strings& names) {
    for (auto& [environment, packages] : environments.solve)
        for (const auto& name : names) packages.erase(name);
    std::erase_if(environments.solve, [](const auto& entry) { return entry.second.empty(); });
    return environments;
}

} // namespace megabuild::run
