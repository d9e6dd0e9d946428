#include "rerender/remembered.hpp"

#include "base/yaml.hpp"
#include "base/yaml_writer.hpp"
#include "ci/addresses.hpp"
#include "rerender/ownership.hpp"

namespace megabuild::rerender {

Remembered remember_options(Draft& draft, const Path& folder, const Options& options) {
    const Path file = (folder / remembered_file).lexically_normal();
    require_inside(folder, file);
    const Owner owner = Ownership::on_disk(folder).by_header(remembered_file);
    const yaml::Node earlier = yaml::parse(owner == Owner::nobody ? "" : read_text(file),
                                           file.string(), yaml::Duplicates::last_wins);
    Remembered remembered{.is_adopted = options.adopt || earlier["adopted"].text == "true",
                          .tool_source = options.tool_source.empty() ? earlier["tool_source"].text
                                                                     : options.tool_source};
    if (!options.adopt && options.tool_source.empty()) return remembered;

    if (!remembered.tool_source.empty()) ci::parse_tool_source(remembered.tool_source, {});
    if (owner != Owner::nobody && owner != Owner::megabuild && !options.force && !options.check)
        throw InputError({file.string()},
                         "--adopt and --tool-source are kept here, and megabuild did not write "
                         "this file",
                         "move it away, or replace it with --force");
    std::string text =
        remembered_mark + " with --adopt and --tool-source. Remove a line to take it back.\n";
    if (remembered.is_adopted) text += "adopted: true\n";
    if (!remembered.tool_source.empty())
        text += "tool_source: " + yaml::double_quoted(remembered.tool_source) + "\n";
    draft.files.write(remembered_file, text);
    return remembered;
}

} // namespace megabuild::rerender
