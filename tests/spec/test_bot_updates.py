"""A bot edits the generated recipe, and the spec takes that over."""

import hashlib
import json
import shutil
import tarfile

import bot
import pytest
from folders import contents, write
from projects import PROGRAM, Project, add_package, new_repository, run

OLD, NEW = "a" * 64, "b" * 64
SPEC = f"""\
# Café: version 1.0 was the first.
name: demo
version:   "1.0"   # keep in step with upstream
source:
    url: https://example.org/demo-${{{{ version }}}}.tar.gz
    sha256: {OLD}  # of the archive

build:
    number: 2   # 2 rebuilds
requirements:
    host:
        - {{if: linux, then: zlib}}
        - {{if: linux, then: fmt}}
        - {{if: linux and x86_64, then: xz}}
matrix:
    python: ["3.13"]
"""
UPDATED = SPEC.replace('"1.0"', '"1.10"').replace(OLD, NEW).replace("number: 2", "number: 0")


class Feedstock(Project):
    def __init__(self, folder, spec=SPEC):
        super().__init__(folder)
        self.spec = self.feedstock / "megabuild.yaml"
        self.feedstock.mkdir()
        self.spec.write_bytes(spec.encode())
        self.run("generate")

    def run(self, command, *arguments, status=0):
        return run(PROGRAM, command, self.feedstock, *arguments, status=status)

    def release(self):
        bot.update_version(self.feedstock, "1.10", {OLD: NEW})

    def numbers(self):
        jobs = json.loads(self.run("matrix", "--json").stdout)["jobs"]
        return {package["build_number"] for job in jobs for package in job["packages"]}

    def refusal(self):
        before = contents(self.feedstock)
        message = self.run("generate", status=2).stderr
        assert contents(self.feedstock) == before
        return message


@pytest.mark.parametrize(("mark", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_a_new_version_goes_into_the_spec_and_nothing_else_there_changes(tmp_path, mark, end):
    demo = Feedstock(tmp_path, mark + SPEC.replace("\n", end))
    demo.release()
    said = demo.run("rerender", "--no-ci")
    assert "version 1.0 → 1.10, build number 2 → 0, 1 new checksum" in said.stderr
    assert "changed megabuild.yaml\n" in said.stdout
    assert demo.spec.read_bytes().decode() == mark + UPDATED.replace("\n", end)
    assert demo.run("rerender", "--no-ci", "--check").stderr == ""


REST = "name: demo\nversion: 1.0.0\nsource: {git: https://example.org/demo}\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (REST, REST + "build:\n  number: 1\n"),
        (REST + "# end", REST + "# end\nbuild:\n  number: 1\n"),
        (
            REST + "build:  # how\n    # only C\n    languages: [c]\n",
            REST + "build:  # how\n    number: 1\n    # only C\n    languages: [c]\n",
        ),
        (REST + "build: {languages: [c]}\n", REST + "build: {number: 1, languages: [c]}\n"),
        (REST + "build: {number: '10'}\n", REST + "build: {number: '11'}\n"),
        (
            REST + "context: {number: 4}\nbuild:\n  number: ${{ number + 4 }}\n",
            REST + "context: {number: 5}\nbuild:\n  number: ${{ number + 4 }}\n",
        ),
    ],
)
def test_a_rebuild_raises_the_number_wherever_the_spec_has_it(tmp_path, before, after):
    demo = Feedstock(tmp_path, before)
    bot.rebuild(demo.feedstock)
    demo.run("generate")
    assert demo.spec.read_text() == after


def test_a_rebuild_keeps_the_priorities(tmp_path):
    data = "packages: [{name: demo-data, noarch: generic}]\n"
    demo = Feedstock(tmp_path, SPEC + "    blas: [generic, mkl]\n" + data)
    assert demo.numbers() == {2, 102}
    bot.rebuild(demo.feedstock)
    # The bot's own recipe is right too, for whoever builds it with no megabuild.
    plain = tmp_path / "plain"
    shutil.copytree(demo.feedstock / "recipe", plain / "recipe")
    write(tmp_path, {"pins.yaml": "unused: 1\n"})
    jobs = json.loads(run(PROGRAM, "matrix", plain, "--json", "-e", tmp_path / "pins.yaml").stdout)
    assert {one["build_number"] for job in jobs["jobs"] for one in job["packages"]} == {3, 103}
    demo.run("generate")
    assert demo.numbers() == {3, 103}


def test_an_expression_outlasts_a_release_and_cannot_be_raised(tmp_path):
    expression = "${{ 100 if linux else 7 }}"
    demo = Feedstock(tmp_path, SPEC.replace("number: 2", f"number: {expression}"))
    demo.release()
    demo.run("generate")
    assert demo.spec.read_text() == UPDATED.replace("number: 0", f"number: {expression}")
    bot.rebuild(demo.feedstock)
    assert "'context.number'" in demo.refusal()


def test_the_maintainer_may_edit_the_spec_on_the_bots_branch(tmp_path):
    demo = Feedstock(tmp_path)
    demo.release()
    demo.replace("megabuild.yaml", "then: xz", "then: zstd")
    demo.run("generate")
    assert demo.spec.read_text() == UPDATED.replace("then: xz", "then: zstd")


def test_a_rewrite_with_no_new_value_leaves_the_specs_own_changes(tmp_path):
    demo = Feedstock(tmp_path)
    bot.rebuild(demo.feedstock, step=0)
    demo.spec.write_text(UPDATED)
    assert demo.run("generate").stderr == ""
    assert demo.spec.read_text() == UPDATED


@pytest.mark.parametrize(
    ("name", "old", "new", "hint"),
    [
        ("recipe/recipe.yaml", "- zlib\n", "- bzip2\n", "requirements.host'"),
        ("recipe/recipe.yaml", "if: x86_64", "if: aarch64", "requirements.host'"),
        ("recipe/recipe.yaml", "demo-$", "demo-v$", "'source.url'"),
        ("recipe/recipe.yaml", "\nsource:", "\nsource:  # mine", "# mine"),
        ("recipe/recipe.yaml", "'1.10'", "1-10", "'version'"),
        ("megabuild.yaml", '"1.0"', '"2.0"', "'version'"),
        ("megabuild.yaml", "number: 2", "number: 5", "'build.number'"),
        ("megabuild.yaml", OLD, "c" * 64, "'source.sha256'"),
    ],
)
def test_any_other_edit_beside_the_bots_is_refused(tmp_path, name, old, new, hint):
    demo = Feedstock(tmp_path)
    demo.release()
    demo.replace(name, old, new)
    assert hint in demo.refusal()
    assert "would be refused" in demo.run("rerender", "--no-ci", "--check", status=1).stderr
    assert "--force" in stale_recipe(demo)["fix"]


def test_a_new_address_is_accepted_once_the_spec_has_it(tmp_path):
    demo = Feedstock(tmp_path)
    demo.release()
    for name in ("recipe/recipe.yaml", "megabuild.yaml"):
        demo.replace(name, "demo-$", "demo-v$")
    demo.run("generate")
    assert demo.spec.read_text() == UPDATED.replace("demo-$", "demo-v$")


def stale_recipe(demo):
    findings = json.loads(demo.run("lint", "--json", status=1).stdout)["findings"]
    (finding,) = [one for one in findings if one["code"] == "stale-recipe"]
    return finding


def test_a_check_and_lint_name_the_update_and_write_nothing(tmp_path):
    demo = Feedstock(tmp_path)
    demo.release()
    before = contents(demo.feedstock)
    for command in ("generate", "rerender"):
        said = demo.run(command, "--check", status=1).stderr
        assert "version 1.0 → 1.10" in said
        assert "refused" not in said
    finding = stale_recipe(demo)
    assert "version 1.0 → 1.10" in finding["message"]
    assert "megabuild rerender" in finding["fix"]
    assert contents(demo.feedstock) == before


def test_force_drops_the_update(tmp_path):
    demo = Feedstock(tmp_path)
    before = contents(demo.feedstock)
    demo.release()
    demo.run("generate", "--force")
    assert contents(demo.feedstock) == before


@pytest.mark.parametrize("own_edit", ["", "# not yet for a commit\n"])
def test_the_commit_has_the_spec_unless_the_user_edited_it(tmp_path, own_edit):
    demo = Feedstock(tmp_path)
    git = new_repository(demo.feedstock)
    demo.release()
    run(*git, "add", ".")
    run(*git, "commit", "--message=updated v1.10")
    demo.spec.write_text(SPEC + own_edit)
    said = demo.run("rerender", "--no-ci", "-c", "auto").stderr
    assert ("Left for you to commit: megabuild.yaml" in said) == bool(own_edit)
    assert run(*git, "show", "HEAD:megabuild.yaml").stdout == (SPEC if own_edit else UPDATED)


def test_an_update_that_an_earlier_rerender_took_is_not_left_out_in_silence(tmp_path):
    demo = Feedstock(tmp_path)
    git = new_repository(demo.feedstock)
    run(*git, "add", ".")
    run(*git, "commit", "--message=first")
    demo.release()
    demo.run("rerender", "--no-ci")
    said = demo.run("rerender", "--no-ci", "-c", "auto").stderr
    assert "Left for you to commit: megabuild.yaml" in said


@pytest.mark.slow
def test_a_release_and_a_migration_end_in_tested_packages(tiny):
    def release(version):
        archive = tiny.folder / f"tiny-{version}.tar.gz"
        (tiny.feedstock / "source/VERSION").write_text(version)
        with tarfile.open(archive, "w:gz") as packed:
            packed.add(tiny.feedstock / "source", "tiny")
        return hashlib.sha256(archive.read_bytes()).hexdigest()

    def built():
        report = tiny.build("-e", pinning)
        assert {stage["state"] for stage in report.values()} == {"done"}
        assert [stage["kind"] for stage in report.values()].count("test") == 2
        return {(one["name"], one["version"], one["build_number"]) for one in tiny.index().values()}

    def rerender():
        return run(PROGRAM, "rerender", tiny.feedstock, "-e", pinning).stdout

    pinning = tiny.folder / "pinning.yaml"
    pinning.write_text("offset: '2'\n")
    first = release("1.0")
    url = tiny.folder.as_uri() + "/tiny-${{ version }}.tar.gz"
    tiny.change(
        source={"path": None, "url": url, "sha256": first},
        build={"number": 3},
        matrix={"python": ["3.13"]},
        pinning="conda-forge",
    )
    rerender()

    bot.update_version(tiny.feedstock, "1.1", {first: release("1.1")})
    rerender()
    assert built() == {("libtiny", "1.1", 0), ("tiny", "1.1", 0)}

    add_package(tiny.channels[0], "offset", "3", {"include/offset.h": "#define OFFSET 3\n"})
    migration = "__migrator: {kind: version, build_number: 1}\nmigrator_ts: 1\noffset:\n- '3'\n"
    bot.rebuild(tiny.feedstock, "offset3", migration)
    assert "offset 2 → 3 in 1 job (from the migration offset3)" in rerender()
    assert built() >= {("libtiny", "1.1", 1), ("tiny", "1.1", 1)}
    assert tiny.facts("3.13")["answer"] == 43

    # With no rerender between, as in a job of the bot's pull request.
    bot.rebuild(tiny.feedstock)
    assert "build number 1 → 2" in tiny.build("-e", pinning, "--no-test").messages
    assert "number: 2" in (tiny.feedstock / "megabuild.yaml").read_text()
