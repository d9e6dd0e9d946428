#include "run/attempt.hpp"

namespace megabuild::run {
namespace {

class TestAttempt final : public Attempt {
public:
    TestAttempt(const Task& task, Workshop workshop) : task_(task), shop_(std::move(workshop)) {}

    os::Command prepare() override {
        const graph::Stage& stage = task_.stage();
        const state::Journal& journal = shop_.store.journal;
        const Path channel = shop_.temp / "channel";
        Strings given;
        for (const graph::Index build : stage.uses)
            std::ranges::copy(packages_of(build), std::back_inserter(given));
        Strings also = given;
        for (const graph::Index build : stage.may_use)
            std::ranges::copy_if(packages_of(build), std::back_inserter(also),
                                 [&](const auto& package) { return journal.is_tested(package); });
        shop_.store.channel.copy_into(channel, also);
        for (const auto& package : given)
            tested_with_[package] = journal.packages.at(package).sha256;

        std::vector<Path> subjects;
        for (const auto& package : packages_of(stage.subject))
            subjects.push_back(channel / package);
        if (subjects.empty()) throw Failure("its package was removed during the build");
        os::Command command = shop_.job.engine->test(subjects, channel, shop_.temp);
        for (const auto& emulator : shop_.machine.emulators)
            if (emulator.platform == shop_.job.selected.target.platform)
                engine::run_tests_through(emulator, command);
        assistant_ = shop_.job.engine->assist_test(subjects, shop_.temp);
        return command;
    }

    Products conclude(bool succeeded) override {
        assistant_ = {};
        if (const Strings spoiled = shop_.job.engine->clear_up_after_test(task_.log, start_);
            !spoiled.empty()) {
            shop_.store.spares.drop_all();
            shop_.store.notify(
                task_.title() + " wrote into files of " + join(spoiled, ", ") +
                ", which other environments share, so the package cache has dropped them");
        }
        return succeeded ? Products{.tested_with = tested_with_} : Products();
    }

private:
    Strings packages_of(graph::Index build) const {
        const auto& builds = shop_.store.journal.builds;
        const auto record = builds.find(
            {shop_.store.workspace.project, task_.graph->job, task_.graph->stages[build].key});
        return record == builds.end() ? Strings() : record->second.packages;
    }

    const Task& task_;
    const Workshop shop_;
    std::map<std::string, std::string> tested_with_;
    const std::filesystem::file_time_type start_ = std::filesystem::file_time_type::clock::now();
    std::jthread assistant_;
};

} // namespace

std::unique_ptr<Attempt> test_attempt(const Task& task, Workshop workshop) {
    return std::make_unique<TestAttempt>(task, std::move(workshop));
}

} // namespace megabuild::run
