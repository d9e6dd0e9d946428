// Reaches src/os from the tests, natively and under Wine: os_probe ACTION ARGUMENTS...
#include "os/folders.hpp"
#include "os/jobserver.hpp"
#include "os/machine.hpp"
#include "os/process.hpp"
#include "os/server_address.hpp"

#include <fstream>
#include <iostream>
#include <thread>

namespace {

using namespace megabuild;
using namespace std::chrono_literals;

std::string self;

os::Command probe(Strings arguments) {
    arguments.insert(arguments.begin(), self);
    return {arguments};
}

bool is_locked(const Path& file) {
    return !os::FileLock(file).try_take();
}

/// Starts a child whose own child holds the lock, and ends the tree, or else waits to be killed.
void start_tree(const std::string& lock, bool waits) {
    std::optional<os::ProcessTree> tree(std::in_place, probe({"capture", "hog", lock}),
                                        lock + ".log");
    while (!std::filesystem::exists(lock + ".taken") && !tree->exit_status())
        std::this_thread::sleep_for(20ms);
    std::cout << is_locked(lock) << ' ' << tree->memory() << std::endl;
    if (waits) std::this_thread::sleep_for(10min);
    tree.reset();
    std::cout << is_locked(lock) << '\n';
}

/// Runs a command as the one job of a jobserver's client, and counts the free slots after it.
int serve_slots(const Strings& command) {
    const os::PrivateFolder folder;
    os::Jobserver jobserver(folder.path() / "jobs", 4);
    jobserver.try_take();
    const auto result = os::run_captured(
        {.arguments = command, .environment = {{"MAKEFLAGS", jobserver.makeflags()}}});
    int free = 0;
    while (jobserver.try_take()) ++free;
    std::cout << result.output << result.errors << free << '\n';
    return result.status;
}

int act(const std::string& action, const Strings& arguments) {
    if (action == "echo") {
        for (const auto& argument : arguments) std::cout << argument << '\0';
        std::cerr << os::environment_variables()["PROBE_VALUE"] << std::string(200'000, '.');
        return 7;
    }
    if (action == "capture") {
        os::Command command = probe(arguments);
        command.environment["PROBE_VALUE"] = "\u00e9 \u65e5";
        const auto result = os::run_captured(command);
        std::cout << result.output << result.errors;
        return result.status;
    }
    if (action == "hog") {
        const std::string memory(100'000'000, 'x');
        const os::FileLock lock(arguments[0]);
        lock.wait();
        std::ofstream(arguments[0] + ".taken") << memory[arguments[0].size()];
        std::this_thread::sleep_for(10min);
    }
    if (action == "tree" || action == "tree-and-wait") start_tree(arguments[0], action != "tree");
    if (action == "lock") os::FileLock(arguments[0]).wait();
    if (action == "address") {
        const os::ServerAddress address(arguments[0]);
        std::cout << address.is_taken() << ' ' << address.text() << std::endl;
        while (!address.is_taken()) std::this_thread::sleep_for(50ms);
    }
    if (action == "slots") return serve_slots(arguments);
    if (action == "size")
        std::cout << os::folder_size(arguments[0]).own << ' '
                  << os::folder_size(arguments[0]).shared;
    if (action == "remove") {
        // As a virus scanner does, for a moment.
        const std::jthread scanner([file = std::ifstream(Path(arguments.back()))]() mutable {
            std::this_thread::sleep_for(500ms);
            file.close();
        });
        os::remove_folder(arguments[0]);
    }
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    os::prepare_streams();
    self = argv[0];
    try {
        return act(argv[1], {argv + 2, argv + argc});
    } catch (const std::exception& error) {
        std::cout << error.what() << '\n';
        return 1;
    }
}
