#pragma once

#include "ci/pipeline.hpp"

namespace megabuild::ci {

/// A README with the table of packages and jobs between its markers, or at its end if it has none.
/// Nothing if its markers do not pair up.
std::optional<std::string> readme_with_table(const std::string& readme,
                                             const std::vector<PipelineJob>& jobs,
                                             const Pipeline& pipeline);

/// Text as code, for a cell of a Markdown table.
std::string markdown_code(std::string text);

/// That table as a README has it, whatever its line ends, or nothing.
std::string table_in(const std::string& readme);

} // namespace megabuild::ci
