#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

#include <fstream>
#include <functional>

namespace megabuild::run {

/// A running stage's log. Where a channel has a secret, the command writes to a file out of the
/// output folder, and its lines are copied from there without the secret. That file is closed to
/// other users, and goes with this object.
class StageLog {
public:
    /// Starts `file` with the command's line. `temp` is the stage's own.
    StageLog(const Path& file, const std::string& command, const Strings& secrets,
             const Path& temp);
    ~StageLog();
    StageLog(const StageLog&) = delete;
    StageLog& operator=(const StageLog&) = delete;

    /// Where the command's output is to go.
    const Path& destination() const { return destination_; }
    /// Passes on each line that has come since the last call. With `is_last`, also one with no end.
    void follow(bool is_last, const std::function<void(const std::string&)>& on_line);

private:
    const Strings& secrets_;
    const Path destination_;
    std::ifstream written_;
    std::ofstream copy_;
    std::string unfinished_line_;
};

} // namespace megabuild::run
