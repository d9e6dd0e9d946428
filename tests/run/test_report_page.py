"""The HTML page of a run."""

import re
import shutil
from html.parser import HTMLParser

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
    bars = [tag["style"] for _, tag in page.tags if tag.get("class", "").startswith("bar")]
    assert len(bars) == len(built.report)
    assert 99.9 < max(sum(map(float, re.findall(r"[\d.]+", bar))) for bar in bars) < 100.1
    heights = [
        re.findall(r",([\d.]+)", tag["points"]) for name, tag in page.tags if name == "polygon"
    ]
    assert [max(map(float, chart)) for chart in heights] == [100, 100]
    assert not [tag for _, tag in page.tags if {"src", "href"} & tag.keys()]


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
