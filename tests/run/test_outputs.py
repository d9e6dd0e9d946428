"""The outputs of a hand-written recipe.yaml, each in a stage of its own."""

import os
import shutil

import pytest
from folders import write
from plain import Plain
from projects import ROOT, Project, add_package, run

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


def test_files_of_a_staging_output_that_no_output_takes_are_listed(tmp_path):
    recipe = """
        recipe: {name: staged, version: "1"}
        outputs:
          - staging: {name: tree}
            build: {script: 'cd $PREFIX; touch kept lost unwanted'}
          - package: {name: library}
            inherit: tree
            build: {files: {include: [kept], exclude: [unwanted]}}
    """
    assert Plain(tmp_path, recipe).build().whole["unclaimed_files"] == {"linux_64_": ["lost"]}


def test_two_variants_of_one_file_name_are_refused_also_from_a_job_file(tmp_path):
    recipe = """
        package: {name: twin, version: "1"}
        build: {string: same}
        requirements: {run: ['${{ flavor }}']}
    """
    project = Plain(tmp_path, recipe, {"job.yaml": "flavor:\n- plain\n- rich\n"})
    command = Project.command(project, f"--job-file={project.feedstock / 'job.yaml'}")
    assert "same-file-name" in run(*command, status=2).stderr


def test_each_variant_of_a_staging_output_has_a_tree_of_its_own(tmp_path):
    recipe = """
        recipe: {name: staged, version: "1"}
        outputs:
          - package: {name: common}
          - staging: {name: tree}
            requirements: {host: [tool]}
            build: {script: 'cp $PREFIX/share/tool $PREFIX/made-$(cut -c1 $PREFIX/share/tool)'}
          - package: {name: leaf}
            inherit: tree
            requirements: {host: [tool]}
    """
    project = Plain(tmp_path, recipe, {"recipe/variants.yaml": "tool:\n- '1'\n- '2'\n"})
    for version in ("1.0", "2.0", "2.1"):
        add_package(project.base, "tool", version, {"share/tool": version})
        if version != "1.0":
            project.build()
            assert (project.file("made-1"), project.file("made-2")) == ("1.0", version)


def test_jobs_that_share_an_output_keep_their_own_and_take_no_other_s_inputs(tmp_path):
    recipe = """
        recipe: {name: shared, version: "1"}
        outputs:
          - package: {name: common}
            build: {script: 'echo ${{ env.get("MODE", default="usual") }} >$PREFIX/mode'}
          - package: {name: leaf}
            requirements: {run: [common]}
            build: {variant: {use_keys: [flavor]}}
    """
    project = Plain(tmp_path, recipe)

    def job(flavor, **variables):
        write(tmp_path, {f"{flavor}.yaml": f"flavor: [{flavor}] #\n" + project.pinning.read_text()})
        command = Project.command(project, f"--job-file={tmp_path / flavor}.yaml")
        run(*command, env=os.environ | variables)
        return project.file("mode")

    assert [job("plain"), job("rich", MODE="other"), job("plain")] == ["usual", "other", "usual"]
    assert len(project.index()) == 3


def test_a_lost_job_s_package_stays_until_it_is_out_of_date(tmp_path):
    recipe = """
        package: {name: leaf, version: "1"}
        source: {path: ../source}
        build: {variant: {use_keys: [flavor]}}
    """
    project = Plain(tmp_path, recipe, {"source/a": "1"})
    for flavors, source, count in (
        ("- a\n- b\n- c", "1", 3),
        ("- a\n- b", "1", 3),
        ("- a\n- b", "2", 2),
    ):
        write(
            project.feedstock, {"recipe/variants.yaml": f"flavor:\n{flavors}\n", "source/a": source}
        )
        project.build()
        assert len(project.index()) == count


@pytest.mark.slow
def test_a_split_meta_yaml_s_top_level_counts_and_its_jobs_share_an_output(tmp_path):
    recipe = """
package: {name: top, version: "1"}
build:
  script: echo {{ flavor }} {{ environ.get("MODE", "usual") }} >made
requirements:
  host:
    - of-top
outputs:
  - name: common
    build: {noarch: generic, string: "0", script: touch $PREFIX/common}
  - name: leaf
    build:
      string: {{ flavor }}_0
      script: cp made $PREFIX
"""
    project = Plain(tmp_path, "")
    (project.feedstock / "recipe/recipe.yaml").unlink()
    files = {"conda-forge.yml": "{}\n", "recipe/conda_build_config.yaml": "flavor:\n- a\n- b\n"}
    write(project.feedstock, files | {"recipe/meta.yaml": recipe})
    add_package(project.base, "of-top", "1", {"share/of-top": ""})
    project.build()
    assert (len(project.index()), len(project.index("noarch")), project.reasons()) == (2, 1, {})
    assert project.build("--dry-run", env=os.environ | {"MODE": "other"}).names("up to date") == []
    add_package(project.base, "of-top", "2", {"share/of-top": ""})
    assert set(project.reasons().values()) == {"a dependency changed: of-top 1 is now 2"}


def test_an_output_that_left_the_recipe_leaves_the_channel(tmp_path):
    project = recorded(tmp_path, "chain.yaml")
    project.build()
    project.replace(
        "recipe/recipe.yaml",
        "  - package: {name: user}\n    requirements:\n      host: [mid]\n",
        "",
    )
    assert project.build().names("done") == []
    assert {entry["name"] for entry in project.index().values()} == {
        "mid",
        "top",
        "leaf",
    }
