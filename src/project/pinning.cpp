#include "project/pinning.hpp"

#include "base/error.hpp"
#include "base/log.hpp"
#include "os/folders.hpp"
#include "project/conda_client.hpp"

#include <chrono>

namespace megabuild::project {
namespace {

namespace fs = std::filesystem;

const std::string pinning_package = "conda-forge-pinning", config_name = "conda_build_config.yaml";
/// Short, since a migration that a stale pinning lacks is taken for finished.
constexpr std::chrono::minutes fresh_for{15};

/// One folder for each fetched version. The file `current` names the last one, and its time is that
/// of the fetch.
class Cache {
public:
    std::optional<PinningFile> current() const {
        if (!fs::exists(marker_)) return std::nullopt;
        const std::string version(trim(read_bytes(marker_)));
        if (!fs::exists(folder_ / version / config_name)) return std::nullopt;
        return PinningFile{folder_ / version / config_name, version};
    }

    bool is_fresh() const {
        return current() && std::chrono::abs(fs::file_time_type::clock::now() -
                                             fs::last_write_time(marker_)) < fresh_for;
    }

    /// Throws Failure, and keeps what was cached, if the package cannot be had.
    void refresh() const {
        fs::create_directories(folder_);
        const os::FileLock lock(folder_ / "lock");
        lock.wait();
        if (is_fresh()) return;

        const Path prefix = folder_ / "incoming";
        os::remove_folder(prefix);
        create_environment(prefix, {"--no-deps", pinning_package});
        const std::string version = installed_version(prefix);
        if (!fs::exists(folder_ / version / config_name)) {
            os::remove_folder(folder_ / version);
            fs::rename(prefix, folder_ / version);
        }
        os::remove_folder(prefix);

        // Another run may still be reading the previous version.
        const auto previous = current();
        for (const auto& entry : fs::directory_iterator(folder_)) {
            const std::string name = entry.path().filename().string();
            if (entry.is_directory() && name != version && (!previous || name != previous->version))
                os::remove_folder(entry.path());
        }
        write_atomically(marker_, version + "\n");
        fs::last_write_time(marker_, fs::file_time_type::clock::now());
    }

private:
    static std::string installed_version(const Path& prefix) {
        if (fs::exists(prefix / config_name) && fs::is_directory(prefix / "conda-meta"))
            for (const auto& record : fs::directory_iterator(prefix / "conda-meta"))
                if (const auto name = record.path().filename().string();
                    name.starts_with(pinning_package + "-"))
                    return split(name.substr(pinning_package.size() + 1), '-').front();
        throw Failure("the package holds no " + config_name);
    }

    Path folder_ = os::user_cache_folder() / "pinning", marker_ = folder_ / "current";
};

} // namespace

PinningFile find_pinning(const Options& options) {
    if (!options.pinning.empty()) return {options.pinning};

    const Cache cache;
    if (!cache.is_fresh() && !(options.no_check_uptodate && cache.current())) {
        try {
            log::note("Fetching " + pinning_package);
            cache.refresh();
        } catch (const Failure& failure) {
            const std::string problem = "cannot fetch " + pinning_package + ": " + failure.what();
            if (!cache.current()) throw InputError({}, problem, "name a pinning file with -e FILE");
            log::warn(problem + "; using the cached copy");
        }
    }
    const PinningFile pinning = cache.current().value();
    log::note("Using " + pinning_package + " " + pinning.version);
    return pinning;
}

} // namespace megabuild::project
