"""A sound feedstock of each kind, to which a test adds one mistake."""

import json

from folders import write
from projects import PROGRAM, run

PINNING = """\
python:
  - "3.12"
  - "3.13"
cxx_compiler:
  - gxx     # [unix]
  - vs2022  # [win]
cxx_compiler_version: ["14"]  # [unix]
c_stdlib:
  - sysroot  # [unix]
  - vs       # [win]
cuda_compiler: cuda-nvcc
cuda_compiler_version: "12.9"
"""
CONFIG = """\
flavor:
  - plain
"""
META = """\
package:
  name: demo-split
  version: "1.0"
source:
  url: https://example.org/demo.tar.gz
  sha256: 0123abcd
outputs:
  - name: libdemo
    script: core.sh
    build:
      string: h{{ PKG_HASH }}_{{ flavor }}
    requirements:
      build:
        - {{ compiler('cxx') }}
        - {{ compiler('cuda') }}
        - {{ stdlib('c') }}
      host:
        - zlib  # [linux or win]
      run:
        - tbb
    test:
      commands:
        - demo-selftest
  - name: demo
    build:
      string: py{{ CONDA_PY }}_0
    requirements:
      host:
        - python
        - libdemo
      run:
        - python
        - {{ pin_subpackage('libdemo', exact=True) }}
    test:
      imports:
        - demo
about:
  license_file: LICENSE
"""
RECIPE = """\
recipe:
  name: demo-split
  version: "1.0"
source:
  url: https://example.org/demo.tar.gz
  sha256: 0123abcd
outputs:
  - package:
      name: libdemo
    build:
      script:
        env:
          TORCH_CUDA_ARCH_LIST: "7.5;9.0+PTX"
        content: make ${{ flavor }}
    requirements:
      build:
        - ${{ compiler('cxx') }}
        - ${{ compiler('cuda') }}
        - ${{ stdlib('c') }}
      host:
        - if: linux or win
          then: zlib
      run:
        - tbb
    tests:
      - script: demo-selftest
  - package:
      name: demo
    build:
      string: h${{ hash }}_0
      skip:
        - osx
    requirements:
      host:
        - python
        - libdemo
      run:
        - python
        - ${{ pin_subpackage('libdemo', exact=True) }}
    tests:
      - python: {imports: [demo]}
about:
  license_file: LICENSE
"""
SPEC = """\
schema_version: 1
name: demo
version: "1.0"
source:
  path: source
about:
  license_file: LICENSE
matrix:
  platform: [linux-64, win-64]
  python: ["3.12", "3.13"]
  cuda: [none, "12.9"]
pins:
  zlib: ["1.3"]
build:
  defines:
    CMAKE_CUDA_ARCHITECTURES: "75;90-real"
core:
  requirements:
    host: [zlib]
    run: [tbb]
  tests:
    - script: demo-selftest
bindings:
  imports: [demo]
"""
FORGE = "provider: {linux_64: azure, win_64: azure, osx_64: None}\n"
CBC, M, R, S = (
    "recipe/conda_build_config.yaml",
    "recipe/meta.yaml",
    "recipe/recipe.yaml",
    "megabuild.yaml",
)
STDLIB, EXACT = "        - {{ stdlib('c') }}\n", ", exact=True"
FEEDSTOCKS = {
    M: {
        M: META,
        CBC: CONFIG,
        "conda-forge.yml": FORGE,
        "recipe/core.sh": 'export CUDAARCHS="75;90"\nmake\n',
    },
    R: {R: RECIPE, CBC: CONFIG, "conda-forge.yml": FORGE + "conda_build_tool: rattler-build\n"},
    S: {S: SPEC, "source/LICENSE": "", "source/CMakeLists.txt": ""},
}


class Feedstock:
    def __init__(self, parent):
        self.folder = parent / "my féedstock"
        self.pinning = parent / "pinning.yaml"

    def start(self, kind):
        return self.fill(FEEDSTOCKS[kind], PINNING)

    def fill(self, files, pinning):
        write(self.pinning.parent, {self.pinning.name: pinning})
        write(self.folder, files)
        return self

    def replace(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        write(self.folder, {name: text.replace(old, new, 1)})
        return self

    def run(self, command, *arguments, status=0, **options):
        pinning = [] if (self.folder / S).exists() else ["-e", self.pinning]
        return run(
            PROGRAM, command, *pinning, *arguments, status=status, cwd=self.folder, **options
        )

    def findings(self, *arguments, status=0):
        return json.loads(self.run("lint", "--json", *arguments, status=status).stdout)["findings"]

    def line_of(self, finding):
        return (self.folder / finding["file"]).read_text().split("\n")[finding["line"] - 1]
