#include "spec/stage_protocol.hpp"

#include "base/error.hpp"
#include "spec/stage_files.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <random>

using namespace megabuild;

namespace {

/// The fields of a class in `protocol.py`, each with an example of its type.
nlohmann::json python_fields(const std::string& class_name) {
    const std::map<std::string, nlohmann::json> examples{
        {"int", 1},
        {"bool", true},
        {"str", "a"},
        {"list[str]", Strings{"a"}},
        {"dict[str, str]", std::map<std::string, std::string>{{"a", "a"}}},
        {"dict[str, float]", std::map<std::string, double>{{"a", 1.5}}},
        {"dict[str, list[str]]", std::map<std::string, Strings>{{"a", {"a"}}}}};
    nlohmann::json fields;
    bool is_inside = false;
    for (const auto& line :
         split_lines(spec::code_only(spec::all_stage_files().at("megabuild_stage/protocol.py")))) {
        const std::string value(trim(split(line, '=').back()));
        if (line.starts_with("FORMAT_VERSION =")) fields["format_version"] = *parse_integer(value);
        if (!line.starts_with(' ')) {
            is_inside = line == "class " + class_name + ":";
        } else if (is_inside) {
            const Strings parts = split(split(line, '=')[0], ':');
            fields[std::string(trim(parts[0]))] = examples.at(std::string(trim(parts[1])));
        }
    }
    return fields;
}

struct StageFile {
    Path path = std::filesystem::temp_directory_path() /
                ("stage-" + std::to_string(std::random_device()()) + ".json");
    ~StageFile() {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }
};

} // namespace

TEST_CASE("The stage script declares the settings that the driver writes") {
    const StageFile file;
    spec::write_stage_settings(
        file.path, {{{"a", "a"}}, "a", true, "a", "a", {"a"}, "a", "a", "a", {{"a", "a"}}});
    CHECK(nlohmann::json::parse(read_bytes(file.path)) == python_fields("Settings"));
}

TEST_CASE("The driver reads the report that the stage script declares, and needs each field") {
    const StageFile file;
    CHECK(spec::read_stage_report(file.path).compiles == 0);

    nlohmann::json fields = python_fields("Report");
    write_atomically(file.path, fields.dump());
    const auto report = spec::read_stage_report(file.path);
    CHECK(report.recompiles == 1);
    CHECK(report.used.at("a") == report.left_out);

    for (const auto& field : fields.items()) {
        nlohmann::json fewer = fields;
        fewer.erase(field.key());
        write_atomically(file.path, fewer.dump());
        CHECK_THROWS_AS(spec::read_stage_report(file.path), Failure);
    }
    fields["format_version"] = spec::stage_format_version + 1;
    write_atomically(file.path, fields.dump());
    CHECK_THROWS_AS(spec::read_stage_report(file.path), Failure);
}
