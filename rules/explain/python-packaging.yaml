# pip, uv and the build backends.

- kind: missing-build-module
  match: 'Unknown (?:build hook|version source|metadata hook|builder): (?<name>[\w-]+)'
  cause: Hatchling lacks its plugin '{{ name }}'.
  fix: Put hatch-{{ name | replace("_", "-") }} in requirements.host, with all that [build-system] requires.
- kind: dependency-version
  match: 'license field should be <class ''dict''>|''project\.license'' must be valid exactly by one|''?(?:project\.)?license(?:-files)?''? (?:must be a table|has an invalid type)|Unexpected names under \[project\]'
  cause: pyproject.toml gives its licence in the newer form, which this build backend is too old to read.
  fix: Ask for a current backend in requirements.host, such as setuptools 77, flit-core 3.11 or hatchling 1.27.
- kind: dependency-version
  match: 'scikit-build-core version (?<found>\S+) is too old|Use (?<name>\S+) instead of \S+ (?:for|with) scikit-build-core'
  cause: The project's settings are for another release of scikit-build-core.
  fix: Ask for the version that [build-system] requires in requirements.host, or patch the setting that the message names.
- kind: no-wheel
  match:
    - '''(?<name>[\w.-]+)==[^'']*'' can''t be installed because it (?:doesn''t have a source distribution or wheel|is marked as)'
    - '(?<name>[^\s/\\]+)\.whl is not a supported wheel on this platform|wheel is (?:not |in)compatible with the current|Unable to find installation candidates for (?<name>\S+)'
  cause: '{{ name or "The package" }} has no wheel for this platform and Python, and no source that may be built.'
  fix: Use a version, an index or a Python for which it has one. In a conda build, take it from requirements.host and install with --no-deps.
- kind: wrong-environment
  match: 'externally.managed.environment|No virtual environment found|Could not find an activated virtualenv|Couldn''t find a virtualenv or conda environment'
  cause: The installer runs with the system's Python, and not with that of an environment.
  fix: Put python and pip in requirements.host, and run '$PYTHON -m pip install'. uv needs --python $PYTHON.
- kind: python-not-found
  match: 'No interpreter found for|No (?:download|Python installation) found for|Failed to inspect Python interpreter'
  cause: uv finds no Python that fits the project.
  fix: Put a Python that the project supports in requirements.host, and pass --python $PYTHON.
- kind: bad-project-metadata
  match:
    - 'Expected a Python module (?:with an \S+ )?at:? ''?(?<file>[^\s'']+)|package directory ''(?<file>[^'']+)'' does not exist|No file/folder found for (?:package|module) (?<file>\S+)|(?<file>\S+) does not contain any element'
    - 'IO error for operation on (?<file>\S+[/\\]src[/\\]\w+): .*os error|python module at (?<file>\S+) does not exist'
  cause: The build backend looks for the package in {{ file }}, which the source does not have.
  fix: Patch the package's name or folder in pyproject.toml or setup.py to match the source. If only the sdist lacks it, take the source from 'git'.
- kind: bad-project-metadata
  match: 'Failed to parse:? ''?\S*(?:pyproject|uv)\.toml|TOML parse error|Invalid requirement: |has invalid metadata|has inconsistent (?:name|version)|Metadata field \w+ not found|Unknown classifier|Invalid license expression|Unrecognized options? in pyproject'
- kind: bad-project-metadata
  match: 'setup script specifies an absolute path'
  cause: setup.py lists a source by its absolute path, which setuptools refuses.
  fix: Patch it to a path relative to setup.py, or set include_package_data to False.
- kind: missing-source-file
  match: 'does not appear to be a Python project|Directory ''[^'']*'' is not installable|Could not open requirements file: .*''(?<file>[^'']+)''|can''t copy ''(?<file>[^'']+)'': doesn''t exist|No ''(?<file>pyproject\.toml)'' found'
- kind: unknown-option
  match: 'no such option: (?<name>\S+)|option (?<name>--\S+) not recognized|invalid command ''(?<name>\w+)''|unrecognized arguments: (?<name>\S+)|unexpected argument ''(?<name>[^'']+)'' found'
  cause: This version of the tool does not know {{ name }}.
  fix: Remove or replace it in the script, or put the tool's version or plugin that has it in the requirements.
- kind: download-refused
  match: 'Setuptools downloading is disabled in conda build|Could not find suitable distribution for Requirement\.parse\(''(?<name>[\w.-]+)'
  cause: setup.py wants to download {{ name or "a requirement" }}, which a conda build does not allow.
  fix: Put it in requirements.host, and install with 'pip install . --no-deps --no-build-isolation'.
- kind: wrong-environment
  match: 'Cannot uninstall ''?(?<name>[\w.-]+)|uninstall-(?:no-record-file|distutils-installed-package)'
  cause: pip wants to replace {{ name or "a package" }}, which another installer put there.
  fix: Install with --no-deps, and ask for the needed version in requirements.host.
- kind: missing-build-module
  match: '(?i)no module named ''?(?<module>\w+)'
- kind: damaged-download
  match: 'Call to \S+ failed: expected value at line 1 column'
  cause: The build backend passed, and uv cannot read the file with its answer. Software that encrypts or scans files has most likely changed it.
  fix: Move uv's cache with UV_CACHE_DIR to a folder that such software leaves alone, or build with pip.
- kind: permission-denied
  match: 'can''t create or remove files in install directory|EnvironmentNotWritableError|NotWritableError'
  cause: The install goes to a folder that the build may not write.
  fix: Install with '$PYTHON -m pip install .', so that it goes below $PREFIX.
- kind: missing-build-module
  match: 'unknown file type ''\.pyx''|each element of ''ext_modules'' option must be|Running cythonize failed'
  cause: setup.py needs Cython to turn .pyx files into C. It is missing, in another version, or imported before setuptools.
  fix: Put the cython that the project names in requirements.host, and have setup.py import setuptools first.
- kind: missing-flag
  match: 'unknown file type ''\.cu''|Don''t know how to compile \S+\.cu'
  cause: setuptools was given a CUDA source without a command that knows nvcc.
  fix: Have setup.py use torch's BuildExtension as build_ext, with the CUDA compiler in requirements.build.
- kind: missing-compiler
  match: 'Unknown MS Compiler version|don''t know how to compile C/C\+\+ code on platform'
  cause: distutils is set to use MinGW or another compiler that does not fit this Python.
  fix: Remove the compiler setting from distutils.cfg or setup.cfg, and build with Visual Studio.
- kind: dependency-version
  match: 'AttributeError: install_layout|missing the ''build_editable'' hook'
  cause: The installed setuptools does not fit this Python, pip or project.
  fix: Put a current setuptools and pip in requirements.host, and use conda's Python and not the system's.
- kind: bad-project-metadata
  match: '''(?<name>[\w-]+)'' PyPI package is deprecated, use ''(?<other>[\w-]+)'
  cause: The project requires {{ name }}, which is only a placeholder for {{ other }}.
  fix: Patch the requirement to {{ other }}.
- kind: unsupported-python
  match: 'incompatible with the project''s Python requirement|is not (?:supported by|compatible with) the project|does not satisfy Python'
- kind: missing-tool
  match: 'Cannot find command ''(?<tool>[\w-]+)''|(?i:do you have) ''?(?<tool>[\w-]+)''? (?:installed|in your PATH)|Bad (?<tool>git) executable|Error calling \w+ ''(?<tool>[^'']+)'': program not found'
- kind: missing-flag
  match: 'not manylinux\S* compliant|Error ensuring manylinux'
  cause: maturin checks the wheel against the manylinux rules, which a conda package need not meet.
  fix: Pass '--compatibility off --auditwheel skip' to maturin, or build through pip, which does so.
- kind: missing-source-file
  match: 'ERROR: file or directory not found: (?<file>\S+)'
  cause: pytest is given {{ file }}, which is not in the test's folder.
  fix: List it under the test's files, and take a source that has the tests.
- kind: bad-project-metadata
  match:
    - '^(?:flit\w*|poetry|pdm|hatchling|pyproject_metadata|setuptools\.errors|mesonpy)\.[\w.]*(?:Config|Validation|Metadata|Option|Setup|Version|Docstring|PyProject|Discovery)\w*'
    - 'The Poetry configuration is invalid|(?:Field|Option) ''(?:project|tool)\.[\w.-]+''|Missing required field ''project|No ''project'' table found|cannot be a direct reference|listed in field ''project\.dynamic'''
  cause: The build backend refuses a setting in pyproject.toml. It is wrong, or is for another release of the backend.
  fix: Ask for the backend's version that [build-system] requires in requirements.host, or patch that setting.
- kind: bad-project-metadata
  match: 'At least one file selection option must be defined|Forced include not found: (?<file>\S+)'
  cause: Hatchling finds no files to ship{% if file %} at {{ file }}{% endif %}. No folder has the project's name, or a step that makes them has not run.
  fix: Patch 'packages' into [tool.hatch.build.targets.wheel], or take a source that has those files.
- kind: unsupported-python
  match: '(?:versions? |ignored|[Ss]kipp).*Requires-Python|requires Python ''?[<>=]|current Python version \S+ is not allowed'
- kind: wrong-environment
  match: 'Can ?not perform a ''--user'' install|can''t combine user with prefix|must supply either home or prefix|Cannot set --home and --prefix'
  cause: A setting of pip or distutils names another place to install to than the environment.
  fix: Remove --user and --prefix from the script, and from pip.conf, setup.cfg and .pydistutils.cfg.
- kind: stale-build-tree
  match: 'Multiple \.egg-info directories found|multiple \.dist-info directories'
  cause: The source holds the metadata of more than one package, left from an earlier build or a second setup() call.
  fix: Delete the .egg-info folders in build.before.
