// libFuzzer's entry to what reads users' text. MEGABUILD_FUZZ names the reader. Only InputError may
// come out of one.
#include "diagnose/log_reader.hpp"
#include "diagnose/scanner.hpp"
#include "jinja/selectors.hpp"
#include "spec/generated.hpp"

#include <cstdlib>
#include <sstream>

namespace {

using namespace megabuild;

jinja::Scope sample_scope() {
    jinja::Scope scope;
    scope.set("linux", true);
    scope.set("py", 312);
    scope.set("version", "1.2.3rc1");
    scope.set("items", Strings{"a", "b", ""});
    scope.set("table", jinja::Dict{{"key", 1.5}});
    return scope;
}

void evaluate(const std::string& text) {
    const auto syntax =
        has_text(text, "${{") ? jinja::Syntax::recipe_yaml() : jinja::Syntax::meta_yaml();
    jinja::Template(text, syntax, {"input", 1}).render_with_lines(sample_scope());
}

void apply_selectors(const std::string& text) {
    const jinja::SelectedText selected(text, "input");
    selected.apply(selected.evaluate(sample_scope()));
}

void read_spec(const std::string& text) {
    const spec::Spec parsed = spec::parse(text, "input");
    const spec::Generated generated = spec::generate(parsed, "recipe");
    spec::jobs(parsed, generated, spec::plan_inputs(parsed, generated));
}

void scan(const std::string& text) {
    static const diagnose::RuleBook book = diagnose::read_rules(".");
    diagnose::Scanner scanner(book);
    std::istringstream log(text);
    diagnose::read_lines(
        log, [&](std::size_t number, std::string_view line) { scanner.add(number, line); });
    diagnose::weigh(scanner.finish());
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const std::map<std::string, void (*)(const std::string&)> readers{
        {"templates", evaluate},
        {"selectors", apply_selectors},
        {"specs", read_spec},
        {"logs", scan}};
    static const auto reader = readers.at(std::getenv("MEGABUILD_FUZZ"));
    try {
        reader({bytes, size});
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
