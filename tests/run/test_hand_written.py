"""`build` on feedstocks that have no spec."""

import pytest
from folders import write
from projects import Project

PINNING = """
c_compiler: gcc
c_compiler_version: "15"
c_stdlib: sysroot
c_stdlib_version: "2.17"
channel_sources: conda-forge
"""
SHARED = {
    "pinning.yaml": PINNING,
    "recipe/conda_build_config.yaml": "greeting:\n- hello\n- hej\n",
    "recipe/build.sh": """
        $CC $CFLAGS -DGREETING="\\"$greeting\\"" -c greet.c
        $CC $CFLAGS -c main.c
        mkdir -p "$PREFIX/bin"
        $CC $LDFLAGS greet.o main.o -o "$PREFIX/bin/greet"
    """,
    "source/greet.c": "const char* greeting(void) { return GREETING; }\n",
    "source/main.c": "#include <stdio.h>\nconst char* greeting(void);\n"
    "int main(void) { puts(greeting()); }\n",
}
RECIPE_YAML = {
    "conda-forge.yml": "conda_build_tool: rattler-build\n",
    "recipe/recipe.yaml": """
package: {name: greet, version: "1"}
source: {path: ../source}
build:
  skip: not linux
  variant: {use_keys: [greeting]}
requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ stdlib("c") }}
tests:
  - script: test "$(greet)" = ${{ greeting }}
""",
}
META_YAML = {
    "conda-forge.yml": "{}\n",
    "recipe/meta.yaml": """
package: {name: greet, version: "1"}
source:
  path: ../source
build:
  skip: true  # [not linux]
requirements:
  build:
    - {{ compiler("c") }}
    - {{ stdlib("c") }}
test:
  commands:
    - test "$(greet)" = {{ greeting }}
""",
}


@pytest.mark.parametrize(
    "files", [RECIPE_YAML, pytest.param(META_YAML, marks=pytest.mark.slow)], ids=["v1", "v0"]
)
def test_a_job_builds_resumes_and_rebuilds_from_the_cache(tmp_path, files):
    project = Project(tmp_path)
    write(project.feedstock, SHARED | files)
    pinning = f"--exclusive-config-file={project.feedstock / 'pinning.yaml'}"
    one_job = (pinning, "--job=linux_64_greetinghej")

    first = project.build(*one_job)["build"]
    assert (first["cache_hits"], first["cache_misses"]) == (0, 2)
    assert project.reasons(pinning) == {"linux_64_greetinghello build": "not built yet"}

    project.replace("source/main.c", "puts(greeting());", "return puts(greeting()) < 0;")
    second = project.build(*one_job)["build"]
    assert (second["reason"], second["cache_hits"], second["cache_misses"]) == (
        "the source changed (main.c)",
        1,
        1,
    )
    assert len(project.index()) == 1
