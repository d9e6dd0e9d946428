"""Random histories of a project. After each step, `build` must give what the engine alone gives
from nothing, must have tested it, and must have harmed and leaked nothing.

MEGABUILD_STEPS sets the length of the slow histories.
"""

import collections
import hashlib
import json
import os
import random
import re
import shutil
import subprocess
import zlib

import pytest
import yaml
from folders import write
from packages import members, places_of
from plain import PASSWORD, TOKEN, Plain, commit, guarded, with_secrets
from projects import PROGRAM, Report, add_package, run, tool

# Prints all that a build can see of its sources. The engine adds files of its own at the top.
SURVEY = """
find data -name .git -prune -o -printf '%p %y %m %l\\n' | sed 's/ d [0-9]* / d /' | sort
find -L data -name .git -prune -o -type f -print | sort | xargs -r -d '\\n' sha256sum
git describe --tags --always --dirty
cat upstream/mark
"""
CMAKE = """
cmake_minimum_required(VERSION 3.24)
project(survey NONE)
install(FILES survey.txt DESTINATION share COMPONENT core)
if(SITE)
  install(FILES survey.txt DESTINATION "${SITE}" COMPONENT python)
endif()
"""
NAMES = ["a.c", "b.c", "é d.h", "sub/a.c", "sub/deep/c.o", "build/x", "dep/build/y", "dep/z.o"]
IGNORE_FILES = [".gitignore", "data/.gitignore", "data/dep/.gitignore", "data/.condapackageignore"]
IGNORE_RULES = [
    "*.o",
    "build/",
    "!a.c",
    "a.c",
    "/sub",
    "sub/**",
    "!*.o",
    "data/b.c",
    "é*",
    "*.{c,o}",
    "!*.{c,h}",
]
PLANTED = ["notes.txt", "logs/mine.log", "noarch/notes", "a/b/thesis", "linux-64/mine.part"]


class History(Plain):
    """The state that the steps change. A subclass writes it as a recipe or as a spec."""

    def __init__(self, folder, seed):
        super().__init__(folder, "")
        (self.feedstock / "recipe/recipe.yaml").unlink()
        self.chance = random.Random(seed)
        self.source, self.upstream = self.feedstock / "source", folder / "upstream"
        self.data, self.marks = self.source / "data", folder / "marks"
        self.settings = collections.Counter()
        self.failing_test, self.only, self.no_test = None, None, False
        self.variables = dict(os.environ)
        self.marks.mkdir()
        write(folder / "outside", {"note": "0"})
        self.release_extra("0", {"share/extra": str(folder)})
        commit(self.upstream, {"mark": "0"})
        files = {"survey.sh": SURVEY, "CMakeLists.txt": CMAKE, "data/keep": "", "data/a.c": "0"}
        self.git = commit(self.source, files)
        commit(self.data / "dep", {"build/y": "0"})
        self.outputs = [self.output, folder / "other", self.source / "data/out"]
        self.planted = [top / name for top in (*self.outputs, folder / "cache") for name in PLANTED]
        for path in self.planted:
            write(path.parent, {path.name: "the user's"})

    def new_text(self):
        # From few values, so that earlier states come back.
        return str(self.chance.randrange(3))

    def some_file(self):
        present = [name for name in NAMES if os.path.lexists(self.data / name)]
        return self.data / self.chance.choice(present) if present else self.step_add()

    def free_place(self):
        path = self.data / self.chance.choice(NAMES)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        return path

    def step_add(self):
        (path := self.free_place()).write_text(self.new_text())
        return path

    def step_edit(self):
        if (path := self.some_file()).is_file():
            times = path.stat()
            path.write_text(self.new_text())
            os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))

    def step_delete(self):
        self.some_file().unlink()

    def step_rename(self):
        path, place = self.some_file(), self.free_place()
        if os.path.lexists(path):
            path.rename(place)

    def step_chmod(self):
        if (path := self.some_file()).is_file() and not path.is_symlink():
            path.chmod(path.stat().st_mode ^ 0o111)

    def step_link(self):
        outside = self.folder / "outside"
        self.free_place().symlink_to(self.chance.choice([outside, outside / "note", "keep"]))

    def step_edit_behind_a_link(self):
        write(self.folder / "outside", {"note": self.new_text()})

    def step_ignore(self):
        rules = self.chance.sample(IGNORE_RULES, self.chance.randrange(3))
        write(self.source, {self.chance.choice(IGNORE_FILES): "\n".join(rules) + "\n"})

    def step_commit(self):
        run(*self.git, "add", "--all", "--", ".", ":!data/dep")
        run(*self.git, "commit", "--allow-empty", "--message=next")

    def step_tag(self):
        run(*self.git, "tag", "--force", "v" + self.new_text())

    def step_move_a_branch(self):
        commit(self.upstream, {"mark": self.new_text()})

    def step_setting(self):
        self.settings[self.chance.choice(["of_tree", "of_leaf", "exported"])] = self.new_text()

    def step_variable(self):
        self.variables["MODE"] = self.new_text()

    def step_file_in_recipe(self):
        self.settings["note"] = self.new_text()

    def step_dependency(self):
        self.settings["releases"] += 1
        version = str(self.settings["releases"])
        files = {"share/extra": f"{self.folder} {version}"}
        self.release_extra(version, files)

    def release_extra(self, version, files):
        """Histories run side by side, and the engine's package cache holds one file of a name."""
        build = f"h{zlib.crc32(bytes(self.folder)):x}"
        add_package(self.folder / "served/own", "extra", version, files, build=build)

    def step_test(self):
        self.settings["test " + self.chance.choice(self.names)] = self.new_text()

    def step_failing_test(self):
        self.failing_test = self.chance.choice(self.names)

    def step_no_test(self):
        self.no_test = True

    def step_only(self):
        self.only = self.chance.choice(self.values)

    def step_output_folder(self):
        self.output = self.chance.choice(self.outputs)

    def step_lose_the_build_folder(self):
        shutil.rmtree(self.folder / "b", ignore_errors=True)

    def take_steps(self):
        """One to three changes. Flags last for one build, and a failing test for some."""
        self.only, self.no_test = None, False
        self.failing_test = self.chance.choice([None, self.failing_test])
        every = [name for name in dir(self) if name.startswith("step_")]
        steps = self.chance.choices(every, k=self.chance.choice([1, 1, 2, 3]))
        for step in steps:
            getattr(self, step)()
        return steps

    def test_of(self, name, path):
        """It leaves a mark that tells which content and which test passed."""
        mark = f"{self.marks}/{self.settings['test ' + name]}-$(sha256sum <{path} | cut -c-64)"
        return [{"script": "exit 1" if name == self.failing_test else f"touch {mark}"}]

    def sources(self, up):
        moving = {"git": f"file://{self.upstream}", "branch": "main"}
        return [{"path": up + "source"}, moving | {"target_directory": "upstream"}]

    def survey_command(self):
        words = f"{self.settings['of_tree']} ${{{{ env.get('MODE', default='-') }}}}"
        reads = 'cat $PREFIX/share/extra "$RECIPE_DIR/note.txt"'
        return f"(bash survey.sh; echo {words}; {reads}) >survey.txt"

    def expected(self):
        """What the engine alone builds from nothing."""
        folder = self.folder / "alone"
        shutil.rmtree(folder, ignore_errors=True)
        command = [tool("rattler-build"), "build", "--recipe", self.feedstock / "recipe"]
        command += ["--output-dir", folder, "--test=skip", f"--channel={self.folder}/served/own"]
        run(*command, *self.more_channels, env=self.variables)
        return dict(map(described, folder.glob("linux-64/*.conda")))

    def check_build(self):
        write(self.feedstock, {"recipe/note.txt": str(self.settings["note"])})
        self.write_project()
        flags = ["--json", *["--no-test"] * self.no_test]
        flags += [f"--only={self.axis}={self.only}"] if self.only else []
        process = subprocess.run(
            self.command(*flags), capture_output=True, text=True, env=self.variables
        )
        must_fail = self.failing_test is not None and not self.no_test
        assert process.returncode == must_fail, process.stderr[-4000:]

        expected, index = self.expected(), self.index()
        of_this_run = {stage["package"].split("/")[1] for stage in Report(process).values()}
        assert must_fail or of_this_run <= index.keys()
        assert must_fail or self.only or len(index) == len(expected)
        for name in of_this_run & index.keys():
            (package, _), (files, _) = key, value = described(self.output / "linux-64" / name)
            assert value == expected[key]
            content = next(text for path, text in files.items() if path.endswith("survey.txt"))
            mark = f"{self.settings['test ' + package]}-{hashlib.sha256(content).hexdigest()}"
            assert self.no_test or (package != self.failing_test and (self.marks / mark).exists())

        assert {path.read_text() for path in self.planted} == {"the user's"}
        for secret in (TOKEN, PASSWORD):
            assert secret not in process.stdout + process.stderr
            assert places_of(secret, self.output) == []


def described(package):
    """A package's name and variant, with its files and dependencies. Channels are in its hash."""
    index = json.loads(members(package, "info")["info/index.json"])
    files = members(package, "pkg")
    depends = sorted(re.sub(r"h[0-9a-f]{7}", "", spec) for spec in index["depends"])
    variant = next(path for path in files if path.endswith("survey.txt"))
    return (index["name"], variant), (files, depends)


class OfRecipe(History):
    names, axis, values, more_channels = ("library", "leaf"), "flavor", ("plain", "rich"), ()

    def write_project(self):
        own = "$PREFIX/$flavor/survey.txt"
        leaf = f"mkdir $PREFIX/$flavor; (cat $PREFIX/survey.txt; bash survey.sh) >{own}"
        outputs = [
            {
                "staging": {"name": "tree"},
                "requirements": {"host": ["extra"]},
                "build": {"script": [self.survey_command(), "cp survey.txt $PREFIX"]},
            },
            {
                "package": {"name": "library"},
                "inherit": "tree",
                "requirements": {"run_exports": [f"library >=0.{self.settings['exported']}"]},
                "tests": self.test_of("library", "$PREFIX/survey.txt"),
            },
            {
                "package": {"name": "leaf"},
                "requirements": {"host": ["library"]},
                "build": {
                    "variant": {"use_keys": ["flavor"]},
                    "script": [leaf, f"echo {self.settings['of_leaf']} >>{own}"],
                },
                "tests": self.test_of("leaf", "$PREFIX/${{ flavor }}/survey.txt"),
            },
        ]
        recipe = {
            "recipe": {"name": "survey", "version": "1"},
            "source": self.sources("../"),
            "outputs": outputs,
        }
        files = {
            "recipe/recipe.yaml": yaml.safe_dump(recipe, width=1000),
            "recipe/variants.yaml": yaml.safe_dump({"flavor": list(self.values)}),
        }
        write(self.feedstock, files)


class OfSpec(History):
    names, axis, values = ("libsurvey", "survey"), "python", ("3.12", "3.13")
    more_channels = ("--channel=conda-forge",)

    def write_project(self):
        exported = [f"libsurvey >=0.{self.settings['exported']}"]
        spec = {
            "schema_version": 1,
            "name": "survey",
            "version": "1",
            "source": self.sources(""),
            "matrix": {"python": list(self.values)},
            "build": {"languages": ["c"]},
            "requirements": {"host": ["extra"]},
            "core": {
                "before": [self.survey_command()],
                "component": "core",
                "requirements": {"run_exports": exported},
                "tests": self.test_of("libsurvey", "$PREFIX/share/survey.txt"),
            },
            "bindings": {
                "defines": {"SITE": "$SP_DIR"},
                "component": "python",
                "imports": ["os"],
                "after": [f"echo {self.settings['of_leaf']} >>$SP_DIR/survey.txt"],
                "tests": self.test_of("survey", "$PREFIX/lib/python3.??/site-packages/survey.txt"),
            },
        }
        write(self.feedstock, {"megabuild.yaml": yaml.safe_dump(spec, width=1000)})
        run(PROGRAM, "generate", self.feedstock)


def long_history(kind, seed, steps):
    length = int(os.environ.get("MEGABUILD_STEPS", steps))
    return pytest.param(kind, seed, length, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("kind", "seed", "length"),
    [
        *((OfRecipe, seed, 6) for seed in range(3)),
        (OfSpec, 0, 1),
        *(long_history(OfRecipe, seed, 50) for seed in range(10, 16)),
        *(long_history(OfSpec, seed, 12) for seed in range(20, 23)),
    ],
)
def test_a_history_ends_as_a_build_from_nothing(tmp_path, kind, seed, length):
    history = kind(tmp_path, seed)
    with guarded(tmp_path / "served") as address:
        history.channels = [with_secrets(address, "own")]
        history.check_build()
        for number in range(length):
            print(number, *history.take_steps())
            history.check_build()
