"""The HTML page of a run."""

import json
import re
import shutil
from html.parser import HTMLParser

import pytest
from projects import add_package, run


class Page(HTMLParser):
    def __init__(self, project):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed((project.output / "report.html").read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_it_shows_stages_charts_and_slow_files_and_needs_no_other_file(built):
    page = Page(built)
    for shown in (
        "tiny: passed",
        "linux-64 test bindings 3.13",
        "0 of 3",
        "CMakeFiles/tiny.dir/base.c.o",
    ):
        assert shown in page.text
    bars = [tag for _, tag in page.tags if tag.get("class", "").startswith("bar")]
    assert {"bar solve", "bar compile", "bar test"} <= {bar["class"] for bar in bars}
    ends = [sum(map(float, re.findall(r"[\d.]+", bar["style"]))) for bar in bars]
    assert 99.9 < max(ends) < 100.1
    heights = [
        re.findall(r",([\d.]+)", tag["points"]) for name, tag in page.tags if name == "polygon"
    ]
    cores, *of_bytes = (max(map(float, chart)) for chart in heights)
    assert 0 < cores <= 100 and of_bytes == [100, 100]
    assert not [tag for _, tag in page.tags if {"src", "href"} & tag.keys()]


def test_the_report_and_the_trace_account_for_all_of_a_stages_time(built):
    events = json.loads((built.output / "logs" / "trace.json").read_text())["traceEvents"]
    rows = {event["args"]["name"]: event["tid"] for event in events if event["ph"] == "M"}
    for name, stage in built.report.items():
        phases = {phase: time for phase, time in stage["phases"].items() if phase != "wait"}
        assert sum(phases.values()) == pytest.approx(stage["seconds"], abs=0.05)
        assert ("test" in phases) == (stage["kind"] == "test")
        spans = [
            event
            for event in events
            if event.get("tid") == rows[f"linux-64 {name}"] and event["name"] in phases
        ]
        assert sum(span["dur"] for span in spans) / 1e6 == pytest.approx(stage["seconds"], abs=0.01)
    last = max(built.report.values(), key=lambda stage: stage["start_seconds"] + stage["seconds"])
    assert built.report["core"]["is_critical"] and last["is_critical"]
    assert (
        built.report["bindings 3.13"]["phases"]["wait"]
        >= built.report["bindings 3.12"]["seconds"] - 0.02
    )


def test_what_a_failed_stage_printed_stays_text(built):
    said = 'error: </pre><script>alert("&lt;")</script>'
    (built.folder / "said").write_text(said + "\n")
    built.change(bindings={"before": [f"cat {built.folder}/said; exit 1"]})
    built.build("--no-refresh", "--only=python=3.12", status=1)
    page = Page(built)
    assert "linux-64 bindings 3.12 failed" in page.text and said in page.text
    assert "script" not in dict(page.tags)


def test_a_run_that_fails_in_planning_leaves_no_report_that_says_passed(built):
    shutil.rmtree(built.channels[0])
    add_package(built.channels[0], "offset", "3", {"offset.txt": ""}, depends=["no-such-package"])
    assert "cannot tell whether" in run(*built.command(), status=1).stderr
    assert not list(built.output.glob("report.*"))
