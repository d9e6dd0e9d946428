#include "base/error.hpp"
#include "place/variables.hpp"
#include "place/windows_paths.hpp"

#include <doctest/doctest.h>

namespace megabuild::place {

TEST_CASE("the path budget counts from the engine's folders") {
    const auto budget = windows_path_budget({"pytorch", "libtorch"});
    CHECK(budget.work_folder == R"(D:\b\mb-pytorch\engine\bld\rattler-build_libtorch\work)");
    CHECK(budget.source_room == 204);
    CHECK(budget.object_room == 179);
    CHECK(budget.problems.empty());
}

TEST_CASE("a source may reach MAX_PATH and not pass it") {
    const auto problems = [](std::size_t length) {
        return windows_path_budget({"pytorch", "libtorch", std::string(length - 6, 'd') + "/a.cpp"})
            .problems;
    };
    CHECK(problems(204).empty());
    REQUIRE(problems(205).size() == 1);
    CHECK(problems(205)[0].starts_with("MAX_PATH leaves 204 characters"));
}

TEST_CASE("CMake can shorten an object's folders but not its name") {
    const auto problems = [](std::size_t length) {
        return windows_path_budget(
                   {"pytorch", "libtorch", std::string(60, 'd') + "/" + std::string(length, 'f')})
            .problems;
    };
    CHECK(problems(119).empty());
    REQUIRE(problems(120).size() == 1);
    CHECK(problems(120)[0].starts_with("CMake leaves 179 characters"));
    CHECK(windows_path_budget({"pytorch", "libtorch", "", "C:\\" + std::string(110, 'r')})
              .problems.size() == 1);
}

TEST_CASE("lengths are in UTF-16 units") {
    CHECK(windows_length("a\u00e9\u65e5\U0001F600") == 5);
}

TEST_CASE("each format keeps a value as text") {
    const Variables odd{{"TMP", "D:\\it's 50% & $x \u2019"}};
    CHECK(variables_text(odd, "powershell") == "$env:TMP = 'D:\\it''s 50% & $x \u2019\u2019'\n");
    CHECK(variables_text(odd, "cmd") ==
          "@chcp 65001 >nul\r\n@set \"TMP=D:\\it's 50%% & $x \u2019\"\r\n");
    CHECK(variables_text(odd, "github") == "TMP=D:\\it's 50% & $x \u2019\n");
    CHECK(variables_text(odd, "azure") ==
          "##vso[task.setvariable variable=TMP]D:\\it's 50%AZP25 & $x \u2019\n");
    for (const char* format : {"cmd", "github", "azure"})
        CHECK_THROWS_AS(variables_text({{"TMP", "/a\nPATH=/b"}}, format), InputError);
    CHECK_THROWS_AS(variables_text({{"TMP", "/a/$(System.AccessToken)"}}, "azure"), InputError);
}

} // namespace megabuild::place
