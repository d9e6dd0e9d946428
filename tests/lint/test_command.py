"""Silencing, the exit status, and the checks that `build` runs."""

import pytest
from folders import write
from lint_feedstocks import EXACT, FEEDSTOCKS, M, S


@pytest.mark.parametrize(
    ("line", "codes"),
    [
        ("- demo-selftest || true  # lint: ignore silenced-test", []),
        (
            "# lint: ignore no-tests, silenced-test because of a race, sadly\n"
            "        # More.\n        - x || true",
            [],
        ),
        ("- x || true\n        # lint: ignore-all silenced-test", []),
        ("- x || true  # lint: ignore no-tests", ["silenced-test"]),
        ("- x || true  # lint: ignore silenced-test\n        - y || true", ["silenced-test"]),
    ],
)
def test_a_comment_silences_one_code(feedstock, line, codes):
    assert [
        one["code"] for one in feedstock.start(M).replace(M, "- demo-selftest", line).findings()
    ] == codes


def test_strict_fails_on_warnings_that_are_not_ignored(feedstock):
    feedstock.start(M).replace(M, EXACT, "")

    assert len(feedstock.findings("--strict", status=1)) == 1
    assert feedstock.findings("--strict", "--ignore", "no-tests,loose-core-pin") == []


def test_a_misspelt_code_is_refused(feedstock):
    assert (
        "did you mean 'no-tests'?"
        in feedstock.start(M).run("lint", "--ignore=no-test", status=2).stderr
    )
    feedstock.replace(M, "- tbb", "- tbb  # lint: ignore no-test")
    assert (
        "meta.yaml:20: error: no lint has the code 'no-test'"
        in feedstock.run("lint", status=2).stderr
    )


@pytest.mark.parametrize("kind", FEEDSTOCKS)
def test_crlf_and_a_byte_order_mark_change_nothing(feedstock, kind):
    expected = (
        feedstock.start(kind).replace(kind, "demo-selftest", "demo-selftest || true").findings()
    )
    write(
        feedstock.folder,
        {kind: "\ufeff" + (feedstock.folder / kind).read_text().replace("\n", "\r\n")},
    )

    assert feedstock.findings() == expected != []


def test_build_refuses_errors_of_the_jobs_that_it_would_run(feedstock, tmp_path):
    feedstock.start(S).replace(S, "75;", "35;").replace(S, "selftest", "selftest || true")
    options = [
        "--dry-run",
        "--no-refresh",
        f"--build-root={tmp_path / 'b'}",
        f"--cache-dir={tmp_path / 'c'}",
    ]

    refusal = feedstock.run("build", *options, status=2).stderr

    assert "megabuild.yaml:16: error: CUDA 12.9 cannot compile for the architecture 35" in refusal
    assert "silenced-test" not in refusal
    feedstock.run("build", "--only=cuda=none", *options)
    feedstock.replace(
        S, "    CMAKE_CUDA", "    # lint: ignore cuda-architecture\n    CMAKE_CUDA"
    ).run("build", *options)
