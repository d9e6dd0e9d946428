"""The examples in the README and the manual."""

import re
import shlex
import shutil

import pytest
import yaml
from projects import PROGRAM, ROOT, Project, Tiny, new_repository, run

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    pattern = re.compile(f"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [block for page in PAGES for block in pattern.findall(page.read_text())]


COMMANDS = [
    shlex.split(line, comments=True)[1:]
    for block in blocks("sh")
    for line in block.splitlines()
    if line.startswith(("megabuild ", "scripts/run "))
]


@pytest.mark.parametrize("words", [words for words in COMMANDS if "JOB" not in words], ids=" ".join)
def test_a_command_works(tmp_path, words):
    """In a checkout of minitorch's feedstock. Other tests make the real builds."""
    folder = Project(tmp_path, ROOT / "recipes" / "minitorch").feedstock
    shutil.copytree(ROOT / "recipes", folder / "recipes", ignore=shutil.ignore_patterns("output"))
    run(PROGRAM, "rerender", cwd=folder)
    new_repository(folder)
    planning = ["--dry-run", "--need=1MB"] if words[0] == "build" else []
    process = run(PROGRAM, *words, *planning, cwd=folder)
    assert process.stdout or process.stderr


@pytest.mark.slow
def test_the_steps_of_a_fan_out_by_hand(tmp_path):
    tiny = Tiny(tmp_path)
    tiny.change(matrix={"python": ["3.12"]})
    for words in [words for words in COMMANDS if "JOB" in words]:
        run(*tiny.command(*(word.replace("JOB", "linux-64") for word in words[1:])), cwd=tmp_path)
    assert tiny.facts("3.12")["answer"] == 42


SETTINGS = [value for value in map(yaml.safe_load, blocks("yaml")) if isinstance(value, dict)]


@pytest.mark.parametrize(
    "settings", [value for value in SETTINGS if "megabuild" not in value], ids="+".join
)
def test_settings_give_a_recipe(tmp_path, settings):
    tiny = Tiny(tmp_path)
    (tiny.feedstock / "source" / "pyproject.toml").touch()
    tiny.change(core={"component": None}, bindings={"component": None})
    tiny.change(**settings)
    run(PROGRAM, "rerender", tiny.feedstock)
    assert (tiny.feedstock / "recipe" / "recipe.yaml").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
