"""Findings on GitHub, and in a pre-commit hook."""

import json
import os
import shutil

import pytest
from folders import write
from forge_mistakes import Mistake
from lint_feedstocks import M
from projects import PROGRAM, ROOT, install, new_repository, run


def on_github(feedstock, *arguments, status=0):
    variables = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(feedstock.folder.parent)}
    return feedstock.run("lint", *arguments, status=status, env=os.environ | variables)


def commands_in(text):
    return [line for line in text.splitlines() if line.lstrip().startswith("::")]


def test_a_finding_is_put_beside_its_line(feedstock):
    feedstock.folder = feedstock.folder.with_name("a, b")
    feedstock.start(M).replace(M, "- tbb", "- tbb>=2021")
    expected = [
        "::warning file=a%2C b/recipe/meta.yaml,line=20,title=pin-spelling::the requirement on "
        "'tbb' has its spaces in the wrong place%0AFix: write 'tbb >=2021'"
    ]

    assert commands_in(on_github(feedstock).stdout) == expected
    as_json = on_github(feedstock, "--json")
    assert (len(json.loads(as_json.stdout)["findings"]), commands_in(as_json.stderr)) == (
        1,
        expected,
    )


def test_a_recipe_that_cannot_be_read_is_annotated(feedstock):
    Mistake("", "v0-pure", "noarch: python", "noarch: pure").write_to(feedstock)

    (command,) = commands_in(on_github(feedstock, status=2).stdout)

    assert command.startswith("::error file=my féedstock/recipe/meta.yaml,line=11,")


def test_a_recipes_text_is_no_command(feedstock):
    Mistake("", "v1", ": MIT", ': "(\\n::error::100% ##[error]"').write_to(feedstock)

    output = on_github(feedstock, "--ignore=stale-ci-file").stdout

    (command,) = commands_in(output)
    assert "100%25" in command
    assert "##[" not in output


@pytest.mark.slow
def test_the_hook_stops_a_commit_and_mends_the_file(feedstock, tmp_path):
    tools = install(tmp_path / "tools", [], "pre-commit")
    hooks = tmp_path / "hooks"
    hooks.mkdir()
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", hooks)
    new_repository(hooks)
    variables = os.environ | {
        "PATH": os.pathsep.join([str(PROGRAM.parent), str(tools / "bin"), os.environ["PATH"]]),
        "PRE_COMMIT_HOME": str(tmp_path / "home"),
    }

    def git(folder, *arguments, status=0):
        return run("git", "-C", folder, *arguments, status=status, env=variables)

    git(hooks, "add", ".")
    git(hooks, "commit", "--allow-empty", "-m", "Hooks")
    hook = {"id": "megabuild-lint", "args": ["--fix", "-e", str(feedstock.pinning)]}
    source = {"repo": str(hooks), "rev": git(hooks, "rev-parse", "HEAD").stdout.strip()}
    settings = json.dumps({"repos": [source | {"hooks": [hook]}]})
    write(feedstock.start(M).folder, {".pre-commit-config.yaml": settings})
    new_repository(feedstock.folder)
    run("pre-commit", "install", cwd=feedstock.folder, env=variables)
    git(feedstock.replace(M, "- tbb", "- tbb>=2021").folder, "add", ".")

    assert "meta.yaml:20: fixed" in git(feedstock.folder, "commit", "-m", "Pin", status=1).stderr
    git(feedstock.folder, "commit", "-am", "Pin")
    assert "tbb >=2021" in git(feedstock.folder, "show", f"HEAD:{M}").stdout
