"""A job's packages are those that rattler-build renders from the job's file, hashes included."""

import json
import subprocess

import pytest
import yaml
from projects import tool

PINNING = """\
c_compiler: [gcc]
c_compiler_version: [14, 13]
c_stdlib: [sysroot]
c_stdlib_version: [10.9]
cuda: [None, 12.9]
python: [3.12.* *_cpython, 3.13.* *_cp313]
is_python_min: [true, false]
numpy: [2]
channel_targets: [conda-forge main]
zip_keys: [[cuda, c_compiler_version], [python, is_python_min]]
"""

SINGLE = """\
package: {name: demo, version: "1.10"}
build:
  number: 3
requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ stdlib('c') }}
    - if: build_platform != target_platform
      then: numpy
  host: [python]
  run: [__glibc>=2.17, __unix, __cuda ==12.9, __osx =11]
about:
  summary: ${{ level + 1 }}
"""

SPLIT = """\
context:
  flavour: ${{ "cpu" if cuda == "None" else "cuda" ~ cuda | version_to_buildstring }}
recipe: {version: "2.0"}
build: {number: 7}
outputs:
  - staging: {name: tree}
    requirements:
      build:
        - ${{ compiler('c') }}
      host: [numpy]
    build:
      script:
        env: {LEVEL: "${{ level }}"}
        content: make
  - package: {name: libdemo}
    inherit: tree
    build:
      string: ${{ flavour }}_h${{ hash }}_${{ build_number }}
      variant: {use_keys: [c_stdlib_version]}
  - package: {name: demo}
    requirements:
      host:
        - python
        - numpy
        - ${{ pin_subpackage('libdemo', exact=True) }}
    build:
      variant: {ignore_keys: [numpy]}
  - package: {name: demo-all}
    requirements:
      run:
        - ${{ pin_subpackage('demo', exact=True) }}
  - package: {name: demo-tools}
    build:
      noarch: python
      skip: not is_python_min
    requirements:
      host: [python]
"""


# From 0.64 on, libdemo inherits the top level's number, and the keys that its staging output reads.
# megabuild predicts that. rattler-build 0.63 gives the same only when both are written out.
SPLIT_FOR_0_63 = SPLIT.replace(
    "      variant: {use_keys: [c_stdlib_version]}\n",
    "      number: 7\n"
    "      variant: {use_keys: [c_stdlib_version, c_compiler, c_compiler_version, level]}\n",
)


@pytest.mark.parametrize(
    ("recipe", "for_0_63", "job_count"),
    [(SINGLE, SINGLE, 8), (SPLIT, SPLIT_FOR_0_63, 4)],
    ids=["single", "split"],
)
def test_packages_match_the_engine(tmp_path, build_folder, recipe, for_0_63, job_count):
    (tmp_path / "recipe").mkdir()
    (tmp_path / "recipe/recipe.yaml").write_text(recipe)
    (tmp_path / "recipe/variants.yaml").write_text("level: [4]\n")
    (tmp_path / "pinning.yaml").write_text(yaml.safe_dump(yaml.load(PINNING, yaml.BaseLoader)))
    (tmp_path / "conda-forge.yml").write_text(
        "conda_build_tool: rattler-build\nprovider: {win: None}\n"
        "build_platform: {osx_64: linux_64}\n"
        "noarch_platforms: [linux_64, osx_64]\n"
    )
    jobs = json.loads(
        subprocess.check_output(
            [build_folder / "tests/jobs_probe", tmp_path, tmp_path / "pinning.yaml"]
        )
    )
    assert len(jobs) == job_count

    engine = tool("rattler-build")
    if " 0.63." in subprocess.check_output([engine, "--version"], text=True):
        (tmp_path / "recipe/recipe.yaml").write_text(for_0_63)
    for job in jobs:
        (tmp_path / "job.yaml").write_text(job["file"])
        command = [
            engine,
            "build",
            "--render-only",
            "--experimental",
            "-r",
            "recipe",
            "-m",
            "job.yaml",
        ]
        command += ["--target-platform", job["platform"], "--build-platform", job["build_platform"]]
        recipes = [
            output["recipe"]
            for output in json.loads(subprocess.check_output(command, cwd=tmp_path))
        ]
        expected = [
            f"{each['package']['name']}-{each['package']['version']}-{each['build']['string']}"
            for each in recipes
        ]
        assert sorted(job["packages"]) == sorted(expected)
