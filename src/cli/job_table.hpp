#pragma once

#include "project/project.hpp"

/// The text of `matrix`.
namespace megabuild::cli {

/// The Python that an output is built for, as people write it. Empty if there is none.
std::string python_of(const recipe::Output& output);
/// What sets a job apart: a spec's axes, or the keys that split a hand-written recipe's jobs.
variant::Choice axes_of(const project::Project& project, const plan::Job& job);

/// "30 jobs: 5 platforms × 3 mpi × 2 hdf5"
std::string why_so_many(const std::vector<plan::Job>& jobs);
/// A row for each job, and no line longer than `width`. To fit, the packages move below the table,
/// then the names and the axes no longer repeat one another, and at last long cells are cut.
std::string job_table(const project::Project& project, const std::vector<plan::Job>& jobs,
                      std::size_t width);
/// The text in lines of at most `width`, where its words allow. Later lines start with `indent`.
std::string folded(const std::string& text, std::size_t width, const std::string& indent = "");

} // namespace megabuild::cli
