"""A slip in a setting gives the result that was meant, or a message with file, line and cause."""

import json
import subprocess
from pathlib import Path

import pytest
from folders import contents, write
from projects import PROGRAM, run

FORGE = "conda-forge.yml"
CONFIG = "recipe/conda_build_config.yaml"
VARIANTS = "recipe/variants.yaml"
MIGRATION = ".ci_support/migrations/m.yaml"
META = "recipe/meta.yaml"
RECIPE = "recipe/recipe.yaml"

PINNING = """\
zlib:
  - 1.1
cuda:
  - None
  - 12.9
gcc:
  - 14
  - 13
zip_keys:
  - - cuda
    - gcc
docker_image:
  - old  # [os.environ.get("DEFAULT_LINUX_VERSION") == "cos7"]
"""
PACKAGE = "package:\n  name: demo\n  version: '1'\n"
PLAIN = PACKAGE + "requirements:\n  host:\n    - zlib\n"
RATTLER = "conda_build_tool: rattler-build\n"
OWN_VARIANT = """\
recipe: {version: '1'}
build:
  variant: {%s: [zlib]}
outputs:
  - package: {name: demo}
    build:
      variant: {%s}
    requirements: {host: [%s]}
"""


def with_recipe_yaml(files: dict[str, str]) -> dict[str, str]:
    return {FORGE: RATTLER, RECIPE: PLAIN, **files}


def run_on(
    folder: Path, files: dict[str, str], *command: str, status: int = 0
) -> subprocess.CompletedProcess[str]:
    write(folder, {"pinning.yaml": PINNING, META: PLAIN, **files})
    command = command or ("rerender", "--no-ci")
    return run(PROGRAM, *command, "-e", "pinning.yaml", cwd=folder, status=status)


def script(line: str) -> dict[str, str]:
    return with_recipe_yaml({RECIPE: PACKAGE + "build:\n  script:\n    - " + line + "\n"})


REFUSED = [
    ({FORGE: "provider:\n  linux_aarch64: Default"}, f"{FORGE}:2", "did you mean 'default'"),
    ({FORGE: "provider:\n  osx: [azure, githab_actions]"}, f"{FORGE}:2", "'github_actions'"),
    ({FORGE: "provider:\n  linux_aarch64: true"}, f"{FORGE}:2", "not a CI provider"),
    ({FORGE: "provider:\n  linux-aarch64: default"}, f"{FORGE}:2", "'linux_aarch64'"),
    ({FORGE: "provider:\n  linux: native"}, f"{FORGE}:2", "linux_64: native"),
    ({FORGE: "providers:\n  osx: azure"}, f"{FORGE}:1", "did you mean 'provider'"),
    ({FORGE: "build_platform:\n  linux_arch64: linux_64"}, f"{FORGE}:2", "'linux_aarch64'"),
    ({FORGE: "build_platform:\n  osx_arm64: osx_46"}, f"{FORGE}:2", "not a platform"),
    ({FORGE: "noarch_platforms:\n  - linux-64"}, f"{FORGE}:2", "did you mean 'linux_64'"),
    ({FORGE: "os_version:\n  linux64: cos7"}, f"{FORGE}:2", "did you mean 'linux_64'"),
    ({FORGE: "conda_build_tool: rattler_build"}, f"{FORGE}:1", "'rattler-build'"),
    ({FORGE: "azure:\n  force: ture"}, f"{FORGE}:2", "true or false"),
    (
        {FORGE: "build_platform: {osx_arm64: osx_64}\nbuild_platform: {win_arm64: win_64}"},
        f"{FORGE}:2",
        "replaces the one on line 1",
    ),
    ({FORGE: "provider:\n  osx: azure\n  osx: None"}, f"{FORGE}:3", "appears twice"),
    (
        with_recipe_yaml({VARIANTS: "zlib:\n- if: win\n  then: 1\n  els: 2"}),
        f"{VARIANTS}:4",
        "did you mean 'else'",
    ),
    ({META: PLAIN.replace("demo", "de mo")}, f"{META}:2", "not a valid package name"),
    ({META: PLAIN.replace("'1'", "1-2")}, f"{META}:3", "not a valid version"),
    ({META: PLAIN + "build:\n  string: a-b"}, f"{META}:8", "not a valid build string"),
    (with_recipe_yaml({RECIPE: PLAIN.replace("'1'", "1-2")}), f"{RECIPE}:3", "not a valid version"),
    (
        with_recipe_yaml({RECIPE: PLAIN + "build:\n  string: a/b"}),
        f"{RECIPE}:8",
        "not a valid build string",
    ),
    (script("echo ${{ zlib.split('.') }}"), f"{RECIPE}:6", "write VALUE | split"),
]

WARNED = [
    ({FORGE: "test: all\ntest: native"}, f"{FORGE}:2", "replaces the one on line 1"),
    ({FORGE: "osx_arm64: osx_64"}, f"{FORGE}:1", "no setting 'osx_arm64'"),
    ({FORGE: "azure:\n  forse: true"}, f"{FORGE}:2", "did you mean 'force'"),
    ({FORGE: "build_platform:\n  osx_64: osx_arm64"}, f"{FORGE}:2", "osx_64 has no job"),
    ({FORGE: "provider:\n  linux: azure\n  linux_64: None"}, f"{FORGE}:3", "overrules"),
    (
        {FORGE: "provider: {osx_arm64: None}\nbuild_platform: {osx_arm64: osx_64}"},
        f"{FORGE}:1",
        "the provider of osx_64 decides",
    ),
    ({FORGE: "noarch_platforms: osx_arm64"}, f"{FORGE}:1", "no provider"),
    ({FORGE: "os_version:\n  linux_64: centos7"}, f"{FORGE}:2", "no Docker image"),
    (
        {FORGE: "os_version: {linux_64: cos7}\nprovider: {linux_aarch64: default}"},
        f"{FORGE}:1",
        "also applies to linux_aarch64",
    ),
    ({"conda-forge.yaml": "test: all"}, "conda-forge.yaml", "rename it to conda-forge.yml"),
    ({"recipe/conda_build_config.yml": ""}, "recipe/conda_build_config.yml", "not read"),
    ({".ci_support/migrations/m.yml": ""}, ".ci_support/migrations/m.yml", "not read"),
    ({VARIANTS: "zlib: [2]"}, VARIANTS, "not read with a meta.yaml"),
    ({CONFIG: "zlib: [1.2, 1.3]"}, f"{CONFIG}:1", "for a selector"),
    ({META: PACKAGE + "requirements:\n  run: [zlib, xz]\n"}, f"{META}:5", "this list is lost"),
    ({CONFIG: "zlib:\n  - 2  # [linx]"}, f"{CONFIG}:2", "did you mean 'linux'"),
    ({CONFIG: "zlib:\n  - 2  # [cuda != 'None']"}, f"{CONFIG}:2", "'cuda' has no value"),
    ({CONFIG: "zlib:\n  - 2  # [py < 311]"}, f"{CONFIG}:2", "'py' is always 312"),
    ({CONFIG: "zlib:\n  - 2\nzlib:\n  - 3"}, f"{CONFIG}:3", "replaces the one on line 1"),
    ({CONFIG: "zlib:\n  - 2\nxz:  # [win]\n  - 5"}, f"{CONFIG}:4", "goes to 'zlib'"),
    ({CONFIG: "zlib:\n  version: 2"}, f"{CONFIG}:1", "holds a mapping"),
    ({CONFIG: "zip_key:\n  - - a\n    - b"}, f"{CONFIG}:1", "did you mean 'zip_keys'"),
    ({CONFIG: "pin_run_as_build:\n  zlib:\n    maxpin: x"}, f"{CONFIG}:3", "'max_pin'"),
    ({CONFIG: "cuda:\n  - None"}, f"{CONFIG}:1", "this list has no effect"),
    ({MIGRATION: "__migrator:\n  use_locale: true"}, f"{MIGRATION}:2", "'use_local'"),
    ({MIGRATION: "use_local: true"}, f"{MIGRATION}:1", "indent it under '__migrator'"),
    (
        {MIGRATION: "__migrator:\n  operation: key_add\n  primary_key: zlip\nzlib:\n  - 2"},
        f"{MIGRATION}:3",
        "did you mean 'zlib'",
    ),
    (with_recipe_yaml({VARIANTS: "zlib:\n- 2  # [win]"}), f"{VARIANTS}:2", "only a comment"),
    (
        with_recipe_yaml({VARIANTS: "zlib:\n- if: target_platform == 'win-64'\n  then: 2"}),
        f"{VARIANTS}:2",
        "'target_platform' has no value",
    ),
    (
        with_recipe_yaml({RECIPE: OWN_VARIANT % ("use_keys", "down_prioritize_variant: 1", "xz")}),
        f"{RECIPE}:7",
        "loses 'zlib' from use_keys",
    ),
    (
        with_recipe_yaml({RECIPE: OWN_VARIANT % ("ignore_keys", "use_keys: [gcc]", "zlib")}),
        f"{RECIPE}:7",
        "loses 'zlib' from ignore_keys",
    ),
    (
        with_recipe_yaml({RECIPE: PLAIN + "build:\n  skip: py < 311"}),
        f"{RECIPE}:8",
        "skips nothing",
    ),
    (script("if: win\n      then: echo ${{ zlib | title }}"), f"{RECIPE}:7", "no filter 'title'"),
    (
        with_recipe_yaml(
            {
                RECIPE: PACKAGE
                + "build: {string: same}\nrequirements:\n  run:\n    - gcc ${{ gcc }}.*"
            }
        ),
        f"{RECIPE}:1",
        "only the first is built",
    ),
]

SOUND = [
    {
        MIGRATION: "__migrator:\n  use_local: true\n  commit_message: |\n    Add this:\n\n"
        "    - nccl  # [cuda != 'None']\nmigrator_ts: 1\nzlib:\n  - 2"
    },
    {FORGE: "provider: {linux_aarch64: default, win: None, osx: false, linux_s390x: }"},
    {FORGE: "provider: {osx: azure}\nprovider: {osx: azure}"},
    {FORGE: "os_version: {linux_64: cos7}"},
    {CONFIG: "zlib:  [linux]\n- 2  [linux]\n"},
    {CONFIG: "zlib:  # [win]\n  - 2  # [win]\nzlib:  # [unix]\n  - 3  # [unix]"},
    {CONFIG: "zlib:\n  - 2  # [CF_CUDA_ENABLED or int(os.environ.get('N', 0))]"},
    with_recipe_yaml({RECIPE: OWN_VARIANT % ("use_keys", "ignore_keys: [zlib]", "xz")}),
    with_recipe_yaml({RECIPE: OWN_VARIANT % ("use_keys", "down_prioritize_variant: 1", "zlib")}),
]


@pytest.mark.parametrize(("files", "place", "cause"), REFUSED, ids=[row[2] for row in REFUSED])
def test_a_sure_slip_is_refused(
    tmp_path: Path, files: dict[str, str], place: str, cause: str
) -> None:
    errors = run_on(tmp_path, files, status=2).stderr
    assert f"{place}: error: " in errors
    assert cause in errors


@pytest.mark.parametrize(("files", "place", "cause"), WARNED, ids=[row[2] for row in WARNED])
def test_a_line_with_another_effect_is_named_once(
    tmp_path: Path, files: dict[str, str], place: str, cause: str
) -> None:
    errors = run_on(tmp_path, files).stderr
    assert errors.startswith(f"warning: {place}: ")
    assert errors.count("warning: ") == 1
    assert cause in errors


@pytest.mark.parametrize("files", SOUND)
def test_sound_settings_draw_no_word(tmp_path: Path, files: dict[str, str]) -> None:
    assert run_on(tmp_path, files).stderr == ""


def test_matrix_warns_too_and_json_has_the_warning(tmp_path: Path) -> None:
    files = {CONFIG: "zlib:\n  - 2  # [linx]"}
    assert f"{CONFIG}:2: 'linx'" in run_on(tmp_path, files, "matrix").stderr
    result = json.loads(run_on(tmp_path, files, "rerender", "--no-ci", "--json").stdout)
    assert result["warnings"][0].startswith(f"{CONFIG}:2: 'linx'")


def test_only_conda_forges_own_pinning_draws_no_warning(tmp_path: Path) -> None:
    files = {"pinning.yaml": "zlib:\n  - 2  # [linx]"}
    assert "pinning.yaml:2: 'linx'" in run_on(tmp_path, files).stderr
    (tmp_path / "share/conda-forge/migrations").mkdir(parents=True)
    assert run_on(tmp_path, files).stderr == ""


def test_a_list_in_brackets_gives_the_jobs_of_a_list_on_lines(tmp_path: Path) -> None:
    uses_both = {META: PLAIN + "    - xz\n"}
    in_brackets = "zlib: [1.10, 1.3]\nxz:\n  [4, 5]\nzip_keys:\n  - [zlib, xz]\n"
    on_lines = "zlib:\n- 1.10\n- 1.3\nxz:\n- 4\n- 5\nzip_keys:\n- - zlib\n  - xz\n"
    run_on(tmp_path / "brackets", {**uses_both, CONFIG: in_brackets})
    run_on(tmp_path / "lines", {**uses_both, CONFIG: on_lines})
    jobs = contents(tmp_path / "brackets/.ci_support")
    assert "linux_64_xz4zlib1.10.yaml" in jobs
    assert jobs == contents(tmp_path / "lines/.ci_support")


def test_an_empty_variant_section_inherits_the_top_level(tmp_path: Path) -> None:
    files = with_recipe_yaml({RECIPE: OWN_VARIANT % ("use_keys", "use_keys: []", "xz")})
    assert run_on(tmp_path, files).stderr == ""
    assert "zlib" in (tmp_path / ".ci_support/linux_64_.yaml").read_text()


@pytest.mark.parametrize("is_meta_yaml", [True, False])
@pytest.mark.parametrize(("requirement", "clashes"), [("colorama", True), ("__win", False)])
def test_two_noarch_jobs_with_one_file_name_are_named(
    tmp_path: Path, is_meta_yaml: bool, requirement: str, clashes: bool
) -> None:
    start = PACKAGE + "build:\n  noarch: generic\nrequirements:\n  run:\n"
    files = {
        FORGE: ("" if is_meta_yaml else RATTLER) + "noarch_platforms: [linux_64, win_64]",
        META: start + f"    - {requirement}  # [win]\n",
        RECIPE: start + f"    - if: win\n      then: {requirement}\n",
    }
    errors = run_on(tmp_path, files).stderr
    assert ("linux-64 and win-64 both write noarch/demo-1-" in errors) == clashes


def test_a_slip_in_a_ci_key_is_named(tmp_path: Path) -> None:
    settings = """\
github_actions:
  cancel_in_progress: ture
workflow_settings:
  pagefile_size:
    - {os: windows, value: 16}
    - {platfrom: linux_64, value: 8}
  free_disk_space: {value: max}
"""
    errors = run_on(tmp_path, {FORGE: settings}, "rerender").stderr
    for message in (
        "2: github_actions.cancel_in_progress should be true or false",
        "5: no job has the os 'windows'",
        "6: 'platfrom' has no effect in pagefile_size; did you mean 'platform'?",
        "7: free_disk_space should be one value or a list",
    ):
        assert f"{FORGE}:{message}" in errors
