#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "project/project.hpp"
#include "spec/local_files.hpp"
#include "spec/update.hpp"

#include <nlohmann/json.hpp>

namespace megabuild::cli {

int generate(const GenerateOptions& options) {
    const project::Project project = project::read_spec(options);
    spec::check_files_exist(*project.spec, project.folder);
    // Planning renders every variant, so an error in any of them shows before a file is written.
    const auto jobs = project.jobs();

    FileSet files(project.folder);
    spec::update_recipe(files, project.folder, *project.generated, options.force, options.check);
    const Changes changes = options.check ? files.changes() : files.commit();
    tell_of_edits(project, options.check, options.force);
    if (options.json) {
        print_json(
            {{"written", !options.check}, {"changes", changes_json(changes, options.check)}});
    } else {
        print_changes(changes, options.check, options.check);
        print_total(changes, "A recipe for " + counted(jobs.size(), "job"), options.check);
    }
    return options.check && !changes.empty() ? failed : done;
}

} // namespace megabuild::cli
