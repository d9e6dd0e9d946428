// Writes the texts on standard input, each ended by a zero byte, in the form that the one argument
// names.
#include "base/yaml_writer.hpp"
#include "ci/job_file.hpp"
#include "place/variables.hpp"
#include "report/report_page.hpp"

#include <iostream>

int main(int, char** arguments) {
    using namespace megabuild;
    const std::string form = arguments[1];
    std::vector<yaml::Node> nodes;
    place::Variables variables;
    graph::Graph graph;
    plan::Job job;
    for (std::string text; std::getline(std::cin, text, '\0');) {
        variables["V" + std::to_string(nodes.size())] = text;
        job.variants["V" + std::to_string(nodes.size())] = {text};
        nodes.push_back(yaml::map({{text, yaml::string(text)}}));
        graph.stages.push_back({.id = {"job", text}});
    }
    report::Report report({}, {.project = "project"});
    for (graph::Index index = 0; index < graph.stages.size(); ++index)
        report.tasks.push_back({.graph = &graph, .index = index});
    if (form == "yaml")
        std::cout << yaml::write(yaml::sequence(nodes)).text;
    else if (form == "job file")
        std::cout << ci::job_file_text(job);
    else
        std::cout << (form == "html" ? report::report_page(report)
                                     : place::variables_text(variables, form));
}
