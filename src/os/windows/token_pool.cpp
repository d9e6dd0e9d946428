#include "os/token_pool.hpp"

#include "base/error.hpp"
#include "os/windows/api.hpp"

#include <climits>

namespace megabuild::os {

TokenPool::TokenPool(const Path& pipe)
    : address_(pipe.parent_path().filename().string() + "-" + pipe.filename().string()) {
    handle_ = reinterpret_cast<std::intptr_t>(
        CreateSemaphoreW(nullptr, 0, LONG_MAX, to_wide(address_).c_str()));
    if (handle_ == 0) throw Failure("cannot make the jobserver's semaphore: " + error_text());
}

TokenPool::~TokenPool() {
    CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

bool TokenPool::take(std::chrono::milliseconds patience) const {
    return WaitForSingleObject(reinterpret_cast<HANDLE>(handle_),
                               static_cast<DWORD>(patience.count())) == WAIT_OBJECT_0;
}

void TokenPool::put(unsigned count) const {
    if (count > 0 &&
        !ReleaseSemaphore(reinterpret_cast<HANDLE>(handle_), static_cast<LONG>(count), nullptr))
        throw Failure("cannot return a slot to the jobserver: " + error_text());
}

} // namespace megabuild::os
