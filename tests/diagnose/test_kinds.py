"""Logs to kinds, and what the findings say."""

import json
import re
from pathlib import Path

import pytest
import yaml

HERE = Path(__file__).resolve().parent
CAPTURED = sorted((HERE / "captured").glob("*.log"))
LINES = yaml.safe_load((HERE / "lines.yaml").read_text())
RULES = [
    rule
    for file in sorted((HERE.parents[1] / "rules").glob("*.yaml"))
    for rule in yaml.safe_load(file.read_text())
]


def findings(megabuild, log):
    return json.loads(megabuild("diagnose", "--json", "-", input=log).stdout)["findings"]


def first_kind(megabuild, log):
    return next((finding["kind"] for finding in findings(megabuild, log)), "none")


@pytest.mark.parametrize("log", CAPTURED, ids=lambda path: path.stem)
def test_a_real_tool_s_failure_gets_its_kind(megabuild, log):
    assert first_kind(megabuild, log.read_text()) == log.name.split(".")[0]


@pytest.mark.parametrize("kind", LINES)
def test_a_line_is_enough(megabuild, kind):
    assert {log: first_kind(megabuild, log) for log in LINES[kind]} == dict.fromkeys(
        LINES[kind], kind
    )


def test_every_rule_s_kind_has_a_sample():
    sampled = {*LINES, *(log.name.split(".")[0] for log in CAPTURED)}

    assert {rule.get("kind") for rule in RULES} - sampled == {None, "stage-guard"}


def test_the_built_in_rules_pass_the_checks_of_a_feedstock_s(megabuild, tmp_path):
    """megabuild compiles its own patterns only when a log needs them."""
    rules = []
    for rule in RULES:
        # A wording may use a group that only another rule of its kind has.
        alike = json.dumps([other for other in RULES if other.get("kind") == rule.get("kind")])
        groups = [f"(?<{name}>x)" for name in set(re.findall(r"\(\?<(\w+)>", alike))]
        details = rule.get("details", [])
        details = [details] if isinstance(details, str) else details
        rules.append({**rule, "details": [*details, *groups]})
    (tmp_path / "megabuild-rules.yaml").write_text(json.dumps(rules, ensure_ascii=False))

    assert megabuild("diagnose", "-", tmp_path, input="").stdout == "No failure found.\n"


def marked_line(finding):
    return next(quote["text"] for quote in finding["excerpt"] if quote["line"] == finding["line"])


INNERMOST = {
    "missing-variable.pip": "KeyError: 'DEMO_ROOT'",
    "missing-variable.uv": "KeyError: 'DEMO_ROOT'",
    "python-exception.pip-caught": "ValueError: the table is stale",
    "python-exception.pip-chained": "KeyError: 'width'",
    "missing-build-module.pip-backend": "Cannot import 'absent.api'",
    "missing-header.uv": "fatal error: absent/api.h",
    "unknown.pip": "Only the tables of 1999 will do.",
    "unknown.cargo": "panicked at build.rs",
    "compile-error.pip-after-probe": "demo.c:1:14: error",
    "compile-error.cython": "'Absent' is not a type identifier",
    "invalid-recipe.rattler-build-key": "unknown field 'running'",
    "missing-dependency.cmake-refused": "Blob_FOUND to FALSE",
    "configure-error.cmake": "Choose a colour",
    "test-failure.pytest-cut": "assert (1 + 1) == 3",
}


@pytest.mark.parametrize("name", INNERMOST)
@pytest.mark.parametrize("wrapped", ["{}", "#8 1.25  │ │ >     {}", "  | {}"])
def test_the_innermost_failure_is_the_only_finding(megabuild, name, wrapped):
    lines = (HERE / "captured" / f"{name}.log").read_text().splitlines()

    (finding,) = findings(megabuild, "\n".join(map(wrapped.format, lines)))

    assert INNERMOST[name] in marked_line(finding)


@pytest.mark.parametrize(
    "log",
    [
        "maturin failed\n  Caused by: the wheel's name is taken",
        "error: step 'demo' failed with exit code 127\nbuild.sh: line 3: yacc: command not found",
    ],
)
def test_a_wrapper_that_speaks_first_gives_way(megabuild, log):
    assert [finding["line"] for finding in findings(megabuild, log)] == [2]


@pytest.mark.parametrize("margin", ["", "  | "])
def test_a_compiler_s_quote_is_no_error_and_the_line_after_it_is_one(megabuild, margin):
    lines = [
        "a.c:3:5: warning: unused value",
        '    3 |     "No space left on device";',
        "      |     ^~~~~~ No space left on device",
        "a.c:4:1: error: expected ';'",
    ]

    found = findings(megabuild, "\n".join(margin + line for line in lines))

    assert [(one["kind"], one["line"]) for one in found] == [("compile-error", 4)]


def test_a_group_of_exceptions_gives_way_to_its_member(megabuild):
    log = """\
  + Exception Group Traceback (most recent call last):
  |   File "build.py", line 1, in <module>
  | ExceptionGroup: tasks failed (1 sub-exception)
  +-+---------------- 1 ----------------
    | ValueError: the table is stale
"""
    assert [finding["line"] for finding in findings(megabuild, log)] == [5]


def test_an_exception_that_was_caught_is_no_cause(megabuild):
    log = """\
Traceback (most recent call last):
  File "setup.py", line 9, in run
urllib.error.HTTPError: HTTP Error 503: Service Unavailable

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "setup.py", line 11, in run
subprocess.CalledProcessError: Command '['ninja']' returned non-zero exit status 1.
"""
    assert [(one["kind"], one["line"]) for one in findings(megabuild, log)] == [("unknown", 9)]


@pytest.mark.parametrize("linker", ["ld", "ld-french", "gold", "lld", "lld-link"])
def test_a_hipified_twin_is_recognised(megabuild, linker):
    (finding,) = findings(
        megabuild, (HERE / "captured" / f"duplicate-symbol.{linker}.log").read_text()
    )

    assert all(
        part in finding["cause"] for part in ("version(", "ops.o", "ops_hip.o", "hipified twin")
    )
    assert "FORCE_CUDA=1" in finding["fix"]


@pytest.mark.parametrize(
    ("log", "said"),
    [
        (
            "b.obj : error LNK2005: area already defined in a.obj",
            "area is defined more than once, in b.obj and a.obj. L",
        ),
        (
            "x.cpp(4): error C2491: 'vision::area': definition of dllimport function not allowed",
            "vision_EXPORTS",
        ),
        (
            "LINK : fatal error LNK1104: cannot open file 'python313t.lib'",
            "belongs to Python 3.13t",
        ),
        ("OSError: [Errno 28] No space left on device: 'e:\\\\tmp\\\\x'", "Drive E: filled up"),
        (
            "cp: error writing '/mnt/work/a.o': No space left on device",
            "holds /mnt/work/a.o filled",
        ),
        (
            "cd D:\\bld\\x_1\\work\n"
            "error C1085: Cannot write '%SRC_DIR%\\a.obj': No space left on device",
            "Drive D:",
        ),
        (
            "python: No module named pytest\nModuleNotFoundError: No module named 'xdist'",
            "pytest, xdist",
        ),
        (
            "a.c:1:10: fatal error: cublasLt.h: No such file or directory",
            "Add libcublas-dev to requirements.host",
        ),
        (
            "a.c:1:10: fatal error: curand.h: No such file or directory",
            "Add libcurand-dev to requirements.host",
        ),
        (
            "2030-01-01T22:30:00.1Z start\n"
            "2030-01-02T04:31:00.1Z ##[error]The operation was canceled.",
            "after 6h01m",
        ),
        ("a.obj : error LNK2001: unresolved external symbol usleep", "uses usleep from POSIX"),
        ("OSError: Please set BLOB_CUDA_ARCHS first", "Set BLOB_CUDA_ARCHS in build.env"),
        ("collect2: fatal error: ld terminated with signal 9 [Killed]", "resources.link_memory"),
        (
            "megabuild error [empty-package]: no file\nmegabuild hint: check 'files'",
            "no file check 'files'",
        ),
        ("ld: library 'System' not found", "macOS SDK"),
        ("a.h(7): error C2039: 'function': is not a member of 'std'", "<functional>"),
        ("a.h:7:6: error: no template named 'deque' in namespace 'std'", "<deque>"),
        ("E       fixture 'tiny_model' not found", "conftest.py"),
        (
            "Meson encountered an error in file meson.build:\nNative dependency 'zstd' not found",
            "zstd",
        ),
    ],
)
def test_the_finding_uses_what_the_log_says(megabuild, log, said):
    (finding,) = findings(megabuild, log)

    assert said in f"{finding['cause']} {finding['fix']}"


def test_follow_on_errors_fold_under_the_root_cause(megabuild):
    warnings = [f"a.h({line}): warning C4251: nécessite une interface DLL" for line in range(50)]
    duplicates = [
        f"a.lib(x.obj) : error LNK2005: symbol{index} already defined in b.lib(y.obj)"
        for index in range(40)
    ]
    cause = "a.lib(x.obj) : error LNK2038: mismatch detected for 'RuntimeLibrary'"
    log = "\n".join(
        [
            *warnings,
            *duplicates[:5],
            cause,
            *duplicates[5:],
            "ninja: build stopped: subcommand failed.",
        ]
    )

    (finding,) = findings(megabuild, log)

    assert (finding["kind"], finding["line"], finding["follow_on_count"]) == (
        "msvc-runtime-mismatch",
        56,
        41,
    )
    assert {"line": 56, "text": cause} in finding["excerpt"]
    text = megabuild("diagnose", "-", input=log).stdout
    assert text.startswith("<stdin>:56: msvc-runtime-mismatch\n")
    assert "41 other errors folded" in text
    assert len(text.splitlines()) < 20


def test_separate_causes_are_separate_findings(megabuild):
    log = (
        "a.c:1:1: error: expected ';'\n"
        + "...\n" * 30
        + "nvcc fatal : Unsupported gpu architecture 'sm_30'\nLNK1102"
    )

    assert [(finding["kind"], finding["line"]) for finding in findings(megabuild, log)] == [
        ("unsupported-gpu-arch", 32),
        ("linker-oom", 33),
        ("compile-error", 1),
    ]


def test_a_bare_failure_shows_what_led_up_to_it(megabuild):
    (finding,) = findings(
        megabuild, "+ check_licence\nLICENSE is empty\n\nmake: *** [all] Error 1\n"
    )

    assert finding["line"] == 2
    assert [quote["text"] for quote in finding["excerpt"]][:2] == [
        "+ check_licence",
        "LICENSE is empty",
    ]
