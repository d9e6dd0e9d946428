#include "graph/recorded.hpp"
#include "state/recipe_files.hpp"
#include "state/staleness.hpp"

#include <doctest/doctest.h>

using namespace megabuild;
using state::Input;

namespace {

using Reasons = std::map<std::string, std::string>;

/// A finished and tested job, whose facts a test then changes.
struct World : state::Evidence {
    World() {
        const engine::Environments zlib{.solve = today};
        records.trees[{"p", "job", "tree"}] = {.inputs = of_tree, .id = "t1", .watched = {zlib}};
        for (const auto& stage : graph.stages) {
            if (stage.kind == graph::StageKind::test) continue;
            const std::string& package = stage.output.package;
            state::BuildRecord record{.inputs = of_build[stage.id.name] = {{Input::tests, "1"}},
                                      .tree_id = stage.output.tree.empty() ? "" : "t1",
                                      .packages = {package},
                                      .origin = "here"};
            for (const auto used : stage.uses)
                record.built_on[graph.stages[used].key] =
                    build(graph.stages[used].id.name).contents_id();
            records.builds[{"p", "job", stage.key}] = record;
            records.packages[package] = {"p", "job", "1-0", "sum", "", "here", {{package, "sum"}}};
        }
    }

    state::BuildRecord& build(const std::string& name) {
        return records.builds.at({"p", "job", stage_named(graph, name).key});
    }

    const std::string& package(const std::string& name) const {
        return stage_named(graph, name).output.package;
    }

    Reasons reasons(state::Policy policy = {}, bool of_tests = false) {
        const auto verdicts = state::judge(graph, "p", records, *this, policy);
        Reasons found;
        for (graph::Index index = 0; index < verdicts.size(); ++index)
            if (!verdicts[index].reason.empty() &&
                (graph.stages[index].kind == graph::StageKind::test) == of_tests)
                found[graph.stages[index].id.name] = verdicts[index].reason;
        return found;
    }

    state::Fingerprint inputs(const graph::Stage& stage) override {
        return of_build.at(stage.id.name);
    }
    state::Fingerprint tree_inputs(const graph::Stage&) override { return of_tree; }
    Strings changed_files(const std::vector<engine::Source>&, const std::string&) override {
        return changed;
    }
    bool has_package(const std::string& name) override { return name != lost_package; }
    bool has_tree(const state::TreeRecord&) override { return tree_is_there; }
    std::vector<std::optional<engine::Solve>>
    solve_again(const std::vector<engine::Environments>& asked) override {
        return {asked.size(), today};
    }

    const graph::Graph graph = recorded_graph("staged", {"rich"});
    state::Records records;
    state::Fingerprint of_tree{{Input::source, "1"}};
    std::map<std::string, state::Fingerprint> of_build;
    engine::Solve today{{"host", {{"zlib", {"1.2", "0"}}}}};
    Strings changed;
    std::string lost_package;
    bool tree_is_there = true;
};

const std::string plugin = "plugin flavor=rich", extras = "extras flavor=rich";

} // namespace

TEST_CASE("a finished job has nothing to do, unless it is told to") {
    World world;
    CHECK(world.reasons().empty());
    CHECK(world.reasons({}, true).empty());
    CHECK(world.reasons({.rebuild = true}).size() == 3);
}

TEST_CASE("an edited source is named, and reaches all that is built on the tree") {
    World world;
    world.of_tree[Input::source] = "2";
    world.changed = {"a.c", "b.c", "c.c", "d.c", "e.c"};
    CHECK(world.reasons() == Reasons{{"library", "the source changed (a.c, b.c, c.c and 2 more)"},
                                     {plugin, "library is rebuilt"},
                                     {extras, "library is rebuilt"}});
}

TEST_CASE("new requirements reach a package's dependents, and new tests only their tests") {
    World world;
    world.of_build["library"][Input::tests] = "2";
    CHECK(world.reasons() == Reasons{{"library", "its tests changed"}});
    CHECK(world.reasons({}, true).at("test " + plugin) == "the package of library is new");
    world.of_build["library"][Input::requirements] = "2";
    CHECK(world.reasons().at(plugin) == "library is rebuilt");
}

TEST_CASE("a sibling that was rebuilt in a run without this stage makes it stale") {
    World world;
    world.build(plugin).inputs = world.of_build[plugin] = {{Input::build_settings, "2"}};
    CHECK(world.reasons() == Reasons{{extras, plugin + " was rebuilt"}});
}

TEST_CASE("a newer dependency counts unless refreshing is off") {
    World world;
    world.today["host"]["zlib"].version = "1.3";
    CHECK(world.reasons().at("library") == "a dependency changed: zlib 1.2 is now 1.3");
    CHECK(world.reasons({.refresh = false}).empty());
}

TEST_CASE("a lost tree matters only to a stage that has to run in it") {
    World world;
    world.tree_is_there = false;
    world.lost_package = world.package(extras);
    CHECK(world.reasons() == Reasons{{extras, "its package is gone or damaged"}});
    world.of_build[plugin][Input::tests] = "2";
    CHECK(world.reasons().at("library") == "its build tree is gone");
}

TEST_CASE("a built package is not a tested one, nor is one whose test installed another sibling") {
    World world;
    world.records.packages[world.package("library")].tested_with.clear();
    world.records.packages[world.package(extras)].tested_with[world.package(plugin)] = "older";
    CHECK(world.reasons().empty());
    CHECK(world.reasons({}, true) == Reasons{{"test library", "it has not passed yet"},
                                             {"test " + extras, "it has not passed yet"}});
}

TEST_CASE("another job's copy of a package serves only if it is from the same sources") {
    World world;
    world.records.packages[world.package(extras)].origin = "elsewhere";
    CHECK(world.reasons().contains(extras));
}

TEST_CASE("inputs that changed during a build match nothing") {
    World world;
    world.build(extras).inputs = {{Input::edited, ""}};
    CHECK(world.reasons().at(extras) == "a file, during the last build, changed");
}

TEST_CASE("a script reads the variables that it names, and any if it computes a name") {
    const state::Manifest all{{"MODE", "a"}, {"OTHER", "b"}, {"PWD", "/"}};
    CHECK(state::variables_read_by("echo MODE", all).empty());
    CHECK(state::variables_read_by("${{ env.get('MODE', default='x') }}", all) ==
          state::Manifest{{"MODE", "a"}});
    CHECK(state::variables_read_by("${{ env.exists(name ~ '_X') }}", all).size() == 2);
}
