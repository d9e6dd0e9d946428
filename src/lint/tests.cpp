#include "lint/checks.hpp"

namespace megabuild::lint {
namespace {

/// The words after `||` that make a failure pass, or nothing.
std::optional<std::string> silencer_in(std::string_view code) {
    const auto at = code.rfind("||");
    if (at == std::string_view::npos) return std::nullopt;
    // `grep WORD FILE && exit 1 || exit 0` is how a test says that something must be absent.
    if (has_text(code.substr(0, at), "&& exit 1")) return std::nullopt;
    const auto rest = code.substr(at + 2);
    const std::string words =
        join(split_words(rest.substr(0, rest.find_first_of(";&\"')}],"))), " ");
    const Strings silencers{"true",      "/bin/true",     ":",       "exit 0",
                            "exit /b 0", "cmd /c exit 0", "ver>nul", "ver > nul"};
    // `|| echo failed && exit 1` still fails.
    const bool only_remarks =
        words.starts_with("echo") && rest.find_first_of(";&") == std::string_view::npos;
    return only_remarks || has_item(silencers, to_lower(words)) ? std::optional(words)
                                                                : std::nullopt;
}

/// Tidying up and looking around may fail without any test being hidden.
bool is_housekeeping(std::string_view code) {
    static const Strings commands =
        split_words("rm rmdir del mkdir cp mv ln chmod kill pkill killall ls dir cat echo "
                    "export unset ulimit df free nvidia-smi sysctl uname");
    code = code.substr(0, code.rfind("||"));
    if (const auto chained = code.rfind("&&"); chained != std::string_view::npos)
        code.remove_prefix(chained + 2);
    for (const auto& word : split_words(code))
        if (word != "-" && !word.ends_with(':'))
            return has_item(commands, word.substr(word.find_first_of("\"'") == 0));
    return false;
}

void check_lines(const TextFile& file, const LineNumbers& numbers, Findings& findings) {
    for (const int number : numbers) {
        const auto code = trim(file.code_on(number));
        const auto silencer = silencer_in(code);
        if (!silencer || is_housekeeping(code) || code.starts_with("::") ||
            to_lower(code).starts_with("rem "))
            continue;
        findings.push_back(
            {.code = "silenced-test",
             .position = {file.path, number},
             .message = "'|| " + *silencer + "' lets this test pass when it fails or never starts",
             .fix = "remove it, and skip by name the tests that are known to fail"});
    }
}

void check_silenced(const Subject& subject, Findings& findings) {
    std::set<const recipe::Outline*> outlines;
    for_each_output(subject, [&](const auto&, const recipe::Output& output) {
        outlines.insert(&subject.written_outline(output));
    });
    std::set<int> of_tests;
    for (const auto* outline : outlines)
        for (const char* key : {"test", "tests"})
            for (const auto* tests : outline->find_all(key))
                of_tests.insert(tests->lines.begin(), tests->lines.end());
    const LineNumbers lines(of_tests.begin(), of_tests.end());
    check_lines(subject.written, lines, findings);
    const std::string test_code = subject.written.code_on(lines);
    for (const TextFile& script : subject.scripts) {
        const Path path = script.path;
        const bool is_shell = path.extension() == ".sh" || path.extension() == ".bat";
        if (is_shell &&
            (path.stem() == "run_test" || has_text(test_code, path.filename().string())))
            check_lines(script, script.all(), findings);
    }
}

/// conda-build runs these for the package that the top level names.
bool has_test_script(const Subject& subject, const std::string& platform) {
    const Strings endings{platform.starts_with("win-") ? "bat" : "sh", "py", "pl", "r", "R", "lua"};
    return subject.inputs.format == recipe::Format::meta_yaml &&
           std::ranges::any_of(endings, [&](const auto& ending) {
               return subject.script_named("run_test." + ending);
           });
}

} // namespace

void check_tests(const Subject& subject, Findings& findings) {
    check_silenced(subject, findings);
    std::set<std::pair<std::string, std::string>> tested;
    for (const auto& target : subject.renderings)
        for (const auto& output : target.outputs)
            if (output.details.has_tests) tested.emplace(target.platform, output.name);
    for_each_output(
        subject, [&](const plan::TargetRendering& target, const recipe::Output& output) {
            if (output.staging || output.details.has_tests) return;
            if (output.details.is_top_level && has_test_script(subject, target.platform)) return;
            const bool others_have = tested.contains({target.platform, output.name});
            const bool is_written = !subject.lines_of(output, "test").empty() ||
                                    !subject.lines_of(output, "tests").empty();
            findings.push_back({.code = "no-tests",
                                .position = subject.place_of(output, {}),
                                .message = "'" + output.name + "' has no tests" +
                                           (others_have  ? " in some variants"
                                            : is_written ? " that its conditions leave"
                                                         : ""),
                                .fix = "add one that imports it, runs it or looks for its files",
                                .platforms = {target.platform}});
        });
}

} // namespace megabuild::lint
