#pragma once

#include "os/process.hpp"

namespace megabuild::os {

/// Gives a new process a view of the file system in which some folders are swapped.
class PrivateView {
public:
    explicit PrivateView(std::vector<Swap> swaps);

    /// For between `fork` and `exec`, so it allocates nothing. Ends the process if it fails.
    void enter() const;

private:
    bool mount_all() const;

    const std::vector<Swap> swaps_;
    const std::string user_map_, group_map_;
};

} // namespace megabuild::os
