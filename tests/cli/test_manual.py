"""The examples in the README and the manual, and what each prints."""

import json
import re
import shlex
import shutil

import pytest
import yaml
from folders import contents, write
from projects import PROGRAM, ROOT, Project, Tiny, new_repository, run

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(language):
    pattern = re.compile(f"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [block for page in PAGES for block in pattern.findall(page.read_text())]


COMMANDS = [
    shlex.split(line, comments=True)[1:]
    for block in blocks("sh")
    for line in block.splitlines()
    if line.startswith(("megabuild ", "scripts/run "))
]


def plan_of(job, *pythons):
    """The rows of a dry run that builds the job's core and bindings, and no other job."""
    stages = ["core", *(f"bindings {python}" for python in pythons)]
    return [
        *(f"^{job} {step}{stage} run " for stage in stages for step in ("", "test ")),
        rf"\A(?![\s\S]*^(?!{job} )\S+ core )",
    ]


PYTHONS = ["3.11", "3.12", "3.13", "3.14t"]
# For each example, patterns that its output must hold once its columns are one space apart.
PRINTS = {
    "build recipes/minitorch --only cuda=none --only blas=generic": plan_of(
        "linux-64_cpu_generic", *PYTHONS
    ),
    "build recipes/minitorch --only platform=linux-aarch64 --only cuda=none": plan_of(
        "linux-aarch64_cpu_openblas", *PYTHONS
    ),
    "build recipes/minitorch --only platform=win-64 --only cuda=none": plan_of(
        "win-64_mingw_cpu_mkl", *PYTHONS
    ),
    "build recipes/pytorch --only cuda=none --only blas=generic --only python=3.12 --no-suite": [
        *plan_of("linux-64_cpu_generic", "3.12"),
        r"\A(?![\s\S]*(bindings 3\.1[^2]|suite.* run ))",
    ],
    "matrix": [
        r"\A9 jobs: 4 platforms × 3 blas × 2 cuda, less 15 not built$",
        r"^linux-64_cuda129_mkl linux-64 12\.9 mkl \[2\]$",
        r"^\[2\] libminitorch, minitorch \(3\.11 3\.12 3\.13 3\.14t\), minitorch-gpu$",
        "^9 jobs",
    ],
    "matrix --explain python": [r"^3\.14t megabuild\.yaml:\d+$", "^It does not split jobs"],
    "matrix recipes/pytorch": [
        r"^linux-64_cpu_mkl linux-64 ",
        r"libtorch, pytorch \(.*\), pytorch-cpu",
    ],
    "rerender --check": [r"\A9 jobs, up to date\Z"],
    "rerender -c auto": ["^9 jobs, up to date$"],
    "rerender --tool-source git+https://example.org/megabuild@main": [
        r"^changed \.scripts/megabuild-job\.sh$",
        r"^9 jobs, \d+ files changed$",
    ],
    "rerender recipes/pytorch": [r"^\d+ jobs added$", "^linux_64_blas_impl"],
}
EXAMPLES = [shlex.join(words) for words in COMMANDS if "JOB" not in words]


def test_every_example_has_its_expected_output():
    assert set(EXAMPLES) == set(PRINTS)


@pytest.mark.parametrize("example", EXAMPLES)
def test_a_command_prints_what_the_manual_promises(tmp_path, example):
    """In a checkout of minitorch's feedstock. Other tests make the real builds."""
    folder = Project(tmp_path, ROOT / "recipes" / "minitorch").feedstock
    shutil.copytree(ROOT / "recipes", folder / "recipes", ignore=shutil.ignore_patterns("output"))
    git = new_repository(folder)
    run(PROGRAM, "rerender", cwd=folder)
    planning = ["--dry-run", "--need=1MB"] if example.startswith("build") else []

    printed = run(PROGRAM, *shlex.split(example), *planning, cwd=folder).stdout

    text = "\n".join(" ".join(line.split()) for line in printed.splitlines())
    assert [want for want in PRINTS[example] if not re.search(want, text, re.MULTILINE)] == [], text
    if "-c auto" in example:
        assert run(*git, "log", "--format=%s").stdout.startswith("MNT: Re-rendered with megabuild")


LINKER_LOG = """\
[3/3] Linking CXX shared library libops.so
/usr/bin/ld: ops_hip.o: in function `version()':
ops_hip.cpp:(.text+0x0): multiple definition of `version()'; ops.o:ops.cpp:(.text+0x0): \
first defined here
collect2: error: ld returned 1 exit status
"""
MISTYPED_RECIPE = """\
package:
  name: demo
  version: "1.0"

requirments:
  run:
    - zlib

test:
  commands:
    - demo --help

about:
  license: MIT
  license_file: LICENSE
"""
# For each transcript's command, its exit status and the files that it is about.
SCENES = {
    "megabuild diagnose build.log": (0, {"build.log": LINKER_LOG}),
    "megabuild lint": (1, {"recipe/meta.yaml": MISTYPED_RECIPE, "recipe/LICENSE": ""}),
}


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block.splitlines()[0])
def test_a_transcript_is_what_the_command_prints(tmp_path, block):
    command, shown = block.removeprefix("$ ").split("\n", 1)
    status, files = SCENES[command]
    write(tmp_path, files)
    assert run(PROGRAM, *shlex.split(command)[1:], cwd=tmp_path, status=status).stdout == shown


@pytest.mark.slow
def test_the_steps_of_a_fan_out_by_hand(tmp_path):
    tiny = Tiny(tmp_path)
    tiny.change(matrix={"python": ["3.12"]})
    for words in [words for words in COMMANDS if "JOB" in words]:
        run(*tiny.command(*(word.replace("JOB", "linux-64") for word in words[1:])), cwd=tmp_path)
    assert tiny.facts("3.12")["answer"] == 42


SETTINGS = [value for value in map(yaml.safe_load, blocks("yaml")) if isinstance(value, dict)]


@pytest.mark.parametrize(
    "settings",
    [value for value in SETTINGS if not {"megabuild", "repos"} & set(value)],
    ids="+".join,
)
def test_settings_change_what_is_generated(tmp_path, settings):
    tiny = Tiny(tmp_path)
    projects = ("pyproject.toml", "meson.build", "plugin/CMakeLists.txt")
    write(tiny.feedstock / "source", dict.fromkeys(projects, ""))
    write(tiny.feedstock, {"conda-forge.yml": "conda_build_tool: rattler-build\n"})
    tiny.change(build={"defines": None}, core={"component": None}, bindings=None)
    run(PROGRAM, "rerender", tiny.feedstock)
    before = contents(tiny.feedstock)
    tiny.change(**settings)

    printed = run(PROGRAM, "rerender", tiny.feedstock, "--json").stdout

    after = contents(tiny.feedstock)
    changed = {name for name in before | after if before.get(name) != after.get(name)}
    assert changed - {"megabuild.yaml"}
    listed = {change["path"] for change in json.loads(printed)["changes"]}
    assert listed == changed - {"megabuild.yaml"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
