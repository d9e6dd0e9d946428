#include "os/token_pool.hpp"

#include "base/error.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace megabuild::os {

TokenPool::TokenPool(const Path& pipe) : address_("fifo:" + pipe.string()) {
    if (mkfifo(pipe.c_str(), 0600) == 0)
        handle_ = open(pipe.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (handle_ < 0) throw Failure("cannot make the jobserver's pipe " + pipe.string());
}

TokenPool::~TokenPool() {
    close(static_cast<int>(handle_));
}

bool TokenPool::take(std::chrono::milliseconds patience) const {
    pollfd readable{static_cast<int>(handle_), POLLIN, 0};
    poll(&readable, 1, static_cast<int>(patience.count()));
    char token = 0;
    return read(readable.fd, &token, 1) == 1;
}

void TokenPool::put(unsigned count) const {
    const std::string tokens(count, '+');
    if (write(static_cast<int>(handle_), tokens.data(), count) != static_cast<ssize_t>(count))
        throw Failure("cannot write to the jobserver's pipe");
}

} // namespace megabuild::os
