// Renders the templates on standard input, and writes `=` and the text, or `!` and the error, for
// each. A zero byte ends each template and each answer. The one argument is `strict` or
// `trim_blocks`.
#include "jinja/template.hpp"

#include <iostream>

int main(int count, char** arguments) {
    using namespace megabuild;
    const jinja::Syntax syntax{.trim_blocks =
                                   count > 1 && std::string_view(arguments[1]) == "trim_blocks"};
    for (std::string text; std::getline(std::cin, text, '\0');) {
        try {
            std::cout << "=" + jinja::Template(text, syntax, {"probe", 1}).render(jinja::Scope())
                      << '\0';
        } catch (const InputError& error) {
            std::cout << '!' << error.what() << '\0';
        }
    }
}
