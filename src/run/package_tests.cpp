#include "run/package_tests.hpp"

#include "run/json.hpp"

namespace megabuild::run {
namespace {

namespace fs = std::filesystem;

void make_test_channel(const Path& folder, const Strings& packages, const Context& context) {
    std::map<Path, Json> indexes{{"noarch", Json::object()}};
    for (const Path package : packages) {
        const Path file = context.channel.file_of(package.generic_string());
        fs::create_directories(folder / package.parent_path());
        std::error_code other_volume;
        fs::create_hard_link(file, folder / package, other_volume);
        if (other_volume) fs::copy_file(file, folder / package);
        indexes[package.parent_path()][index_section(package.string())]
               [package.filename().string()] =
                   Json::parse(context.journal.packages.at(package.generic_string()).index_entry);
    }
    for (const auto& [platform, index] : indexes)
        write_atomically(folder / platform / "repodata.json", json_text(index));
}

} // namespace

void plan_package_tests(Stages& stages, const std::string& job, const Strings& packages,
                        const TestCommand& command, Context& context) {
    const auto is_published = [&context](const std::string& package) {
        return context.channel.is_published(package);
    };
    const bool have_passed = std::ranges::all_of(packages, is_published);
    const auto left = std::make_shared<std::size_t>(packages.size());
    const auto prepare = [packages, command, &context](Stage& stage) {
        const Path channel = stage.scratch.front() / "channel";
        make_test_channel(channel, packages, context);
        return command(channel / stage.package, channel, stage.scratch.front());
    };
    const auto conclude = [packages, left, is_published, &context](Stage&, bool passed) {
        if (!passed || --*left > 0) return;
        for (const auto& package : packages)
            if (!is_published(package)) context.channel.publish(package);
    };
    for (const auto& package : packages)
        add_stage(stages, {.job = job,
                           .kind = "test",
                           .name = "test " + Path(package).filename().string(),
                           .package = package,
                           .reason = have_passed ? "" : "it has not passed yet",
                           .prepare = prepare,
                           .conclude = conclude,
                           .scratch = {context.workspace.temp() /
                                       ("test" + std::to_string(stages.size()))}});
}

} // namespace megabuild::run
