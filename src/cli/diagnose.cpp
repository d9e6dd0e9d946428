#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "diagnose/presentation.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace megabuild::cli {

int diagnose(const DiagnoseOptions& options) {
    if (!std::filesystem::is_directory(options.folder))
        throw InputError({options.folder}, "this is not a folder",
                         "name one log, then the feedstock if it has rules");
    const bool piped = options.log == "-";
    const auto findings = piped ? diagnose::examine(std::cin, options.folder)
                                : diagnose::examine(Path(options.log), options.folder);
    if (options.json)
        print_json({{"findings", diagnose::findings_json(findings)}});
    else if (findings.empty())
        std::cout << "No failure found.\n";
    else
        std::cout << diagnose::findings_text(findings, piped ? "<stdin>" : options.log);
    return done;
}

} // namespace megabuild::cli
