# Python's own exceptions, by type.

- kind: shadowed-module
  match: 'attempted relative import (?:with no known parent|beyond top-level)'
  cause: A file of a package is run or imported as if it stood alone.
  fix: Run it with 'python -m', or import it through its installed package.
- kind: python-api
  match:
    - 'ImportError: cannot import name ''?(?<name>\w+)''? from ''(?<module>[\w.]+)'''
    - 'AttributeError: module ''(?<module>[\w.]+)'' has no attribute ''(?<name>\w+)'''
  unless: 'partially initialized'
  cause: The installed {{ module }} has no {{ name }}. The code was written for another version of it.
  fix: >-
    Ask for a version of {{ look_up("module", module.split(".")[0]) or module.split(".")[0] }} that has it in the requirements,
    or take a release of the code that suits this one. For the standard library, that is the version of Python.
- kind: shadowed-module
  match: 'partially initialized module ''(?<module>[\w.]+)'''
  cause: '{{ module }} is imported while it is still loading. Most often the source folder hides the installed package and its compiled parts.'
  fix: Run the command from another folder, and check that the extension was built and installed. Otherwise break the circle of imports.
- kind: python-api
  match:
    - 'TypeError: (?<name>[\w.]+)\(\) (?:got an unexpected keyword argument|missing \d+ required|takes (?:from )?\d+ .*positional)'
    - 'ImportError: cannot import name ''?(?<name>\w+)'
    - 'AttributeError: (?:type object )?''(?<owner>[A-Z_]\w+|module|build\w*|install\w*|bdist\w*)'' (?:object )?has no attribute ''(?<name>\w+)'
  unless: '''NoneType'''
  details: 'File ''[^'']*-packages[/\\](?<module>\w+)'
  cause: >-
    The code uses {{ owner ~ "." if owner }}{{ name }} in a way that is not offered here. Most often it was written for
    another version of Python, or of the package that defines it.
  fix: >-
    If {{ owner or name }} is Python's own, take a release of the code for this Python, or take this Python out of
    matrix.python. Otherwise ask for versions of the same age of the packages in the last frames{% if module %}, such as {{ module }}{% endif %}.
- kind: text-encoding
  match: 'Unicode(?:De|En)codeError: ''(?<codec>[\w-]+)'' codec'
  cause: Python handles text as {{ codec }}, and this text is in another encoding.
  fix: >-
    {% if codec in ["utf-8", "utf8"] %}Find the file or the program's output that is not UTF-8, often a compiler's in a local language,
    and patch in its encoding or errors="replace".{% else %}Set PYTHONUTF8 to 1 in build.env, or patch encoding="utf-8" into that open().{% endif %}
- kind: missing-variable
  match: 'KeyError: ''(?<name>[A-Z][A-Z0-9_]+)'''
  with: 'environ|[/\\]os\.py|<frozen os>'
  cause: The build reads the environment variable {{ name }}, which is not set.
  fix: Set {{ name }} in build.env. A build does not inherit the variables of your shell.
- kind: unsupported-python
  match:
    - 'NameError: (?:global )?name ''(?<name>execfile|unicode|basestring|xrange|raw_input|long|file|reload|unichr)'' is not|''dict'' object has no attribute ''(?<name>iteritems|has_key)''|invalid mode: ''(?<name>rU)'''
    - 'SyntaxError: leading zeros in decimal|TabError: '
  cause: The code is written for Python 2 or an early Python 3{% if name %}, which had {{ name }}{% endif %}.
  fix: Take a later release of the project, or patch it for Python 3.
- kind: unsupported-python
  match: 'TypeError: (?:''(?:type|ABCMeta)'' object is not subscriptable|unsupported operand type\(s\) for \|: ''(?:type|\w*Alias|\w*Meta))|future feature annotations is not defined'
  cause: The code uses type annotations that need a later Python.
  fix: Take this Python out of matrix.python, or use an earlier release of the package in the last frame.
- kind: unsupported-python
  match: 'SyntaxError: invalid syntax'
  cause: This Python cannot parse the file above. It is written for another version of Python.
  fix: Build with a Python that the project supports, in matrix.python. If the file is a dependency's, take a release of it for this Python.
- kind: unsupported-python
  match: 'KeyError: ''__version__'''
  with: 'get_version|locals\(\)'
  cause: setup.py reads its version through exec and locals(), which no longer works in Python 3.13.
  fix: Take a later release of the project, or patch exec to use a dictionary of its own.
- kind: missing-dependency
  match: '(?:PackageNotFoundError: (?:No package metadata was found for )?|DistributionNotFound: The '')(?<name>[\w.-]+)'
  cause: Python finds no installed distribution {{ name }}.
  fix: Put {{ name }} in the requirements. If it is the project itself, install it with pip, so that its metadata exists.
- kind: dependency-version
  match: 'VersionConflict: \((?<name>\S+) (?<found>\S+) .*Requirement\.parse\(''(?<version>[^'']+)'
  cause: '{{ name }} is {{ found }} here, and the code asks for {{ version }}.'
  fix: Ask for '{{ version }}' in the requirements.
- kind: failed-helper
  match: 'InvalidGitRepositoryError|(?i:not a git repository)'
  cause: The build asks git about its source, which is no repository.
  fix: Take the source from 'git', or give the version through the variable that the project reads.
- kind: failed-helper
  match: 'AttributeError: ''NoneType'' object has no attribute ''groups?'''
  cause: A pattern did not match the text that it was given, most often a version in a form that the script does not expect.
  fix: Look at the last frame for what it reads, such as a compiler's or git's output, and patch the pattern or give the value directly.
