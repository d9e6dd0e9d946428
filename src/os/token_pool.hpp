#pragma once

#include "base/files.hpp"

#include <chrono>
#include <cstdint>

/// The part of a jobserver that differs by system.
namespace megabuild::os {

/// Tokens that other processes can take and return: a named pipe, or a named semaphore on Windows.
class TokenPool {
public:
    /// It starts empty. `pipe` must lie in a folder of this run's own.
    explicit TokenPool(const Path& pipe);
    ~TokenPool();
    TokenPool(const TokenPool&) = delete;
    TokenPool& operator=(const TokenPool&) = delete;

    /// Takes one token. False if none comes in that time.
    bool take(std::chrono::milliseconds patience = {}) const;
    /// Adds tokens.
    void put(unsigned count) const;
    /// What follows `--jobserver-auth=`.
    const std::string& address() const { return address_; }

private:
    std::string address_;
    std::intptr_t handle_ = -1;
};

} // namespace megabuild::os
