#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

#include <functional>
#include <map>
#include <memory>

/// Starts other programs, and reads and sets the environment that they inherit.
namespace megabuild::os {

/// A folder that one command and its children see in the place of another. Only Linux can do that,
/// and not in every container. Elsewhere the command fails, and Windows ignores it.
struct Swap {
    Path folder, seen_at;
};

/// A program to start, with no shell in between.
struct Command {
    /// The first is the program's path.
    Strings arguments;
    /// The folder that it starts in; empty for ours.
    Path folder;
    /// Laid over our own variables. A missing value removes one.
    std::map<std::string, std::optional<std::string>> environment;
    std::vector<Swap> swaps;

    /// The arguments as they could be pasted into a shell.
    std::string text() const;
};

struct Captured {
    int status = 0;
    std::string output, errors;
};

/// Looks on PATH, and gives an absolute path.
std::optional<Path> find_program(const std::string& name);
/// Our own environment variables. On Windows, where case means nothing, the names are in upper
/// case.
std::map<std::string, std::string> environment_variables();
/// Sets one for us, and so for every command that we start.
void set_environment_variable(const std::string& name, const std::string& value);

/// Runs a short command to its end. A signal gives the status 128 plus its number.
Captured run_captured(const Command& command);

/// A command and everything that it starts. None of it outlives this object, even if megabuild is
/// killed.
class ProcessTree {
public:
    /// Both output streams are appended to `log`, unless `output` takes the standard one. Another
    /// thread calls `on_exit` when the command has ended.
    ProcessTree(const Command& command, const Path& log, std::function<void()> on_exit = {},
                const Path& output = {});
    ~ProcessTree();
    ProcessTree(const ProcessTree&) = delete;
    ProcessTree& operator=(const ProcessTree&) = delete;

    /// The command's status once it has ended.
    std::optional<int> exit_status();
    /// The resident memory of all its processes, in bytes.
    std::uint64_t memory() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace megabuild::os
