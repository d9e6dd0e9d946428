#pragma once

#include "run/context.hpp"
#include "run/stage.hpp"

namespace megabuild::run {

/// Gives the command that tests a package's file, with a channel that has the job's other packages,
/// in a temp folder.
using TestCommand =
    std::function<os::Command(const Path& package, const Path& channel, const Path& temp)>;

/// Adds a test stage for each package that a hand-written recipe's job has built. They may need one
/// another in any order, so all enter the channel when the last has passed.
void plan_package_tests(Stages& stages, const std::string& job, const Strings& packages,
                        const TestCommand& command, Context& context);

} // namespace megabuild::run
