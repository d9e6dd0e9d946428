#pragma once

#include "run/task.hpp"

/// What the scheduler tells the journal, the terminal and the report.
namespace megabuild::run {

/// What a stage's command left behind that is worth keeping.
struct Products {
    /// Also after a failure in packaging, so that a wrong licence path does not cost the compile.
    std::optional<state::TreeRecord> tree;
    std::optional<state::BuildRecord> build;
    std::vector<engine::Package> packages;
    /// After a test that passed, the checksum of each package that it had to be given.
    std::map<std::string, std::string> tested_with;
};

/// Each call comes from the scheduler's thread. An exception from `started` or `produced` fails
/// the task.
class Listener {
public:
    virtual ~Listener() = default;

    /// Before anything is prepared for the task, and again for each further try.
    virtual void started(const Task&) {}
    virtual void produced(const Task&, const Products&) {}
    /// Once for each task that was not up to date, whether or not it ever started.
    virtual void ended(const Task&) {}
    /// The running tasks have new measurements.
    virtual void progressed() {}
    virtual void notice(const std::string&) {}
};

using Listeners = std::vector<Listener*>;

} // namespace megabuild::run
