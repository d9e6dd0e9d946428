#include "base/yaml.hpp"

#include <doctest/doctest.h>

using namespace megabuild;
using doctest::Contains;

TEST_CASE("YAML scalars stay text and keep their line") {
    const auto root = yaml::parse("python:\n  - 3.10\n  - '3.1'\n", "spec.yaml");
    const auto& items = root["python"].items;
    CHECK(items.at(0).text == "3.10");
    CHECK_FALSE(items.at(0).quoted);
    CHECK(items.at(1).quoted);
    CHECK(items.at(1).position.text() == "spec.yaml:3");
}

TEST_CASE("a repeated YAML key is refused or replaces the first") {
    CHECK_THROWS_WITH(yaml::parse("a: 1\na: 2\n", "f"), Contains("'a' appears twice"));
    CHECK(yaml::parse("a: 1\na: 2\n", "f", yaml::Duplicates::last_wins)["a"].text == "2");
}

TEST_CASE("merged YAML keys yield to written ones") {
    const auto root = yaml::parse("a: &a {x: 1, y: 2}\nb: {<<: *a, x: 3}\n", "f");
    CHECK(root["b"]["x"].text == "3");
    CHECK(root["b"]["y"].text == "2");
}

TEST_CASE("YAML past the limits is refused") {
    std::string bomb = "a0: &a0 [x, x, x, x]\n";
    for (int level = 1; level < 20; ++level) {
        const auto name = "a" + std::to_string(level), inner = "*a" + std::to_string(level - 1);
        bomb += name + ": &" + name + " [" + inner + ", " + inner + ", " + inner + "]\n";
    }
    CHECK_THROWS_WITH(yaml::parse(bomb, "f"), Contains("aliases expand"));
    CHECK_THROWS_WITH(yaml::parse(std::string(200, '[') + std::string(200, ']'), "f"),
                      Contains("nested"));
    CHECK_THROWS_WITH(yaml::parse("a: 1\n---\nb: 2\n", "f"), Contains("after the end"));
}
