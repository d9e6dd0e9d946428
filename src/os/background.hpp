#pragma once

#include "os/process.hpp"

#include <semaphore>

namespace megabuild::os {

/// A short command that runs while its caller does other work. It ends with this object.
class Background {
public:
    /// Its output is kept in files in its folder.
    explicit Background(const Command& command);

    /// Waits for its end, or until megabuild is interrupted.
    bool succeeds();
    std::string output() const { return read_bytes(output_); }

private:
    Path output_;
    std::optional<int> status_;
    std::binary_semaphore has_ended_{0};
    std::optional<ProcessTree> process_;
};

} // namespace megabuild::os
