// Writes the texts on standard input, each ended by a zero byte, in the form that the one argument
// names.
#include "base/yaml_writer.hpp"
#include "ci/job_file.hpp"
#include "place/variables.hpp"
#include "run/report_page.hpp"

#include <iostream>

int main(int, char** arguments) {
    using namespace megabuild;
    const std::string form = arguments[1];
    std::vector<yaml::Node> nodes;
    place::Variables variables;
    run::Stages stages;
    plan::Job job;
    for (std::string text; std::getline(std::cin, text, '\0');) {
        variables["V" + std::to_string(nodes.size())] = text;
        job.variants["V" + std::to_string(nodes.size())] = {text};
        nodes.push_back(yaml::map({{text, yaml::string(text)}}));
        stages.push_back({.job = "job", .name = text});
    }
    if (form == "yaml")
        std::cout << yaml::write(yaml::sequence(nodes)).text;
    else if (form == "job file")
        std::cout << ci::job_file_text(job);
    else
        std::cout << (form == "html" ? run::report_page(stages, "project")
                                     : place::variables_text(variables, form));
}
