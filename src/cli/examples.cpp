#include "cli/examples.hpp"

#include "base/text.hpp"

#include <map>

namespace megabuild::cli {

std::string examples_for(const std::string& command) {
    static const std::map<std::string, Strings> examples{
        {"", {"init", "matrix", "build --only python=3.13", "rerender --check"}},
        {"init", {"init", "init my-feedstock"}},
        {"compare", {"compare", "compare --with ../old-checkout"}},
        {"matrix", {"matrix --only platform=linux-64", "matrix --explain python"}},
        {"generate", {"generate", "generate --check"}},
        {"rerender",
         {"rerender --check", "rerender --check --diff",
          "rerender --tool-source git+https://example.org/megabuild@main"}},
        {"build",
         {"build --only cuda=none --only python=3.12,3.13", "build --dry-run",
          "build --time-budget 5h30m"}},
        {"shell",
         {"shell", "shell 'bindings 3.13' -- cmake --version", "shell --save-patch fix-includes"}},
        {"schema", {"schema > megabuild.schema.json"}},
        {"completion", {"completion bash", "completion fish"}},
        {"place", {"place --need 20GB", "place --format sh"}},
        {"clean", {"clean --dry-run", "clean --all"}},
        {"diagnose", {"diagnose build.log", "diagnose --json - < build.log"}},
        {"lint", {"lint --strict", "lint --fix", "lint --ignore no-tests,unused-key"}},
    };
    return "Examples:\n  megabuild " + join(examples.at(command), "\n  megabuild ");
}

} // namespace megabuild::cli
