#include "os/process.hpp"

#include "base/error.hpp"
#include "os/attached.hpp"
#include "os/posix/private_view.hpp"
#include "os/posix/session.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/readable_pipe.hpp>
#include <boost/process/v2/environment.hpp>
#include <boost/process/v2/process.hpp>
#include <boost/process/v2/start_dir.hpp>
#include <boost/process/v2/stdio.hpp>

#include <cstdio>
#include <sys/wait.h>
#include <thread>

namespace megabuild::os {
namespace {

namespace asio = boost::asio;
namespace process = boost::process::v2;

struct InOwnSession {
    template <class Launcher, class Program>
    boost::system::error_code on_exec_setup(Launcher&, const Program&, const char* const*&) const {
        enter_watched_session();
        return {};
    }
};

struct InView {
    template <class Launcher, class Program>
    boost::system::error_code on_exec_setup(Launcher&, const Program&, const char* const*&) const {
        view.enter();
        return {};
    }

    PrivateView view;
};

template <class... Extra>
process::process launch(asio::io_context& context, const Command& command, Extra&&... extra) {
    auto variables = environment_variables();
    for (const auto& [name, value] : command.environment) {
        if (value)
            variables[name] = *value;
        else
            variables.erase(name);
    }
    Strings assignments;
    for (const auto& [name, value] : variables) assignments.push_back(name + "=" + value);
    const Path folder = command.folder.empty() ? std::filesystem::current_path() : command.folder;
    try {
        return process::process(context, command.arguments.front(),
                                Strings(command.arguments.begin() + 1, command.arguments.end()),
                                process::process_environment(assignments),
                                process::process_start_dir(folder.native()),
                                std::forward<Extra>(extra)..., InView{PrivateView(command.swaps)});
    } catch (const boost::system::system_error& error) {
        throw Failure("cannot start " + command.arguments.front() + ": " + error.code().message());
    }
}

int status_of(const process::process& child) {
    const int native = child.native_exit_code();
    return WIFSIGNALED(native) ? 128 + WTERMSIG(native) : WEXITSTATUS(native);
}

std::string shell_word(const std::string& word) {
    constexpr auto harmless =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
    if (!word.empty() && word.find_first_not_of(harmless) == std::string::npos) return word;
    return quoted_for_sh(word);
}

} // namespace

std::string Command::text() const {
    Strings words;
    for (const auto& argument : arguments) words.push_back(shell_word(argument));
    return join(words, " ");
}

std::optional<Path> find_program(const std::string& name) {
    const auto found = process::environment::find_executable(name);
    if (found.empty()) return std::nullopt;
    return std::filesystem::absolute(found.native());
}

std::map<std::string, std::string> environment_variables() {
    std::map<std::string, std::string> variables;
    for (const auto& variable : process::environment::current())
        variables[variable.key().string()] = variable.value().string();
    return variables;
}

void set_environment_variable(const std::string& name, const std::string& value) {
    setenv(name.c_str(), value.c_str(), 1);
}

Captured run_captured(const Command& command) {
    asio::io_context context;
    asio::readable_pipe output(context), errors(context);
    auto child = launch(context, command, process::process_stdio{nullptr, output, errors});
    Captured captured;
    const auto until_closed = [](const boost::system::error_code&, std::size_t) {};
    asio::async_read(output, asio::dynamic_buffer(captured.output), until_closed);
    asio::async_read(errors, asio::dynamic_buffer(captured.errors), until_closed);
    context.run();
    child.wait();
    captured.status = status_of(child);
    return captured;
}

int run_attached(const Command& command) {
    asio::io_context context;
    auto child = launch(context, command);
    child.wait();
    return status_of(child);
}

struct ProcessTree::State {
    asio::io_context context;
    std::optional<process::process> child;
    int session = 0;
    std::jthread waiter;
};

ProcessTree::ProcessTree(const Command& command, const Path& log, std::function<void()> on_exit,
                         const Path& output)
    : state_(std::make_unique<State>()) {
    const auto close = [](std::FILE* file) { std::fclose(file); };
    const auto open = [](const Path& path) {
        std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "ab"));
        if (!file) throw Failure("cannot write " + path.string());
        return file;
    };
    const auto errors = open(log), results = open(output.empty() ? log : output);
    start_watcher();
    state_->child =
        launch(state_->context, command,
               process::process_stdio{nullptr, results.get(), errors.get()}, InOwnSession());
    state_->session = state_->child->id();
    if (!on_exit) return;
    state_->waiter =
        std::jthread([id = static_cast<id_t>(state_->session), tell = std::move(on_exit)] {
            // WNOWAIT leaves the status for `exit_status`.
            for (siginfo_t ended;
                 waitid(P_PID, id, &ended, WEXITED | WNOWAIT) != 0 && errno == EINTR;) {
            }
            tell();
        });
}

ProcessTree::~ProcessTree() {
    end_session(state_->session);
    boost::system::error_code already_ended;
    if (state_->child->running(already_ended)) state_->child->wait(already_ended);
}

std::optional<int> ProcessTree::exit_status() {
    if (state_->child->running()) return std::nullopt;
    return status_of(*state_->child);
}

std::uint64_t ProcessTree::memory() const {
    return session_memory(state_->session);
}

} // namespace megabuild::os
