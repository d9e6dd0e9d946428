#include "run/emulation.hpp"

#include "base/embedded.hpp"
#include "place/variables.hpp"
#include "run/tools.hpp"

namespace megabuild::run {

void Emulator::apply_to(os::Command& test) const {
    const Path shim = test.folder / "emulation" / "bash";
    const place::Variables settings{{"megabuild_platform", platform},
                                    {"megabuild_emulator", program.string()},
                                    {"megabuild_home", home.string()}};
    put_first_on_path(test, shim,
                      "#!" + required_program("bash").string() + "\n" +
                          place::variables_text(settings, "sh") +
                          std::string(embedded_files().at("templates/emulate_tests.sh")));
}

} // namespace megabuild::run
