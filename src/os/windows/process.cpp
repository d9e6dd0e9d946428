#include "os/process.hpp"

#include "base/error.hpp"
#include "base/log.hpp"
#include "os/attached.hpp"
#include "os/interactive.hpp"
#include "os/windows/api.hpp"

#include <thread>

#include <future>
#include <psapi.h>

namespace megabuild::os {
namespace {

/// Quoted so that the C runtime of the program reads it back as one argument.
std::string command_word(const std::string& word) {
    if (!word.empty() && word.find_first_of(" \t\n\v\"&|<>^()") == std::string::npos) return word;
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
        if (letter == '"') quoted.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, '\\') + '"';
}

std::wstring environment_block(const Command& command) {
    auto variables = environment_variables();
    for (const auto& [name, value] : command.environment) {
        if (value)
            variables[to_upper(name)] = *value;
        else
            variables.erase(to_upper(name));
    }
    std::wstring block;
    for (const auto& [name, value] : variables) block += to_wide(name + "=" + value) + L'\0';
    return block + L'\0';
}

/// Starts a command that inherits its three streams and no other handle. Given a Job Object, the
/// command joins it before it runs, so that no child escapes.
Handle launch(const Command& command, HANDLE output, HANDLE errors, HANDLE job,
              HANDLE users_input = nullptr) {
    const Handle no_input = open_shared(L"NUL", GENERIC_READ, OPEN_EXISTING);
    const HANDLE input = users_input ? users_input : no_input.get();
    std::vector<HANDLE> inherited{input, output};
    if (errors != output) inherited.push_back(errors);
    for (const HANDLE handle : inherited)
        SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> attributes(size);
    STARTUPINFOEXW startup{{.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = input,
                            .hStdOutput = output,
                            .hStdError = errors},
                           reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              inherited.data(), inherited.size() * sizeof(HANDLE), nullptr,
                              nullptr);

    std::wstring line = to_wide(command.text()), block = environment_block(command);
    // In a group of its own it does not get the console's Ctrl-C, and is ended by us, in order.
    const DWORD flags = CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT |
                        (job ? CREATE_SUSPENDED : 0) |
                        (job && !users_input ? CREATE_NEW_PROCESS_GROUP : 0);
    PROCESS_INFORMATION started;
    const bool has_started = CreateProcessW(
        to_wide(command.arguments.front()).c_str(), line.data(), nullptr, nullptr, TRUE, flags,
        block.data(), command.folder.empty() ? nullptr : command.folder.c_str(),
        &startup.StartupInfo, &started);
    const DWORD code = GetLastError();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    if (!has_started)
        throw Failure("cannot start " + command.arguments.front() + ": " + error_text(code));

    Handle process(started.hProcess);
    const Handle thread(started.hThread);
    if (job && !AssignProcessToJobObject(job, process.get())) {
        const std::string cause = error_text();
        TerminateProcess(process.get(), 1);
        throw Failure("cannot keep " + command.arguments.front() + " in a job: " + cause);
    }
    ResumeThread(thread.get());
    return process;
}

struct Pipe {
    Pipe() {
        HANDLE ends[2];
        if (!CreatePipe(&ends[0], &ends[1], nullptr, 0))
            throw Failure("cannot make a pipe: " + error_text());
        reading.reset(ends[0]);
        writing.reset(ends[1]);
    }

    std::string read_to_end() {
        writing.reset();
        std::string text;
        char part[65536];
        for (DWORD count = 0; ReadFile(reading.get(), part, sizeof part, &count, nullptr);)
            text.append(part, count);
        return text;
    }

    Handle reading, writing;
};

std::optional<int> status_after(const Handle& process, DWORD milliseconds) {
    DWORD status = 0;
    if (WaitForSingleObject(process.get(), milliseconds) != WAIT_OBJECT_0) return std::nullopt;
    GetExitCodeProcess(process.get(), &status);
    return static_cast<int>(status);
}

std::vector<Handle> members_of(const Handle& job) {
    constexpr std::size_t most_members = 4096;
    std::vector<ULONG_PTR> buffer(most_members);
    auto* list = reinterpret_cast<JOBOBJECT_BASIC_PROCESS_ID_LIST*>(buffer.data());
    QueryInformationJobObject(job.get(), JobObjectBasicProcessIdList, list,
                              static_cast<DWORD>(most_members * sizeof(ULONG_PTR)), nullptr);
    const ULONG_PTR* ids =
        buffer.data() +
        offsetof(JOBOBJECT_BASIC_PROCESS_ID_LIST, ProcessIdList) / sizeof(ULONG_PTR);
    std::vector<Handle> members;
    for (DWORD index = 0; index < list->NumberOfProcessIdsInList; ++index)
        if (Handle member{OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, FALSE,
                                      static_cast<DWORD>(ids[index]))})
            members.push_back(std::move(member));
    return members;
}

/// However megabuild dies, Windows then closes this handle, and that kills the job's processes.
Handle new_job() {
    Handle job{CreateJobObjectW(nullptr, nullptr)};
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    if (!SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                 sizeof limits))
        throw Failure("cannot make a job object: " + error_text());
    return job;
}

void end_job(const Handle& job) {
    constexpr DWORD patience = 5000;
    // Processes hold their files until they are gone, and TerminateJobObject does not wait.
    const auto members = members_of(job);
    TerminateJobObject(job.get(), 1);
    for (const auto& member : members) WaitForSingleObject(member.get(), patience);
}

/// The first of its arguments, as cmd would find it with the command's folder and PATH.
std::optional<Path> program_of(const Command& command) {
    const auto path = command.environment.find("PATH");
    Strings folders =
        split(path == command.environment.end() ? "" : path->second.value_or(""), ';');
    folders.insert(folders.begin(), command.folder.string());
    for (const Path folder : folders)
        for (const char* ending : {".exe", ""})
            if (const Path file = folder / (command.arguments.front() + ending);
                std::filesystem::is_regular_file(file))
                return file;
    return std::nullopt;
}

} // namespace

std::string Command::text() const {
    Strings words;
    for (const auto& argument : arguments) words.push_back(command_word(argument));
    return join(words, " ");
}

Captured run_captured(const Command& command) {
    Pipe output, errors;
    const Handle process = launch(command, output.writing.get(), errors.writing.get(), nullptr);
    auto error_text = std::async(std::launch::async, [&] { return errors.read_to_end(); });
    Captured captured{.output = output.read_to_end(), .errors = error_text.get()};
    captured.status = status_after(process, INFINITE).value_or(1);
    return captured;
}

int run_attached(const Command& command) {
    const Handle process =
        launch(command, GetStdHandle(STD_OUTPUT_HANDLE), GetStdHandle(STD_ERROR_HANDLE), nullptr);
    return status_after(process, INFINITE).value_or(1);
}

int run_interactive(const Command& command) {
    const auto program = program_of(command);
    if (!program) {
        log::error("error: cannot find " + command.arguments.front());
        return 127;
    }
    Command alone = command;
    alone.arguments.front() = program->string();
    for (const auto& [name, value] : environment_variables()) alone.environment.try_emplace(name);
    const Handle job = new_job();
    const Handle process =
        launch(alone, GetStdHandle(STD_OUTPUT_HANDLE), GetStdHandle(STD_ERROR_HANDLE), job.get(),
               GetStdHandle(STD_INPUT_HANDLE));
    const int status = status_after(process, INFINITE).value_or(1);
    end_job(job);
    return status;
}

struct ProcessTree::State {
    Handle job = new_job(), process;
    std::jthread waiter;
};

ProcessTree::ProcessTree(const Command& command, const Path& log, std::function<void()> on_exit,
                         const Path& output)
    : state_(std::make_unique<State>()) {
    const auto open = [](const Path& path) {
        Handle file = open_shared(extended(path), FILE_APPEND_DATA | SYNCHRONIZE, OPEN_ALWAYS);
        if (!file) throw Failure("cannot write " + path.string());
        return file;
    };
    const Handle errors = open(log), results = open(output.empty() ? log : output);
    state_->process = launch(command, results.get(), errors.get(), state_->job.get());
    if (!on_exit) return;
    state_->waiter = std::jthread([process = state_->process.get(), tell = std::move(on_exit)] {
        WaitForSingleObject(process, INFINITE);
        tell();
    });
}

ProcessTree::~ProcessTree() {
    end_job(state_->job);
}

std::optional<int> ProcessTree::exit_status() {
    return status_after(state_->process, 0);
}

std::uint64_t ProcessTree::memory() const {
    std::uint64_t total = 0;
    for (const auto& member : members_of(state_->job))
        if (PROCESS_MEMORY_COUNTERS counters;
            GetProcessMemoryInfo(member.get(), &counters, sizeof counters))
            total += counters.WorkingSetSize;
    return total;
}

} // namespace megabuild::os
