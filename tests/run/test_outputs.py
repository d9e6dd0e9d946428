"""The outputs of a hand-written recipe.yaml, each in a stage of its own."""

import shutil

from folders import write
from plain import Plain
from projects import ROOT, run

STAGED = """
    recipe: {name: staged, version: "1"}
    outputs:
      - staging: {name: tree}
        source: {path: ../source}
        build: {script: 'cp a $PREFIX/library; echo >>COMPILES'}
      - package: {name: library}
        inherit: tree
      - package: {name: plugin}
        inherit: tree
        requirements:
          host:
            - ${{ pin_subpackage("library", exact=True) }}
        build:
          variant: {use_keys: [flavor]}
          script: {file: plugin.sh}
"""


def recorded(tmp_path, name):
    return Plain(tmp_path, (ROOT / "tests/graph/recorded" / name).read_text())


def test_outputs_are_built_and_tested_in_the_order_of_their_needs(tmp_path):
    project = recorded(tmp_path, "chain.yaml")
    assert len(project.build().names("done")) == 10
    assert len(project.index()) + len(project.index("noarch")) == 5
    assert project.build().names("done") == []


def test_a_cycle_is_named_before_anything_is_made(tmp_path):
    project = recorded(tmp_path, "cycle.yaml")
    assert "recipe.yaml:6" in (message := run(*project.command(), status=2).stderr)
    assert "cycle" in message
    assert not project.output.exists()


def test_a_late_failure_keeps_the_finished_outputs_and_their_tree(tmp_path):
    compiles = tmp_path / "compiles"
    files = {
        "source/a": "first",
        "recipe/variants.yaml": "flavor:\n- plain\n- rich\n",
        "recipe/plugin.sh": "exit 1",
    }
    project = Plain(tmp_path, STAGED.replace("COMPILES", str(compiles)), files)
    plugins = ["plugin flavor=plain", "plugin flavor=rich"]
    assert project.build(status=1).names("failed") == plugins
    assert [entry["name"] for entry in project.index().values()] == ["library"]

    write(project.feedstock, {"recipe/plugin.sh": "cp a $PREFIX/plugin-$flavor"})
    assert list(project.reasons()) == plugins
    project.build()
    assert (project.file("plugin-rich"), compiles.read_text()) == ("first", "\n")

    write(project.feedstock, {"source/a": "second"})
    project.build("--only=flavor=rich")
    assert (project.file("plugin-rich"), len(project.index())) == ("second", 2)

    shutil.rmtree(project.folder / "b")
    assert project.reasons()["library"] == "its build tree is gone"


def test_an_output_of_a_staging_output_has_the_top_level_s_build_number(tmp_path):
    recipe = STAGED.replace("COMPILES", "/dev/null") + "    build: {number: 7}\n"
    project = Plain(tmp_path, recipe, {"source/a": "", "recipe/plugin.sh": "true"})
    project.build()
    assert [entry["build_number"] for entry in project.index().values()] == [7, 7]


def test_an_output_that_left_the_recipe_leaves_the_channel(tmp_path):
    project = recorded(tmp_path, "chain.yaml")
    project.build()
    project.replace("recipe/recipe.yaml", "{name: top}", "{name: summit}")
    project.build()
    assert {entry["name"] for entry in project.index().values()} == {
        "mid",
        "summit",
        "user",
        "leaf",
    }
