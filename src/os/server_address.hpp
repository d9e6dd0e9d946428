#pragma once

#include "base/files.hpp"

/// Where sccache's server listens. A socket in a private folder keeps other users out. sccache has
/// only TCP on Windows, where any local user can connect.
namespace megabuild::os {

/// Where a server of ours listens: a socket in the file system, or on Windows a free port of the
/// loopback address.
class ServerAddress {
public:
    explicit ServerAddress(const Path& socket);

    /// The path, or the port's number.
    const std::string& text() const { return text_; }
    /// A server listens there. A socket stays after its server has died.
    bool is_taken() const;
    /// Removes what a dead server left.
    void clear() const;

private:
    std::string text_;
};

} // namespace megabuild::os
