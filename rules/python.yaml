# Python's build backends and exceptions. docs/diagnose.md describes the format.

- kind: removed-python-module
  role: error
  match:
    - 'Error: No module named \W?(?<name>distutils|imp|pkg_resources|numpy\.distutils|cgi|pipes|lib2to3|asyncore|crypt|imghdr|audioop|setuptools\.command\.test|setuptools\.extern|pip\.req|ConfigParser|urllib2)\b'
    - 'AttributeError: .*has no attribute \W(?<name>ImpImporter|SafeConfigParser|readfp|getargspec|formatargspec|find_module|isAlive)\W'
    - 'AttributeError: module \W(?:collections|ast|numpy)\W has no attribute \W(?<name>\w+)|ImportError: cannot import name \W(?<name>\w+)\W from \W(?:collections|setuptools|distutils|pkg_resources|ast)\b'
    - '(?<name>use_2to3) is invalid|SyntaxError: (?:Missing parentheses in call to|multiple exception types must be)'
  cause: >-
    The code relies on {{ name or "Python 2" }}, which this version of Python, setuptools or NumPy no longer has.
  fix: >-
    {% if name == "distutils" %}Put setuptools in requirements.host, which supplies it.{% elif name == "pkg_resources"
    %}Put 'setuptools <81' in requirements.host.{% elif name == "ImpImporter" %}Use setuptools 66.1 or later.{% else
    %}Take a later release of the project or patch it, or hold the package that changed at an earlier version.{% endif %}

- kind: missing-build-module
  role: error
  match:
    - 'BackendUnavailable: (?:Cannot import \W(?<module>\w+))?|Backend \W(?<module>\w+)\S* is not available|(?:^|ERROR: )Cannot import \W(?<module>\w+)[\w.]*\W$'
    - 'since (?<module>setuptools) is not available in the build|error: invalid command .bdist_(?<module>wheel)'
    - '^ERROR Missing dependencies:|ERROR: Some build dependencies .* are missing: \W(?<module>[\w.-]+)|/python[\d.]*: No module named (?<module>pip|build)$'
  unless: 'BackendUnavailable: Traceback'
  cause: The build needs the Python package {{ module or "that is named here" }}, which its environment lacks.
  fix: >-
    Put {{ "python-build" if module == "build" else look_up("module", module) or module or "it" }} in requirements.host, with all that [build-system] requires. A
    conda build has no isolation, so pip installs none of these.
- kind: missing-build-module
  role: error
  match: '^(?:ModuleNotFoundError|ImportError): No module named \W?(?<module>\w+)'
  with: 'setup\.py|pyproject_hooks|_in_process\.py|build_meta|lines of output\]|build backend|egg_info|pyproject\.toml|subprocess-exited|FAILED: '
- kind: missing-build-module
  role: error
  within: exception
  match: '(?i)\b(?<module>cython|numpy|torch|pytorch|pybind11|setuptools|cffi)(?:[^a-z]+(?:version|package|module|or|newer|later|is|was))*[^a-z]+(?:is required|must be installed|not installed|not found|is needed)|(?:install|requires?|unable to import) (?<module>cython|numpy|torch|pytorch|pybind11)(?:\.?$|\. |[^\w .]| [^a-z]| (?:to|first|before|and|or|for|in|with|using|via|from|version)\b)'
  unless: '^(?:ModuleNotFound|Import)Error: No module'

- kind: missing-module
  role: exit
  match: '^(?:ModuleNotFoundError|ImportError): No module named \W?(?<module>[\w.]+)'
  cause: Python cannot import {{ module }}.
  fix: >-
    Put {{ look_up("module", module.split(".")[0]) or "its package" }} in requirements.host if the build imports it, and
    in requirements.run if the package does. If it is the project's own, check that it was built and installed.

- kind: missing-scm-version
  role: error
  match:
    - 'setuptools[-_]scm was unable to detect version|Versioning for this project requires either an sdist'
    - 'Error getting the version from source .vcs|Unable to detect version control system|This does not appear to be a Git project'
    - 'Invalid version: \W(?:unknown|0\+unknown|)\W$'
  cause: The project takes its version from git, and this source has no repository with tags.
  fix: >-
    Set SETUPTOOLS_SCM_PRETEND_VERSION to ${{ "{{" }} version {{ "}}" }} in build.env, or PBR_VERSION for pbr. An sdist
    as the source has its version written in.

- kind: unsupported-python
  role: error
  match:
    - 'requires a different Python: |configured Python interpreter version \(\S+\) is newer than'
    - 'Cannot install on Python version|does not support (?:the )?free-threaded'
  cause: The project does not support this version of Python.
  fix: Take that version out of matrix.python, or use a release of the project that supports it.
- kind: unsupported-python
  role: error
  within: exception
  match: &needs_python '(?i)python (?:version )?[<>=]* ?\d[\d.]*\+? .*(?:required|not supported|unsupported)|(?:requires|supports only|only supports|does not support|unsupported) python\b'
- kind: unsupported-python
  role: vague
  within: last-output
  match: *needs_python

- kind: bad-project-metadata
  role: error
  match:
    - '^error in .* setup command: |invalid pyproject\.toml config: |^configuration error: .(?:project|tool)\b'
    - 'Multiple top-level (?:packages|modules) discovered|Unable to determine which files to ship|Invalid dash-separated key'
    - '(?:InvalidVersion|InvalidRequirement|TOMLDecodeError|InvalidConfigError|ConfigurationError): '
  cause: The build backend refuses what the project says of itself, in pyproject.toml, setup.cfg or setup.py.
  fix: >-
    Patch that setting, or put the backend's version that the project was written for in requirements.host. A
    'license' that is a plain text needs setuptools 77 or later.

# Any other exception. Its message may start on the next line.
- kind: python-exception
  role: exit
  within: message
  fallback: true
  match: '^(?<message>.*\w.*)'
  after: '^(?<type>[\w.]+(?:Error|Exception)):$'
  unless: '^[\w.]+(?:Error|Exception):'
  details: 'File "(?:[^"]*[\\/])?(?<file>[^"\\/]+)", line (?<number>\d+)'
  cause: >-
    Python raised {{ type }}{% if file %} in {{ file }}, line {{ number }}{% endif %}{% if message %}:
    {{ message.rstrip(".") }}{% endif %}.
  fix: >-
    Read the frames above it, from the last one up to the project's own. If that code has not changed, hold the Python
    package that has at its earlier version.
- kind: python-exception
  role: exit
  within: exception
  fallback: true
  match: '^(?<type>[\w.]+):? ?(?<message>.*)'
