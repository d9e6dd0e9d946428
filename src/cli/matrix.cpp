#include "cli/explain.hpp"
#include "cli/job_table.hpp"
#include "cli/output.hpp"
#include "lint/before_build.hpp"
#include "os/output_width.hpp"
#include "plan/factors.hpp"
#include "plan/selection.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

namespace megabuild::cli {
namespace {

using Jobs = std::vector<plan::Job>;

Json job_json(const project::Project& project, const plan::Job& job) {
    Json packages = Json::array();
    for (const auto& output : job.outputs)
        packages.push_back(
            {{"name", output.name},
             {"version", output.version},
             {"build", output.build_string},
             {"build_number", output.build_number},
             {"python", python_of(output).empty() ? Json() : Json(python_of(output))},
             {"variant", output.variant}});
    return {{"name", project.label(job)},
            {"config", job.name},
            {"platform", job.target.platform},
            {"build_platform", job.target.build_platform},
            {"axes", axes_of(project, job)},
            {"variants", job.variants},
            {"packages", packages}};
}

void print_jobs(const project::Project& project, const Jobs& jobs, std::size_t cores,
                std::size_t width) {
    std::size_t packages = 0;
    for (const auto& job : jobs) packages += job.outputs.size();
    std::cout << folded(why_so_many(jobs), width, "  ") << '\n'
              << job_table(project, jobs, width) << counted(jobs.size(), "job") << ", "
              << counted(packages, "package") << '\n';
    const auto compiles = [](const plan::Job& job) {
        return std::ranges::any_of(
            job.variants, [](const auto& key) { return key.first.ends_with("_compiler"); });
    };
    if (cores < jobs.size() && std::ranges::any_of(jobs, compiles))
        std::cout << folded("Jobs that differ only by Python each compile the same core.", width)
                  << folded("With a spec, these " + counted(jobs.size(), "job") +
                                " would compile it " + counted(cores, "time") + ".",
                            width);
}

} // namespace

int matrix(const MatrixOptions& options) {
    const project::Project project = project::read_project(options);
    Jobs jobs = project.select(project.jobs(), options.only, {});
    if (!options.explain.empty()) {
        explain(project, jobs, options.explain, options.json);
        return done;
    }
    megabuild::lint::warn_of_clashing_jobs(project, jobs);
    for (auto& job : jobs)
        std::erase_if(job.outputs, [](const recipe::Output& output) { return output.staging; });
    const std::size_t cores = plan::distinct_cores(jobs);
    if (!options.json) {
        // For a file or a pipe, which a person may read all the same.
        constexpr std::size_t usual_width = 120;
        print_jobs(project, jobs, cores,
                   options.wide ? std::string::npos : os::output_width().value_or(usual_width));
        return done;
    }
    Json list = Json::array();
    for (const auto& job : jobs) list.push_back(job_json(project, job));
    Json factors = Json::array();
    for (const auto& factor : plan::factors_of(jobs))
        factors.push_back({{"name", factor.name}, {"key", factor.key}, {"count", factor.count}});
    print_json({{"jobs", list},
                {"factors", factors},
                {"cores", cores},
                {"core_builds_saved", jobs.size() - cores}});
    return done;
}

} // namespace megabuild::cli
