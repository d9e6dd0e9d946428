"""A stage that would make a wrong package fails, and names the cause."""

import pytest

AT_ONE_PATH = {
    "build": {"defines": {"BUILD_PYTHON": "ON", "HEADERS_AT_ONE_PATH": "ON"}},
    "requirements": {"host": ["offset", "python"]},
}


@pytest.mark.parametrize(
    ("bindings", "kind", "evidence"),
    [
        (
            {"defines": {"SUFFIX": ".cpython-311-x86_64-linux-gnu.so"}},
            "extension-suffix",
            "tiny.cpython-311",
        ),
        ({"defines": {"CORE_DEFINITIONS": "EXTRA"}}, "core-recompiled", "gained -DEXTRA"),
        ({"component": ["core", "python"]}, "file-in-two-packages", "lib/libtiny.so (libtiny)"),
        ({"component": "nothing"}, "empty-package", "installed no file for tiny"),
        ({"env": {"A": "$MISSPELT"}}, "unset-variable", "MISSPELT"),
        (
            {"after": ['echo >>"$PREFIX/lib/libtiny.so"']},
            "file-in-two-packages",
            "lib/libtiny.so (libtiny)",
        ),
    ],
)
def test_a_guard_fails_the_bindings(built, bindings, kind, evidence):
    built.change(bindings=bindings)
    report = built.build("--no-refresh", "--only=python=3.12", status=1)
    assert report.names("failed") == ["bindings 3.12"]
    assert f"[{kind}]" in report.messages
    assert evidence in report.messages


@pytest.mark.parametrize(
    "order", [("3.13", "3.12"), pytest.param(("3.12", "3.13"), marks=pytest.mark.slow)]
)
def test_headers_at_one_path_serve_each_python_in_any_order(tiny, order):
    tiny.change(matrix={"python": list(order)}, **AT_ONE_PATH)
    report = tiny.build()
    assert [name for name in report if name.startswith("bindings")] == [
        f"bindings {python}" for python in order
    ]
    assert [tiny.facts(python)["python_minor"] for python in sorted(order)] == [12, 13]
    assert not [
        spec
        for name, entry in tiny.index().items()
        if "libtiny" in name
        for spec in entry["depends"]
        if "python" in spec
    ]

    if order[0] == "3.13":
        tiny.change(bindings={"defines": {"KEEP_HEADERS": "ON"}})
        messages = tiny.build("--no-refresh", "--only=python=3.13", status=1).messages
        assert "[other-python]: this package is for Python 3.13" in messages
