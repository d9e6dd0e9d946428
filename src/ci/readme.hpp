// The table of jobs and packages in a feedstock's README. Only the text between megabuild's two
// markers is ours; every byte outside them stays as it is.
#pragma once

#include "ci/pipeline.hpp"

namespace megabuild::ci {

/// The table, from its first marker to its second.
std::string readme_table(const std::vector<PipelineJob>& jobs, const Pipeline& pipeline);

/// A README with that table between its markers, or at its end if it has none, in the README's own
/// line ends. Nothing if its markers do not pair up.
std::optional<std::string> readme_with_table(const std::string& readme, std::string table);

/// Text as code, for a cell of a Markdown table.
std::string markdown_code(std::string text);

} // namespace megabuild::ci
