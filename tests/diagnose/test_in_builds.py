"""What a build shows of a failed stage: on the terminal, in its report and to CI services."""

import json
import os
from pathlib import Path
from urllib.parse import unquote

import pytest
from folders import write
from projects import PROGRAM, Project, run

MESSAGE = "a.c:1:1: error: 100%0A of <b>```</b> ##vso[task.complete], No space left on device"


def hand_written(folder, script, test="true"):
    project = Project(folder)
    recipe = {
        "package": {"name": "demo", "version": "1"},
        "build": {"script": script},
        "tests": [{"script": test}],
    }
    settings = "conda_build_tool: rattler-build\nprovider: {osx_64: None, win_64: None}\n"
    write(
        project.feedstock, {"recipe/recipe.yaml": json.dumps(recipe), "conda-forge.yml": settings}
    )
    write(folder, {"pinning.yaml": "unused: key\n"})
    project.pinning = f"--exclusive-config-file={folder / 'pinning.yaml'}"
    return project


def outside_ci(**variables):
    return {
        **os.environ,
        "GITHUB_ACTIONS": "",
        "GITHUB_STEP_SUMMARY": "",
        "TF_BUILD": "",
        **variables,
    }


@pytest.fixture
def failing(tmp_path):
    return hand_written(tmp_path, [f"echo '{MESSAGE}' >&2", "exit 1"])


def test_a_failed_stage_is_diagnosed(failing):
    report = failing.build(failing.pinning, status=1, env=outside_ci())

    stage = report["build"]
    finding = stage["findings"][0]
    assert finding["kind"] == "disk-full"
    assert Path(stage["log"]).read_text().splitlines()[finding["line"] - 1].endswith(MESSAGE)
    assert f"{stage['log']}:{finding['line']}: disk-full\n" in report.messages
    assert "::error" not in report.messages
    assert "##vso[" not in report.messages


def test_github_gets_an_annotation_and_a_summary(failing, tmp_path):
    summary = tmp_path / "summary.md"
    summary.write_text("Earlier\n")
    variables = outside_ci(GITHUB_ACTIONS="true", GITHUB_STEP_SUMMARY=str(summary))

    output = run(*failing.command(failing.pinning), status=1, env=variables).stdout

    (annotation,) = [line for line in output.splitlines() if line.startswith("::")]
    _, properties, message = annotation.split("::")
    assert properties.startswith("error title=")
    assert properties.endswith("%3A disk-full")
    assert unquote(message).splitlines()[1] == MESSAGE.replace("##vso", "## vso")
    earlier, failure = summary.read_text().split("### ")
    heading, _, *body = failure.splitlines()
    assert earlier.startswith("Earlier\n")
    assert heading.endswith(" failed")
    assert "<b>```</b>" in "".join(body)
    assert all(line.startswith("    ") for line in body)


def test_azure_gets_an_issue_and_a_summary_beside_the_json(failing):
    report = failing.build(failing.pinning, status=1, env=outside_ci(TF_BUILD="True"))

    *_, issue, upload = [line for line in report.messages.splitlines() if "##vso[" in line]
    assert issue.startswith("##vso[task.logissue type=error;code=disk-full]")
    assert "%0Aa.c:1:1: error: 100%AZP250A of" in issue
    assert "disk-full" in Path(upload.removeprefix("##vso[task.uploadsummary]")).read_text()


def test_the_feedstock_s_rules_serve_its_builds(tmp_path):
    project = hand_written(tmp_path, ["echo the table is stale", "exit 1"])
    rules = "- {kind: stale-table, match: table is stale, cause: It is old., fix: Make it again.}\n"
    write(project.feedstock, {"megabuild-rules.yaml": rules.replace("match", "mach")})
    assert "unknown key 'mach'" in run(*project.command(project.pinning), status=2).stderr
    assert not project.output.exists()

    write(project.feedstock, {"megabuild-rules.yaml": rules})

    assert "Make it again." in project.build(project.pinning, status=1, env=outside_ci()).messages


def test_a_failed_test_shows_its_own_output(tmp_path):
    project = hand_written(tmp_path, "true", test=["echo three is not two", "false"])

    report = project.build(project.pinning, status=1, env=outside_ci())

    (finding,) = report[report.names("failed")[0]]["findings"]
    assert finding["kind"] == "test-failure"
    assert "three is not two" in [quote["text"] for quote in finding["excerpt"]]


def test_the_log_of_a_successful_build_has_no_finding(tmp_path):
    project = hand_written(tmp_path, ["touch $PREFIX/error.cpp", "echo error: but it goes on"])

    for stage in project.build(project.pinning).values():
        assert stage["findings"] == []
        assert run(PROGRAM, "diagnose", stage["log"]).stdout == "No failure found.\n"
