#include "os/background.hpp"

#include "os/machine.hpp"

namespace megabuild::os {

Background::Background(const Command& command) : output_(command.folder / "output.txt") {
    write_atomically(output_, "");
    process_.emplace(command, command.folder / "errors.txt", [this] { has_ended_.release(); }, output_);
}

bool Background::succeeds() {
    constexpr auto between_looks = std::chrono::milliseconds(100);
    while (!interrupt()) {
        if (const auto status = process_->exit_status()) return status == 0;
        (void)has_ended_.try_acquire_for(between_looks);
    }
    return false;
}

} // namespace megabuild::os
