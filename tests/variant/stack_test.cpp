#include "variant/stack.hpp"

#include "helpers.hpp"
#include "variant/version.hpp"

#include <doctest/doctest.h>

using namespace megabuild;
using namespace megabuild::variant;
using doctest::Contains;

namespace {

const std::string zipped = "zip_keys:\n- [cuda, gcc]\ncuda: [None, 12.9]\ngcc: [14, 13]\n";

Sources sources(const std::string& pinning, const std::string& recipe = "",
                const Strings& migrations = {}) {
    Sources result{.pinning = config_file("pinning", pinning),
                   .conda_build_config = config_file("recipe", recipe)};
    for (const auto& text : migrations)
        result.migrations.push_back(
            config_file("migration" + std::to_string(result.migrations.size() + 1), text));
    return result;
}

std::string values(const Sources& files, const std::string& key,
                   const std::string& platform = "linux-64") {
    const Config config = Stack(files).on(platform, {{"FLAVOUR", "mild"}});
    return config.has(key) ? join(texts(config.values.at(key)), " ") : "absent";
}

doctest::String refusal(const Sources& files) {
    return refusal_of([&] { Stack(files).on("linux-64", {}); }).c_str();
}

} // namespace

TEST_CASE("versions sort as conda sorts them") {
    const Strings rising = split_words(
        "0.4 0.4.1.rc 0.4.1 0.5a1 0.5b3 0.5 0.9.6 0.960923 1.0 1.1dev1 1.1_ 1.1a1 1.1.0dev1 "
        "1.1.0rc1 1.1 1.1+2 1.1.post1 1.1post1 1.10 99999999999999999999999 1!0.4");
    for (std::size_t index = 1; index < rising.size(); ++index) {
        CAPTURE(rising[index]);
        CHECK(std::is_lt(compare_versions(rising[index - 1], rising[index])));
    }
    CHECK(std::is_eq(compare_versions("1.1", "1.01.0")));
}

TEST_CASE("version specs match by component") {
    for (const char* spec :
         {">=3.9,<3.11", "3.10.*", "=3.10", "~=3.9", "!=3.1.*", "<3|(>3.9,<4)", "==3.10.0", "*"})
        CHECK_MESSAGE(version_matches("3.10", spec), spec);
    for (const char* spec : {"<3.9", "3.1.*", "3.1", "~=3.9.0", ">3.10", ">=3.9,<3.10"})
        CHECK_FALSE_MESSAGE(version_matches("3.10", spec), spec);
    for (const char* spec : {"", ">=", "(>1", "=>3", ">1,,<4"})
        CHECK_THROWS_AS(version_matches("3", spec), InputError);
}

TEST_CASE(
    "a later file replaces a list, and selectors see the platform and the given environment") {
    const auto files = sources(
        "zlib: [1.2]\nlevel:\n- 1.10\n- 2  # [win]\n- 3  # [os.environ.get('FLAVOUR') == 'mild']\n",
        "zlib:\n- 1.3  # [osx and arm64]\n- 9  # [misspelt]\n");
    CHECK(values(files, "level") == "1.10 3");
    CHECK(values(files, "level", "win-64") == "1.10 2 3");
    CHECK(values(files, "zlib") == "1.2");
    CHECK(values(files, "zlib", "osx-arm64") == "1.3");
}

TEST_CASE("keys without selectors read the same when parsed apart from the others") {
    CHECK(values(sources("a:\n- 1\nb:  # [win]\n- 2\n"), "a") == "1 2");
    CHECK(values(sources("a: 1  # [linux]\nb: 2\na: 3\n"), "a") == "3");
    CHECK(values(sources("a: &shared [1]\nb: *shared  # [linux]\n"), "b") == "1");
    CHECK(values(sources("a:\n- null\n- ''\n- x\n"), "a") == "null  x");
}

TEST_CASE("platforms share the pinning's keys that nothing else names") {
    const auto files = sources("idle: [1, 2]\nraised: [1]\nown: [1]\npython: [3.9]\n", "own: [2]\n",
                               {"raised: [3]\n"});
    const Stack stack(files);
    const Config on_linux = stack.on("linux-64", {}), on_windows = stack.on("win-64", {});
    CHECK(on_linux.values.find("idle") == on_windows.values.find("idle"));
    CHECK(on_linux.expand({"idle"}).size() == 2);
    CHECK(values(files, "raised") + values(files, "own") + values(files, "python") == "323.9");
}

TEST_CASE("extended keys accumulate and stay out of the matrix") {
    const Config config =
        Stack(sources("tags: [a]\n", "extend_keys: [tags]\ntags: [b, a]\n")).on("linux-64", {});
    CHECK(texts(config.extended.at("tags")) == Strings{"a", "b"});
    CHECK_FALSE(config.has("tags"));
}

TEST_CASE("variants.yaml takes conditions, and without a pinning nothing else is defined") {
    const Sources files{.variants = File{"variants.yaml",
                                         "blas:\n- generic\n- if: x86_64\n  then: [mkl, blis]\n"
                                         "cuda:\n- if: linux\n  then: [a, b, c]\n"
                                         "zip_keys:\n- [blas, cuda]\n"}};
    CHECK(values(files, "blas") == "generic mkl blis");
    CHECK(values(files, "blas", "osx-arm64") == "generic");
    CHECK(values(files, "cuda", "osx-arm64") == "absent");
    CHECK(values(files, "python") == "absent");
}

TEST_CASE("part of a zip group is replaced at equal length, and otherwise may only name existing "
          "values") {
    CHECK(values(sources(zipped, "gcc: [12, 12]\n"), "gcc") == "12 12");
    CHECK(values(sources(zipped, "cuda: [12.9]\n"), "cuda") == "None 12.9");
    CHECK(refusal(sources(zipped, "cuda:\n- 13.0\n")) ==
          Contains("recipe:2: error: 'cuda' gets the new value '13.0'"));
}

TEST_CASE("conda-build's files may write one zip group as a flat list") {
    Sources files = sources("", "a: [1, 2]\nb: [3, 4]\nzip_keys:\n- a\n- b\n");
    files.takes_flat_zip_keys = true;
    CHECK(Stack(files).on("linux-64", {}).expand({"a", "b"}).size() == 2);
    files.migrations = {config_file("migration", "zip_keys:\n- a\n- b\n")};
    CHECK(refusal(files) == Contains("migration:2: error: zip_keys is a flat list"));
    files.conda_build_config = config_file("recipe", "zip_keys:\n- [a, b]\n- c\n");
    CHECK(refusal(files) == Contains("recipe:3: error: zip_keys is a flat list: 'c'"));
}

TEST_CASE("a migration to a primary value that is already there keeps the older row") {
    const auto files = sources(zipped, "",
                               {"__migrator: {primary_key: cuda, ordering: {cuda: [None, "
                                "12.9]}}\ncuda: [12.9]\ngcc: [15]\n"});
    CHECK(values(files, "cuda") == "None 12.9");
    CHECK(values(files, "gcc") == "14 13");
}

TEST_CASE("a broken zip group names the file, the line, the group and the key") {
    CHECK(refusal(sources("a: [1]\nb: [2]\nzip_keys:\n- a\n- b\n")) ==
          Contains("pinning:4: error: zip_keys is a flat list: 'a'"));
    CHECK(
        refusal(sources(zipped, "cuda: [1, 2]\ngcc: [1, 2, 3]\n")) ==
        Contains(
            "recipe:2: error: 'gcc' has 3 values and 'cuda' has 2, in the zip group [cuda, gcc]"));
    CHECK(refusal(sources(zipped, "a: [1, 2]\nzip_keys: [[a, gcc]]\n")) ==
          Contains("recipe:2: error: 'gcc' is in the zip group [a, gcc] and in"));
    CHECK(refusal(sources("blas: [1]\nb: [1]\nzip_keys: [[b, blsa]]\n")) ==
          Contains("did you mean 'blas'"));
    CHECK(refusal(sources(zipped, "", {"migrator_ts: 1\ncuda: [None, 12.9, 13.0]\n"})) ==
          Contains("migration1:2: error: 'cuda' is left with 3 values and 'gcc' with 2, in the zip "
                   "group [cuda, gcc]"));
    CHECK(
        refusal(sources(zipped, "",
                        {"__migrator: {operation: key_add, primary_key: cuda}\ncuda: [13.0]\n"})) ==
        Contains("migration1:2: error: this migration extends 'cuda' but not 'gcc', in the zip "
                 "group [cuda, gcc]"));
}

TEST_CASE("broken configuration gives its file and line") {
    CHECK(refusal(sources("a: [1]\nb: [2\nc: 3\n")) == Contains("pinning:3: error: invalid YAML"));
    CHECK(refusal(sources("", "a:\n- 1  # [linux and]\n")) == Contains("recipe:2: error"));
    CHECK(refusal(sources("", "\nmy-lib: [1]\n")) ==
          Contains("recipe:2: error: the key 'my-lib' has a dash"));
    CHECK(refusal(sources("", "- a\n")) == Contains("recipe:1: error: expected keys"));
    CHECK(refusal(sources("", "", {"__migrator:\n  operation: key_ad\n"})) ==
          Contains("did you mean 'key_add'"));
    CHECK(refusal(sources("", "", {"migrator_ts: soon\n"})) ==
          Contains("migration1:1: error: migrator_ts"));
}

TEST_CASE("a migration raises a pin position by position, and never lowers one") {
    CHECK(values(sources("lib: [1.9, 3]\n", "", {"lib: [1.10, 2, 4]\n"}), "lib") == "1.10 3 4");
    CHECK(values(sources("", "", {"lib: [2]\n"}), "lib") == "2");
}

TEST_CASE("an ordering ranks the values of both sides") {
    const std::string ordering = "__migrator:\n  ordering: {lib: [z, y, x]}\n";
    CHECK(values(sources("lib: [y, z]\n", "", {ordering + "lib: [x]\n"}), "lib") == "y x");
    CHECK(refusal(sources("lib: [w]\n", "", {ordering + "lib: [x]\n"})) ==
          Contains("lacks the value 'w' from pinning:1"));
}

TEST_CASE("the partners of a primary key follow its surviving values") {
    const auto files =
        sources(zipped, "",
                {"__migrator:\n  primary_key: cuda\n  ordering: {cuda: [12.9, None, 13.0]}\n"
                 "cuda: [13.0]\ngcc: [15]\n"});
    CHECK(values(files, "cuda") == "None 13.0");
    CHECK(values(files, "gcc") == "14 15");
}

TEST_CASE("key_add adds a row, widens the group and ignores other keys") {
    const std::string migration =
        "__migrator: {operation: key_add, primary_key: cuda, additional_zip_keys: [arch]}\n"
        "cuda: [11.8]\ngcc: [11]\narch: [tegra]\nzlib: [9]\n";
    const auto files = sources(zipped + "arch: [sbsa]\nzlib: [1]\n", "", {migration, migration});
    CHECK(values(files, "cuda") == "None 11.8 12.9");
    CHECK(values(files, "gcc") == "14 11 13");
    CHECK(values(files, "arch") == "sbsa tegra sbsa");
    CHECK(values(files, "zlib") == "1");
}

TEST_CASE("migrations apply by timestamp, and each change is recorded") {
    const auto files = sources(
        zipped, "",
        {"migrator_ts: 10\n__migrator: {operation: key_remove, primary_key: cuda}\ncuda: [13.0]\n",
         "migrator_ts: 9.5\n__migrator: {operation: key_add, primary_key: cuda}\ngcc: [15]\ncuda: "
         "[13.0]\n"});
    CHECK(values(files, "gcc") == "14 13");

    History history;
    Stack(files).on("linux-64", {}, &history);
    Strings steps;
    for (const auto& change : history.at("cuda"))
        steps.push_back(change.action + " " + change.position.text());
    CHECK(steps == Strings{"set pinning:3", "migrated migration2:4", "migrated migration1:3"});
}

TEST_CASE("expanding follows zip groups and leaves other keys alone") {
    const Config config =
        Stack(sources(zipped + "blas: [a, b, a]\nunused: [1, 2, 3]\n")).on("linux-64", {});
    CHECK(config.expand({"cuda", "gcc", "blas", "unknown"}).size() == 4);
    CHECK(describe(config.expand({"gcc"}, {{"cuda", "12.9"}}).at(0)) == "cuda=12.9, gcc=13");
    CHECK(*config.value("gcc", {{"cuda", "12.9"}}) == "13");
}
