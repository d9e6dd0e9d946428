#pragma once

#include "ci/addresses.hpp"
#include "os/process.hpp"
#include "os/server_address.hpp"
#include "run/lane.hpp"
#include "state/store.hpp"

#include <chrono>

namespace megabuild::run {

/// An sccache server of our own, on its own socket and folder. The user's server plays no part, and
/// the user's settings only on request. Only the server is given credentials.
class CompilerCache {
public:
    struct Counts {
        long long hits = 0, misses = 0, writes = 0, write_errors = 0;
    };

    /// `socket_folder` is private to this run. Nothing starts yet.
    CompilerCache(Path program, const state::Store& kept, Path socket_folder);
    ~CompilerCache();
    CompilerCache(const CompilerCache&) = delete;
    CompilerCache& operator=(const CompilerCache&) = delete;

    /// A server on the same store whose compilers see a side lane. Nothing starts yet.
    std::unique_ptr<CompilerCache> for_side_lane(const Lane& lane) const;
    /// A server lists the local folder only once, and so misses what another one stores there.
    /// The next one that starts will not.
    void stop_if_local();

    /// Call it before the server starts. `size` is in sccache's notation, or empty.
    void use(ci::CacheStore store, std::string size);
    /// The next server that starts reads the local folder, and stores nothing.
    void read_only() { store_ = {.variables = {{"SCCACHE_LOCAL_RW_MODE", "READ_ONLY"}}}; }

    /// Starts the server, or starts it again if it died. A store that does not answer gives way to
    /// the local folder.
    void ensure_running();
    /// Call it often during a build. A lost store would hold up every compile, so it then changes
    /// to the local folder.
    void watch();
    /// Ends the server once the finished objects are stored, and with it the compilers, which are
    /// its children.
    void kill();

    /// The program, at a path that stays the same from run to run, as it is part of every compile's
    /// command.
    Path launcher() const;
    /// What leads a client to this server.
    std::map<std::string, std::string> client_environment() const;
    /// Since the run began, or nothing if the server does not answer.
    std::optional<Counts> counts() const;
    std::uint64_t memory() const;

private:
    using Time = std::chrono::steady_clock::time_point;

    os::Command command(const Strings& arguments) const;
    os::Command server_command(const os::ServerAddress& address) const;
    /// Not in the output folder, as a store's errors may repeat its credentials.
    Path server_log() const { return lane_.real(workspace_.root / "sccache.log"); }
    bool start_server();
    void give_up_store();
    bool has_outside_store() const;

    Path program_;
    const state::Store& state_;
    const state::Workspace& workspace_ = state_.workspace;
    Lane lane_{workspace_};
    /// It is written once in a run, since any lane may be starting it.
    bool has_launcher_ = false;
    Path socket_folder_;
    const os::ServerAddress address_{socket_folder_ / "sccache"},
        probe_address_{socket_folder_ / "probe"};
    ci::CacheStore store_;
    std::string size_;
    std::optional<os::ProcessTree> server_;
    /// A second server, which starts only if it can reach the store.
    std::optional<os::ProcessTree> probe_;
    Time last_look_;
    Counts at_last_look_, of_earlier_servers_;
};

} // namespace megabuild::run
