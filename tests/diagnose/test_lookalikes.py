"""A wrong cause is worse than a general one. These messages share words with known ones."""

import json

import pytest


def findings(megabuild, log):
    return json.loads(megabuild("diagnose", "--json", "-", input=log).stdout)["findings"]


@pytest.mark.parametrize(
    "log",
    [
        "RuntimeError: cannot find the file",
        "ValueError: the archive was not found",
        "ValueError: substring not found",
        "RuntimeError: Unable to find version string.",
        "RuntimeError: the torch checkpoint was not found",
        "TypeError: blend requires numpy arrays",
        "ValueError: make sure that the width is even",
        "RuntimeError: the cmake preset is missing a name",
        "ValueError: the scipy solver 'lu' is not supported",
        "AttributeError: the network has no submodule 'head'",
        "RuntimeError: unknown system error",
        "RuntimeError: CUDA error: operation not supported",
        "ValueError: unexpected end of file in table.csv",
        "pandas.errors.ParserError: too many fields in row 3",
        "ValueError: bad character range z-a",
        "RuntimeError: Failed to acquire lock on table 7",
        "ValueError: Cycle detected in the layer graph",
    ],
)
def test_an_exception_stays_general(megabuild, log):
    assert [one["kind"] for one in findings(megabuild, log)] == ["python-exception"]


@pytest.mark.parametrize(
    ("log", "kind"),
    [
        ("a.cc:1:1: error: 'total' was not declared in this scope", "compile-error"),
        ("error: cannot find macro `blob` in this scope\n --> src/a.rs:1:1", "compile-error"),
        ("a.cc:1:1: error: this attribute is experimental", "compile-error"),
        ("a.c:1:1: error: initializer element is not constant", "compile-error"),
        (
            "a.c:1:1: error: 'total' undeclared\na.c:2:1: error: 'MADV_FREE' undeclared",
            "compile-error",
        ),
        (
            "a.c:1:1: error: 'total' undeclared\na.c:2:1: error: 'PyBlob_Type' undeclared",
            "compile-error",
        ),
        ("a.go:3:2: undefined: maxWidth", "missing-source-file"),
        ("fatal: ambiguous argument 'v9': unknown revision or path", "missing-git-revision"),
        ("error: failed to run custom build command for `blob v1.0`", "unknown"),
        ("error: the output 'out' is not a directory", "unknown"),
        ("FAILED: src/CMakeFiles/blob", "unknown"),
    ],
)
def test_a_message_is_not_taken_for_another_tool_s_or_line_s(megabuild, log, kind):
    assert [one["kind"] for one in findings(megabuild, log)] == [kind]


@pytest.mark.parametrize(
    ("log", "said", "unsaid"),
    [
        ("RuntimeError: OpenSSL was not found", "Put openssl in", "pyopenssl"),
        ("RuntimeError: the Python package numpy >= 9.1 is required", "numpy", "matrix.python"),
        ("RuntimeError: the CUDA driver was not found", "driver", "nvcc"),
        ("error: failed to spawn process: No such file or directory", "a program", "runs process"),
        (
            "error: failed to execute command: No such file or directory\nis `nasm` not installed?",
            "Put nasm in",
            "runs command",
        ),
        (
            "meson.build:4:0: ERROR: <PythonExternalProgram 'python' -> ['/opt/bin/python']>"
            " is not a valid python or it is missing distutils",
            "Meson found /opt/bin/python",
            "does not find",
        ),
        (
            "TypeError: Handle._open() missing 1 required positional argument: 'mode'",
            "another version of Python, or of the package",
            "Two",
        ),
        (
            "[9/9] Linking demo\nCMake Error at copy.cmake:2 (message):\n  The stamp is odd",
            "The stamp is odd",
            "before",
        ),
        (
            "CMake Error at a.cmake:2 (message):\n  Error running test executable.\n\n"
            "    Path: '/w/demo'\n    Result: Process terminated due to timeout",
            "did not answer in time",
            "before",
        ),
        (
            "error: this cast is never sound\n --> a.rs:1:1\n"
            "  = note: `#[deny(odd_casts)]` on by default",
            "-A odd_casts",
            "turns warnings",
        ),
        (
            "Fatal Error: Cannot open module file 'grid.mod' for reading at (1)",
            "FFLAGS",
            "The header",
        ),
        ("sh: 1: geos-config: not found", "geos in requirements.host", "requirements.build"),
        ("sh: 1: pkg-config: not found", "pkg-config in requirements.build", "requirements.host"),
        ("ImportError: libblob.so: wrong ELF class: ELFCLASS32", "loads a library", "flags"),
        (
            "ERROR: unable to open zones.csv.\nPlease set the BLOB_DATA environment variable.",
            "Set BLOB_DATA",
            "no known kind",
        ),
        ("a.c:1:1: error: 'AT_EMPTY_PATH' undeclared", "AT_EMPTY_PATH", "pytorch"),
    ],
)
def test_the_finding_claims_no_more_than_the_log_shows(megabuild, log, said, unsaid):
    finding = findings(megabuild, log)[0]
    words = f"{finding['cause']} {finding['fix']}"

    assert said in words
    assert unsaid not in words
