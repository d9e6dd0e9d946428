// Prints a feedstock's jobs as JSON: jobs_probe FEEDSTOCK PINNING

#include "ci/job_file.hpp"
#include "plan/feedstock.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

int main(int argc, char** argv) {
    using namespace megabuild;
    if (argc != 3) return 2;
    auto report = nlohmann::json::array();
    for (const auto& job : plan::jobs(plan::inputs_of(plan::read_feedstock(argv[1], argv[2])))) {
        Strings packages;
        for (const auto& output : job.outputs)
            if (!output.staging)
                packages.push_back(output.name + "-" + output.version + "-" + output.build_string);
        report.push_back({{"platform", job.target.platform},
                          {"build_platform", job.target.build_platform},
                          {"file", ci::job_file_text(job)},
                          {"packages", packages}});
    }
    std::cout << report << '\n';
}
