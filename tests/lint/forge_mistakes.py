"""Feedstocks that meet all of conda-forge's rules, and one mistake for each of those rules."""

from dataclasses import dataclass, field

from lint_feedstocks import CBC, M, R, S
from projects import run

FORGE, VARIANTS = "conda-forge.yml", "recipe/variants.yaml"
PINNING = """\
python:
  - 3.12.* *_cpython
python_min:
  - "3.10"
is_abi3:
  - true
c_compiler:
  - gcc    # [linux]
  - clang  # [osx]
c_stdlib:
  - sysroot                   # [linux]
  - macosx_deployment_target  # [osx]
c_stdlib_version:
  - "2.17"  # [linux]
  - "11.0"  # [osx]
zlib:
  - "1.3"
channel_targets:
  - conda-forge main
"""
SETTINGS = "conda_forge_output_validation: true\nprovider: {win_64: None}\n"
SOURCE = f"""\
source:
  url: https://example.org/kiwi-1.10.tar.gz
  sha256: {"a" * 64}
"""
ABOUT = """\
about:
  homepage: https://example.org
  summary: Peels fruit
  license: MIT
  license_file: LICENSE
"""
EXTRA = """\
extra:
  recipe-maintainers:
    - someone
"""
COMPILED = """\
  build:
    - ${{ compiler('c') }}
    - ${{ stdlib('c') }}
    - make
  host:
    - python
    - zlib
  run:
    - python
    - tqdm >=4.1
"""
PURE = """\
  host:
    - python ${{ python_min }}.*
    - pip
    - setuptools
  run:
    - python >=${{ python_min }}
    - tqdm >=4.1
"""
STABLE_ABI = COMPILED.replace("- python\n    - zlib", "- python\n    - python-abi3")
IMPORTS = """\
tests:
  - python:
      imports:
        - kiwi
      python_version:
        - ${{ python_min }}.*
        - "*"
"""
TEST = """\
test:
  imports:
    - kiwi
  requires:
    - python {{ python_min }}
"""


def recipe_yaml(build, requirements, tests):
    start = 'context:\n  version: "1.10"\npackage:\n  name: kiwi\n  version: ${{ version }}\n'
    middle = f"build:\n  number: 0\n  script: make\n{build}requirements:\n{requirements}{tests}"
    return {
        R: start + SOURCE + middle + ABOUT + EXTRA,
        FORGE: SETTINGS + "conda_build_tool: rattler-build\n",
    }


def meta_yaml(build, requirements, test):
    body = recipe_yaml(build, requirements, test)[R].partition("source:")[2]
    start = (
        '{% set version = "1.10" %}\npackage:\n  name: kiwi\n  version: "{{ version }}"\nsource:'
    )
    return {M: start + body.replace("${{", "{{").replace("homepage", "home"), FORGE: SETTINGS}


SPEC = f"""\
name: kiwi
version: "1.10"
{SOURCE}{ABOUT}{EXTRA}matrix:
  platform: [linux-64]
  python: ["3.12"]
core:
  requirements:
    run:
      - tqdm >=4.1
"""
# v0 is a meta.yaml, and v1 a recipe.yaml.
SOUND = {
    "v0": meta_yaml("", COMPILED, TEST.partition("  requires")[0]),
    "v0-pure": meta_yaml("  noarch: python\n", PURE, TEST),
    "v1": recipe_yaml("", COMPILED, IMPORTS.partition("      python_version")[0]),
    "v1-pure": recipe_yaml("  noarch: python\n", PURE, IMPORTS),
    "v1-abi3": recipe_yaml(
        "  python:\n    version_independent: true\n",
        STABLE_ABI,
        IMPORTS + "  - script: abi3audit kiwi.abi3.so\n",
    ),
    "spec": {S: SPEC, FORGE: SETTINGS + "conda_build_tool: rattler-build\n"},
}
JOB_FILE = ".ci_support/linux_64_.yaml"


@dataclass
class Mistake:
    """`code` is None where every command refuses the feedstock, with the file and the line."""

    code: str | None
    base: str
    old: str = ""
    new: str = ""
    # A part of the finding's line.
    at: str = ""
    files: dict = field(default_factory=dict)
    origin: str = ""
    fixable: bool = False

    def __str__(self):
        return f"{self.code}-{self.base}"

    def write_to(self, feedstock):
        files = SOUND[self.base] | {JOB_FILE: "zlib:\n- '1.3'\n"}
        main = next(iter(files))
        assert self.old in files[main]
        files[main] = files[main].replace(self.old, self.new, 1)
        for name, text in self.files.items():
            files[name] = text and files.get(name, "") + text
        feedstock.fill({name: text for name, text in files.items() if text is not None}, PINNING)
        if self.origin:
            run("git", "init", "--quiet", feedstock.folder)
            run("git", "-C", feedstock.folder, "remote", "add", "origin", self.origin)
        return feedstock


def each(code, bases, old, new, at="", **more):
    """The mistake in each of the bases. Templates are written as in a recipe.yaml."""

    def spelled(text, base):
        is_meta_yaml = base.startswith("v0")
        return text.replace("${{", "{{").replace("homepage", "home") if is_meta_yaml else text

    return [
        Mistake(code, base, *(spelled(text, base) for text in (old, new, at)), **more)
        for base in bases.split()
    ]


def beside(code, name, text, at="", base="v0"):
    return [Mistake(code, base, at=at, files={name: text})]


def workflow(code, key, entries, at):
    return beside(code, FORGE, f"workflow_settings:\n  {key}: {entries}\n", at)


BOTH, ALL, PURES = "v0 v1", "v0 v1 spec", "v0-pure v1-pure"
HOST, RUN = "  host:\n    - python\n    - zlib\n", "  run:\n    - python\n    - tqdm >=4.1\n"
OUTPUT = "outputs:\n  - name: kiwi\n    test:\n      commands:\n        - kiwi\n"

STRUCTURE = [
    *each("unknown-key", BOTH, "requirements:", "requirments:", "requirments"),
    *each("unknown-key", BOTH, "about:", "notes: none\nabout:", "notes"),
    *each("unknown-key", "v0", "  script:", "  scirpt:", "scirpt"),
    *each(None, "v1", "  script:", "  scirpt:", "scirpt"),
    *each(None, "spec", "matrix:", "matirx:", "matirx"),
    *each("unknown-key", BOTH, "  url:", "  patchs:\n    - a.patch\n  url:", "patchs"),
    *each("unknown-key", BOTH, "  summary:", "  descripton: Long\n  summary:", "descripton"),
    *each("unknown-key", "v0", "    - someone", "    - someone\n  owner: me", "owner"),
    *each("unknown-key", "v0", "  imports:", "  comands:\n    - kiwi\n  imports:", "comands"),
    *each("unknown-key", "v0", "about:", OUTPUT + "    scripts: a\nabout:", "scripts"),
    *each("unknown-key", "v1", "  summary:", "  dev_url: x\n  summary:", "dev_url"),
    *each("wrong-type", "v0", "about:", "app: kiwi\nabout:", "app"),
    *each("wrong-type", "v0", SOURCE, "source: kiwi.tar.gz\n", "source"),
    *each("wrong-type", "v0", "about:", "app:\n  - kiwi\nabout:", "app"),
    *each("section-order", BOTH, ABOUT + EXTRA, EXTRA + ABOUT, "about", fixable=True),
    *each("section-order", BOTH, HOST + RUN, RUN + HOST, "host", fixable=True),
    *each(None, "v1", "context:", "schema_version: 2\ncontext:", "schema_version"),
    *each(None, "v1", "  number: 0", "  number: 0\n  number: 1", "number: 1"),
    *beside("two-recipes", R, SOUND["v1"][R]),
]
METADATA = [
    *each("missing-about", ALL, "  homepage: https://example.org\n", "", "about"),
    *each("missing-about", ALL, "  summary: Peels fruit\n", "", "about"),
    *each("missing-about", ALL, "  license: MIT\n", "", "about"),
    *each("missing-maintainers", ALL, EXTRA, ""),
    *each("missing-maintainers", ALL, "\n    - someone", " someone", "someone"),
    *each("missing-build-number", BOTH, "  number: 0\n", "", "build"),
    *each("feedstock-name", ALL, "extra:", "extra:\n  feedstock-name: a-feedstock", fixable=True),
    *each("feedstock-name", ALL, "", "", "kiwi", origin="git@github.com:conda-forge/a-feedstock"),
    *each("invalid-name", BOTH, "name: kiwi", "name: Kiwi", "Kiwi"),
    *each("invalid-name", BOTH, "name: kiwi", "name: ki+wi", "ki+wi"),
    *each("invalid-version", "v0", '  version: "{{ version }}"\n', "", "package"),
    *each(None, "v1", "  version: ${{ version }}\n", "", "kiwi"),
    *each(None, ALL, '"1.10"', '"1..10"', "version"),
    *each("unquoted-number", "v0", '"{{ version }}"', "{{ version }}", "version", fixable=True),
    *each("unquoted-number", "v1", '"1.10"', "1.10", "1.10", fixable=True),
    *each("no-tests", "v0", "test:\n  imports:\n    - kiwi\n", "", "kiwi"),
    *each("no-tests", "v1", "tests:\n  - python:\n      imports:\n        - kiwi\n", ""),
    *each("no-tests", "v0", "test:\n  imports:\n    - kiwi\n", OUTPUT + "  - name: peel\n", "peel"),
]
LICENSES = [
    *each("invalid-license", ALL, ": MIT", ": unknown", "unknown"),
    *each("invalid-license", ALL, ": MIT", ": MIT License", "MIT", fixable=True),
    *each("invalid-license", BOTH, ": MIT", ": MIT OR Apache 2.0", "MIT", fixable=True),
    *each("invalid-license", BOTH, ": MIT", ": BSD", "BSD"),
    *each("invalid-license", BOTH, ": MIT", ": GPL-2.0", "GPL"),
    *each("invalid-license", BOTH, ": MIT", ": MIT AND (Zlib", "Zlib"),
    *each("invalid-license", BOTH, ": MIT", ": Apache-2.0 WITH Fruit-exception", "Fruit"),
    *each("invalid-license-family", "v0", ": MIT", ": MIT\n  license_family: Expat", "Expat"),
    *each("missing-license-file", ALL, "  license_file: LICENSE\n", "", "about"),
    *each("unbundled-licenses", BOTH, "- make", "- ${{ compiler('rust') }}", "rust"),
    *each("unbundled-licenses", BOTH, "- make", "- ${{ compiler('go') }}", "go"),
]
DOWNLOADS = [
    *each("missing-checksum", BOTH, "  sha256:", "  #", "url"),
    *each("wheel-source", ALL, ".tar.gz", "-cp312-cp312-win_amd64.whl", "url"),
    *each("wheel-source", f"{BOTH} {PURES}", ".tar.gz", "-py3-none-any.whl", "url"),
    *each("old-pypi-url", ALL, "example.org/", "pypi.io/packages/source/", "url", fixable=True),
]
REQUIREMENTS = [
    *each("pin-spelling", ALL, "tqdm >=4.1", "tqdm>=4.1", "tqdm", fixable=True),
    *each("pin-spelling", ALL, "tqdm >=4.1", "tqdm >= 4.1", "tqdm", fixable=True),
    *each("pin-spelling", BOTH, "tqdm >=4.1", "tqdm >=4.1, <5", "tqdm", fixable=True),
    *each("pin-spelling", PURES, "python >=", "python>=", "python", fixable=True),
    *each("pin-spelling", "v0", "tqdm >=4.1", "tqdm =4.1=py_0", "tqdm"),
    *each("old-requirement", BOTH, "- make", "- numpy x.x", "numpy"),
    *each("old-requirement", BOTH, "- make", "- toolchain", "toolchain"),
    *each("language-not-in-run", BOTH, RUN, "  run:\n    - tqdm\n", "python"),
    *each("language-not-in-run", BOTH, "- zlib", "- r-base", "r-base"),
    *each("language-bound", BOTH, "python\n    - tqdm", "python >=3.9\n    - tqdm", ">=3.9"),
    *each("wrong-pin-function", "v0", "tqdm >=4.1", "{{ pin_subpackage('zlib') }}", "zlib"),
    *each("wrong-pin-function", "v0", "tqdm >=4.1", "{{ pin_compatible('kiwi') }}", "kiwi"),
    *each(
        "wrong-pin-function",
        "v1",
        RUN,
        RUN + "  run_exports:\n    - ${{ pin_compatible('kiwi') }}\n",
        "kiwi",
    ),
    *each("missing-stdlib", BOTH, "    - ${{ stdlib('c') }}\n", "", "compiler"),
    *each("direct-stdlib", BOTH, "- make", "- sysroot_linux-64 2.17", "sysroot"),
    *each("direct-stdlib", ALL, "tqdm >=4.1", "__osx >=12", "__osx"),
    *each(
        "overridden-pin",
        BOTH,
        "make\n  host:\n    - python\n    - zlib",
        "zlib\n  host:\n    - python\n    - zlib >=1.2",
        "zlib >=",
    ),
]
PYTHON = [
    *each(None, PURES, "noarch: python", "noarch: pure", "pure"),
    *each("noarch-selector", "v0-pure", "tqdm >=4.1", "tqdm  # [win]", "tqdm"),
    *each("noarch-selector", "v0-pure", "number: 0", "number: 0\n  skip: true  # [py<39]", "skip"),
    *each("noarch-selector", "v1-pure", "tqdm >=4.1", "if: win\n      then: tqdm", "win"),
    *each("noarch-selector", "v1-pure", "number: 0", "number: 0\n  skip: win", "skip"),
    *each("noarch-python-bound", PURES, "python >=${{ python_min }}", "python", "python"),
    *each("python-min", PURES, ">=${{ python_min }}", ">=3.9", "3.9"),
    *each("python-min", PURES, "python ${{ python_min }}.*", "python", "python"),
    *each("python-min", "v0-pure", "  requires:\n    - python {{ python_min }}\n", "", "noarch"),
    *each("python-min", "v1-pure", "        - ${{ python_min }}.*\n", "", "*"),
    *each("redundant-python-min", "v0-pure", "{%", '{% set python_min = "3.9" %}\n{%', "3.9"),
    *each("redundant-python-min", "v1-pure", "context:", 'context:\n  python_min: "3.10"', "3.10"),
    *each("latest-python-untested", "v1-pure", '        - "*"\n', "", "python"),
    *each("abi3-latest-untested", "v1-abi3", '        - "*"\n', "", "python"),
    *each("abi3-unaudited", "v1-abi3", "abi3audit", "ls", "python-abi3"),
    *each(
        "abi3-workaround",
        "v1-abi3",
        RUN,
        RUN
        + "  ignore_run_exports:\n    from_package:\n      - cross-python_${{ target_platform }}\n",
        "cross-python",
    ),
    *each("abi3-as-text", "v1", "- make", "- if: is_abi3 == 'true'\n      then: make", "abi3"),
    *each("abi3-as-text", "v0", "- make", "- ${{ 'a' if is_abi3 == 'true' else 'b' }}", "abi3"),
    *each("own-sp-dir", "v1", "script: make", "script:\n    - export SP_DIR=lib", "SP_DIR"),
    *each("missing-build-backend", PURES, "    - setuptools\n", "", "pip"),
    *each("setup-py-install", PURES, "script: make", "script: python setup.py install", "setup"),
]
SPACING = [
    *each("selector-spacing", "v0", "- make", "- make # [unix]", "make", fixable=True),
    *each("selector-spacing", "v0", "- make", "- make  #[unix]", "make", fixable=True),
    *each("selector-spacing", "v0", "- make", "- make [unix]", "make", fixable=True),
    *each("old-selector", "v0", "- make", "- make  # [not py27]", "make"),
    *each("old-selector", "v0", "- make", "- make  # [not py311]", "make"),
    *each("old-selector", "v1", "- make", "- make  # [unix]", "make"),
    *each("jinja-spacing", BOTH, "{{ version }}", "{{version}}", "version", fixable=True),
    *each("jinja-spacing", "spec", "1.10.tar", "${{version}}.tar", "url", fixable=True),
    *each("jinja-spacing", "v0", "version = ", "version=", "set", fixable=True),
    *each("final-newline", BOTH, "someone\n", "someone", "someone", fixable=True),
    *each("final-newline", BOTH, "someone\n", "someone\n\n\n", "someone", fixable=True),
]
FILES = [
    *beside("unused-bld-bat", "recipe/bld.bat", "nmake\n", base="v1"),
    *beside("no-job-files", JOB_FILE, None),
    *beside("own-workflow", ".github/workflows/mine.yml", "on: push\n"),
    *beside("variant-files", CBC, ""),
    Mistake("variant-files", "v1", files={CBC: "zlib:\n  - '1'\n", VARIANTS: "zlib:\n  - '1'\n"}),
    *beside("macos-target", CBC, "MACOSX_DEPLOYMENT_TARGET:\n  - '12.0'\n", "12.0"),
    *beside("macos-target", CBC, "c_stdlib_version:  # [osx]\n  - '10.9'  # [osx]\n", "10.9"),
    *beside("old-macos-sdk", CBC, "MACOSX_SDK_VERSION:\n  - '10.15'\n", "10.15"),
    *beside("old-macos-sdk", VARIANTS, "MACOSX_SDK_VERSION:\n  - '10.15'\n", "10.15", base="v1"),
    Mistake(
        "shellcheck",
        "v0",
        at="$1",
        files={FORGE: "shellcheck: {enabled: true}\n", "recipe/build.sh": "ls $1\n"},
    ),
]
FORGE_SETTINGS = [
    *beside("invalid-setting", FORGE, "colour: green\n", "colour"),
    *beside("invalid-setting", FORGE, "azure:\n  max_paralel: 3\n", "max_paralel"),
    *beside("invalid-setting", FORGE, "clone_depth: shallow\n", "shallow", base="v1"),
    *beside("invalid-setting", FORGE, "test: some\n", "some"),
    *beside("invalid-setting", FORGE, "private_upload: 1\n", "private"),
    *beside("invalid-setting", FORGE, "linter:\n  skip:\n    - lint_stdlibs\n", "stdlibs"),
    *beside("invalid-setting", FORGE, "os_version:\n  linux_64: debian\n", "debian"),
    *beside(None, FORGE, "noarch_platforms: [linux]\n", "linux"),
    *beside("conflicting-setting", FORGE, "test: all\ntest: all\n", "test"),
    *beside("old-os-version", FORGE, "os_version:\n  linux_64: cos7\n", "cos7"),
    *beside("retired-setting", FORGE, "test_on_native_only: true\n", "native"),
    *beside("retired-setting", FORGE, "azure:\n  free_disk_space: true\n", "free"),
    *beside(
        "retired-setting",
        FORGE,
        "azure:\n  settings_win:\n    variables:\n      SET_PAGEFILE: 'True'\n",
        "PAGEFILE",
    ),
    *workflow("invalid-setting", "pagefile_size", "[{os: windows, value: 4}]", "windows"),
    *workflow("invalid-setting", "pagefile_size", "[{os: win, value: big}]", "big"),
    *workflow(
        "conflicting-setting", "pagefile_size", "[{os: osx, platform: win_64, value: 4}]", ""
    ),
    *workflow("conflicting-setting", "pagefile_size", "[{value: 2}, {os: win, value: 4}]", "win"),
    *workflow("conflicting-setting", "tools_install_dir", "/opt/tools", "tools"),
    *workflow("conflicting-setting", "resize_partitions", "true", "resize"),
]
MISTAKES = [
    *STRUCTURE,
    *METADATA,
    *LICENSES,
    *DOWNLOADS,
    *REQUIREMENTS,
    *PYTHON,
    *SPACING,
    *FILES,
    *FORGE_SETTINGS,
]
