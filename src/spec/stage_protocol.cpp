#include "spec/stage_protocol.hpp"

#include "base/error.hpp"

#include <nlohmann/json.hpp>

namespace megabuild::spec {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StageReport, compiles, recompiles, reused, slowest_files, used,
                                   python_bound, left_out)

void write_stage_settings(const Path& file, const StageSettings& settings) {
    const nlohmann::json fields{{"format_version", stage_format_version},
                                {"environment", settings.environment},
                                {"launcher", settings.launcher.string()},
                                {"tree_is_built", settings.tree_is_built},
                                {"source", settings.source.string()},
                                {"parked_tree", settings.parked_tree.string()},
                                {"packaged_sources", settings.packaged_sources},
                                {"spares", settings.spares.string()},
                                {"kept_objects", settings.kept_objects.string()},
                                {"report", settings.report.string()},
                                {"places", settings.places}};
    write_atomically(file, fields.dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
}

StageReport read_stage_report(const Path& file) {
    if (!std::filesystem::exists(file)) return {};
    try {
        const auto fields = nlohmann::json::parse(read_bytes(file));
        if (fields.value("format_version", 0) != stage_format_version)
            throw Failure(file.string() + " was written by the stage script of another megabuild");
        return fields.get<StageReport>();
    } catch (const nlohmann::json::exception& error) {
        throw Failure(file.string() + " is not a stage's report: " + error.what());
    }
}

} // namespace megabuild::spec
