"""The second step of a diagnosis: from the failing line to its cause."""

import json
import re
from pathlib import Path

import pytest
import yaml

HERE = Path(__file__).resolve().parent
RULES = HERE.parents[1] / "rules"
SAMPLES = yaml.safe_load((HERE / "explained.yaml").read_text())
INDEX = yaml.safe_load((RULES / "explain/index.yaml").read_text())
FILES = {
    file.stem: yaml.safe_load(file.read_text())
    for file in (RULES / "explain").iterdir()
    if file.stem != "index"
}
EXPLANATIONS = [one for file in FILES.values() for one in file]
LINE_RULES = [rule for file in RULES.glob("*.yaml") for rule in yaml.safe_load(file.read_text())]


def findings(megabuild, log, *feedstock):
    result = megabuild("diagnose", "--json", "-", *feedstock, input=log)
    return json.loads(result.stdout)["findings"]


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_message_gets_its_kind(megabuild, kind):
    kinds = {log: findings(megabuild, log)[0]["kind"] for log in SAMPLES[kind]}

    assert kinds == dict.fromkeys(SAMPLES[kind], kind)


def test_every_kind_that_only_explanations_give_has_a_sample():
    kinds = {one["kind"] for one in EXPLANATIONS} - {rule.get("kind") for rule in LINE_RULES}

    assert kinds - set(SAMPLES) == set()


def test_the_index_names_every_file_and_only_known_kinds():
    named = {name for names in [*INDEX["files"].values(), INDEX["doubtful"]] for name in names}

    assert named == set(FILES)
    assert set(INDEX["files"]) <= {rule.get("kind") for rule in LINE_RULES}


def test_an_explanation_has_its_words_and_its_tables():
    worded = {rule.get("kind") for rule in LINE_RULES}
    tables = {file.stem for file in (RULES / "tables").iterdir()}

    for one in EXPLANATIONS:
        assert one["kind"] in worded or {"cause", "fix"} <= set(one)
        assert set(one.get("known", {}).values()) <= tables


def test_the_explanations_pass_the_checks_of_a_feedstock_s_rules(megabuild, tmp_path):
    """megabuild compiles a pattern only when a message needs it."""

    def listed(patterns):
        return [patterns] if isinstance(patterns, str) else patterns

    text = json.dumps(EXPLANATIONS, ensure_ascii=False)
    for name, term in INDEX["terms"].items():
        text = text.replace(f"%{name}%", json.dumps(term, ensure_ascii=False)[1:-1])
    assert not re.search(r"%[a-z_]+%", text)
    groups = "".join(f"(?<{name}>x)" for name in set(re.findall(r"\(\?<(\w+)>", text)))
    rules = [{"cause": "x", "fix": "x", **one} for one in json.loads(text)]
    for rule in rules:
        rule.pop("known", None)
        rule["match"] = [*listed(rule["match"]), *listed(rule.pop("also", []))]
        rule["details"] = [*listed(rule.get("details", [])), groups]
    (tmp_path / "megabuild-rules.yaml").write_text(json.dumps(rules, ensure_ascii=False))

    assert megabuild("diagnose", "-", tmp_path, input="").stdout == "No failure found.\n"


@pytest.mark.parametrize(
    ("log", "said"),
    [
        ("a.c:1:10: fatal error: lzma.h: No such file or directory", "Put liblzma-devel in"),
        ("/usr/bin/ld: cannot find -lssl", "Put openssl in requirements.host"),
        ("LINK : fatal error LNK1181: cannot open input file 'zdll.lib'", "Put zlib in"),
        ("make: yacc: Command not found", "Put bison in requirements.build"),
        ("a.c:(.text+0x1): undefined reference to `gzopen'", "belongs to zlib"),
        ("a.c:(.text+0x1): undefined reference to `dlopen'", "Link -ldl"),
        ("a.cc:1:1: error: ‘iota’ is not a member of ‘std’", "<numeric>"),
        ("configure: error: you need to install libtiff-dev", "Put libtiff in requirements.host"),
        ("RuntimeError: We could not find nasm anywhere", "requirements.build"),
        ("RuntimeError: Please install PyTorch first", "Put pytorch in requirements.host"),
        ("configure: error: HDF5 1.10 or newer is needed", "HDF5 in version 1.10"),
        ("configure: error: cannot find the frobnicator library", "does not find frobnicator"),
        ("RuntimeError: the zlib compression library was not found", "Put zlib in"),
        ("RuntimeError: make sure that you have swig installed", "Put swig in"),
        ("RuntimeError: could not find the frobnicator library", "does not find frobnicator"),
        ("configure: error: cannot find the hdf5 Fortran interface", "Put hdf5 in"),
        ("checking for png.h... no\nconfigure: error: giving up", "Put libpng in"),
    ],
)
def test_the_fix_names_the_thing_and_its_package(megabuild, log, said):
    (finding,) = findings(megabuild, log)

    assert said in f"{finding['cause']} {finding['fix']}"


def test_the_line_that_gives_the_reason_is_marked(megabuild):
    log = """\
error: failed to get `blob` as a dependency of package `demo`

Caused by:
  failed to load source for dependency `blob`

Caused by:
  failed to authenticate when downloading repository
"""
    (finding,) = findings(megabuild, log)

    assert (finding["kind"], finding["line"]) == ("download-refused", 7)
    assert 7 in [quote["line"] for quote in finding["excerpt"]]


def test_the_last_of_a_chain_of_unknown_causes_is_marked(megabuild):
    log = "error: no index\n  Caused by: the page is odd\n  Caused by: a link is empty\ndone"

    assert [(one["kind"], one["line"]) for one in findings(megabuild, log)] == [("unknown", 3)]


def test_a_known_message_under_a_wrapper_needs_no_word_of_error(megabuild):
    log = 'sed: 1: "a.txt": command a expects \\ followed by text\nwriting b\nmake: *** [a] Error 1'

    (finding,) = findings(megabuild, log)

    assert (finding["kind"], finding["line"], finding["follow_on_count"]) == ("bsd-tools", 1, 1)


@pytest.mark.parametrize(
    "log",
    [
        "gzip: stdin: not in gzip format\nSuccessfully installed demo-1.0",
        "gzip: stdin: not in gzip format\n" + "compiled one more file\n" * 20,
        "Name: demo\nRequires-Python: >=3.10",
        "cache.db: No such file or directory, skipping it\ndone",
        "make[1]: Warning: File 'a.c' has modification time 2 s in the future\ndone",
        "zlib was not found, so there is no compression\ndone",
        "-- Could NOT find Doxygen (missing: DOXYGEN_EXECUTABLE)\ndone",
    ],
)
def test_a_complaint_that_the_build_got_past_is_no_failure(megabuild, log):
    assert findings(megabuild, log) == []


def test_a_feedstock_s_rule_keeps_its_words_and_may_use_the_tables(megabuild, tmp_path):
    (tmp_path / "megabuild-rules.yaml").write_text("""\
- kind: compile-error
  match: 'error: .(?<name>\\w+). was not declared'
  cause: Ours.
  fix: Ask the team about {{ look_up("standard", name) }}.
""")

    (finding,) = findings(megabuild, "a.cc:1:1: error: 'memcpy' was not declared", tmp_path)

    assert (finding["cause"], finding["fix"]) == ("Ours.", "Ask the team about string.h.")


def test_a_table_that_does_not_exist_is_refused(megabuild, tmp_path):
    rule = '- {kind: ours, match: broken, cause: x, fix: \'{{ look_up("colours", "red") }}\'}'
    (tmp_path / "megabuild-rules.yaml").write_text(rule)

    result = megabuild("diagnose", "-", tmp_path, input="", status=2)

    assert "megabuild-rules.yaml:1" in result.stderr
    assert "there is no table 'colours'" in result.stderr


@pytest.mark.parametrize(
    ("variable", "advice"),
    [("CMAKE_CXX_COMPILER_CLANG_SCAN_DEPS", "SCAN_FOR_MODULES"), ("BISON", "set BISON to")],
)
def test_a_program_that_cmake_did_not_find_is_no_program_s_name(megabuild, variable, advice):
    log = f"FAILED: a.o\n/bin/sh: 1: {variable}-NOTFOUND: not found\n"
    assert advice in findings(megabuild, log)[0]["fix"]
