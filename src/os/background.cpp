#include "os/background.hpp"

#include "os/machine.hpp"

namespace megabuild::os {

Background::Background(const Command& command) : output_(command.folder / "output.txt") {
    write_atomically(output_, "");
    process_.emplace(
        command, command.folder / "errors.txt", [this] { has_ended_.release(); }, output_);
}

bool Background::succeeds() {
    constexpr auto between_looks = std::chrono::milliseconds(100);
    while (process_ && !interrupt()) {
        status_ = process_->exit_status();
        // Its id is free from now on, and must not be ended later in another's hands.
        if (status_)
            process_.reset();
        else
            (void)has_ended_.try_acquire_for(between_looks);
    }
    return status_ == 0;
}

} // namespace megabuild::os
