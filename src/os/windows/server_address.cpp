#include "os/server_address.hpp"

#include "base/error.hpp"
#include "os/windows/api.hpp"

#include <vector>
#include <winsock2.h>

#include <iphlpapi.h>

namespace megabuild::os {

ServerAddress::ServerAddress(const Path&) {
    WSADATA library;
    WSAStartup(MAKEWORD(2, 2), &library);
    // The system picks a port for this socket, and hands out others before it comes back to it.
    const SOCKET trial = socket(AF_INET, SOCK_STREAM, IPPROTO_TCP);
    sockaddr_in address{.sin_family = AF_INET};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    const bool is_bound =
        bind(trial, generic, size) == 0 && getsockname(trial, generic, &size) == 0;
    closesocket(trial);
    if (!is_bound) throw Failure("cannot find a free port on the loopback address");
    text_ = std::to_string(ntohs(address.sin_port));
}

bool ServerAddress::is_taken() const {
    // Asks the system, since a connection to a closed port takes seconds to fail.
    std::vector<DWORD> buffer(1);
    for (DWORD size = 0;
         GetExtendedTcpTable(buffer.data(), &size, FALSE, AF_INET, TCP_TABLE_BASIC_LISTENER, 0) ==
         ERROR_INSUFFICIENT_BUFFER;)
        buffer.assign(size / sizeof(DWORD) + 1, 0);
    const auto* table = reinterpret_cast<const MIB_TCPTABLE*>(buffer.data());
    const MIB_TCPROW* rows = table->table;
    for (DWORD index = 0; index < table->dwNumEntries; ++index)
        if (std::to_string(ntohs(static_cast<u_short>(rows[index].dwLocalPort))) == text_)
            return true;
    return false;
}

void ServerAddress::clear() const {}

} // namespace megabuild::os
