# What a project says in its own words: what is wrong, and with which thing. The tables say what sort of thing it is.

- kind: empty-submodule
  match: '(?i)\bsubmodules?\b|--recursive\b'
- kind: cxx-standard
  match: '(?i)(?:support(?:s|ing)?(?: for)?|requires?|needs?|no|with) (?:ISO |the )?C\+\+ ?(?<standard>\d\d)\b|C\+\+ ?(?<standard>\d\d) (?:support|compiler|compliant|is required|capable)'
  cause: The project needs C++{{ standard }}, and its test of the compiler failed.
  fix: Check that the build uses conda's $CXX, in a recent version, and that no flag sets an earlier -std.

# Versions.
- kind: tool-too-old
  match:
    - '(?i)\b(?<tool>gcc|g\+\+|clang|msvc|visual studio|gfortran|compiler|nvcc|cuda|xcode)\b(?: (?:compiler|toolkit|version|is|of|must|be|needs|to|v?[\d.]+|\(\S+\)))* ?(?:too old|at least|%or_later%|>= ?\d|must be (?:newer|greater|higher))'
    - '(?i)(?:at least|minimum|newer|more recent) .{0,24}\b(?<tool>gcc|g\+\+|clang|msvc|visual studio|gfortran|compiler|cuda)\b'
  details: '(?i)(?:at least|>=|requires?) \D{0,20}%version%|%version%%or_later%'
  cause: The project needs a later {{ tool }}{% if version %}, at least {{ version }}{% endif %}.
  fix: Take that version under pins, or in matrix.cuda for CUDA, and check that the build uses conda's compiler and not the system's.
- kind: unsupported-python
  match: '(?i)\bpython\b.{0,30}(?:too (?:old|new)|%or_later%|(?:not|no longer) supported|>= ?\d)|(?:requires|supports|only) python ?[<>=]* ?\d'
- kind: dependency-version
  match: &wrong_version
    - '(?i)(?<thing>(?:\S+ ){1,3})(?:version )?\(?(?:>=? ?)?%version%(?:%or_later%|\)? (?:is |are )?(?:required|needed))'
    - '(?i)(?<thing>(?:\S+ ){1,5})(?:is )?(?:too (?:old|new)|out of date|outdated|must be (?:at least|>=)|(?:version )?(?:is )?(?:not supported|unsupported|incompatible))'
    - '(?i)(?:requires?|needs?|at least|unsupported|incompatible|wrong) (?:version of )?(?<thing>(?:\S+ ){1,2})(?:version|\(?>=? ?%version%|%version%)'
  known: {thing: tool}
  cause: &version_cause The project needs {{ thing }} {{ "in version " ~ version if version else "in another version" }}, and finds none that fits.
  fix: Ask for that version of {{ look_up("tool", thing) }} in requirements.build.
- kind: dependency-version
  match: *wrong_version
  known: {thing: module}
  cause: *version_cause
  fix: Ask for that version of {{ look_up("module", thing) }} in requirements.host.
- kind: dependency-version
  match: *wrong_version
  known: {thing: library}
  cause: *version_cause
  fix: Ask for that version of {{ look_up("library", thing) }} in requirements.host or under pins, and keep the system's copy from being found first.

# Absence, of a thing that the tables know.
- kind: missing-build-module
  match: &absent
    - '(?i)%cannot% (?:find|locate|detect|import|load|link(?: with| against| to)?|run|execute|use) (?<thing>(?:\S+ ?){1,5})'
    - '(?i)(?<thing>(?:\S+ ){1,5})%is_absent%'
    - '(?i)%need% (?<thing>(?:\S+ ?){1,4})'
    - '(?i)(?<thing>(?:\S+ ){1,6})(?:not (?:be )?(?:found|available)|couldn''t be found)'
    - '(?i)\b(?:no|without) (?<thing>(?:\S+ ){1,4})(?:found|detected|available|installed)|not found:? (?<thing>\S+)|\b(?:without|install) (?<thing>\S+)|\bNo (?<thing>\w+)[!.]'
  known: {thing: module}
  without: '^CMake Error|^configure: '
  cause: The build needs the Python package {{ thing }}, which its environment lacks.
  fix: Put {{ look_up("module", thing) }} in requirements.host, and build with --no-build-isolation, as pip and uv otherwise hide what is installed.
- kind: missing-dependency
  match: *absent
  known: {thing: header}
  cause: The project's check does not find the header {{ thing }}.
  fix: Put {{ look_up("header", thing) }} in requirements.host.
- kind: missing-dependency
  match: *absent
  known: {thing: library}
  cause: The project's check does not find {{ thing }}.
  fix: Put {{ look_up("library", thing) }} in requirements.host. If it is there, give $PREFIX to the project's option for its place, and put pkg-config in requirements.build.
- kind: missing-tool
  match: *absent
  unless: '(?i)\bpython3? (?:module|package|librar|header|dev)'
  known: {thing: tool}
  cause: The build needs the program {{ thing }}, and does not find it.
  fix: Put {{ look_up("tool", thing) }} in requirements.build.
- kind: missing-cuda-toolkit
  match: '(?i)\b(?:cuda|nvcc)\b.{0,30}%is_absent%|(?:%cannot_find%|%need%) %filler%(?:cuda|nvcc)\b'
- kind: missing-compiler
  match: '(?i)\b(?<language>C|C\+\+|Fortran|Rust) compiler\b.{0,20}%is_absent%|(?:%cannot_find%|%need%|\bno) %filler%(?:(?<language>C|C\+\+|Fortran|Rust) )?compiler'

# Settings and platforms.
- kind: missing-variable
  match:
    - '\b(?<name>[A-Z][A-Za-z0-9]*_[A-Z0-9_]+|[A-Z]+(?:ROOT|HOME|DIR|PATH))''? (?i:(?:environment |env )?(?:variable |var )?(?:is |was |has )?(?:not (?:been )?(?:set|defined|specified)|undefined|unset|(?:must|needs to|should) be (?:set|defined|specified)))'
    - '(?i:(?:please|must|need to|have to) (?:set|define|specify|export|provide) (?:the )?(?:environment |env )?(?:variable )?)''?(?:\$|-D)?(?<name>[A-Z][A-Za-z0-9]*_[A-Z0-9_]+|[A-Z]{4,})\b'
    - 'environment variable ''?(?<name>[A-Z][A-Z0-9_]+)''? (?:not|is not|is required|must)'
  cause: The project needs {{ name }} to be set, and it is not.
  fix: Set {{ name }} in build.env, or in build.defines if it is an option. The place of a dependency is $PREFIX.
- kind: unsupported-compiler
  match: '(?i)(?:unsupported|unknown|unrecognized) (?:c\+\+ |c |fortran )?compiler|compiler .{0,24}(?:is )?not supported|(?:only|must) .{0,24}(?:built|compiled) with (?:gcc|clang|msvc)'
  cause: The project does not support, or does not recognise, this compiler.
  fix: Use a compiler that it names. If it only stumbles over the long name of conda's, patch its check or tell it the kind of compiler.
- kind: unsupported-platform
  match:
    - '(?i)(?:unsupported|unknown|unrecognized) (?:target |host |build |cpu )?(?:platform|architecture|arch|operating system|os|system|processor|cpu)\b'
    - '(?i)\b(?:platform|architecture|operating system|windows|macos|darwin|arm64|aarch64|32.bit)\b.{0,24}(?:not (?:yet |currently )?supported|unsupported)|(?:not supported|does not (?:work|run|build)) on (?:this|windows|mac|linux|arm)|only (?:supported|supports|works|runs|available) (?:on )?(?:linux|windows|mac|x86|64)'
  cause: The project does not support, or does not recognise, this system or processor.
  fix: Skip this platform, or take a release that supports it. If only its name is unknown, patch the project's check.

# Options.
- kind: in-source-build
  match: '(?i)mkdir build|separate build (?:directory|folder)'
  cause: The project refuses to be built in its source folder.
  fix: Configure from a folder of its own, after deleting what this run left in the source.
- kind: unknown-option
  match: '(?<name>[A-Z]\w*_[A-Z_]+)\b.{0,30}(?:and [A-Z]\w+_\w+ (?:are|cannot|can''t)|mutually exclusive|(?:is )?incompatible with [A-Z]\w+_|requires [A-Z]\w+_[A-Z]|must be one of)'
  cause: The project does not take this value of {{ name }}, alone or with its other options.
  fix: Change {{ name }} in build.defines as the message says.

# Absence, of any other thing with a name.
- kind: missing-dependency
  match:
    - '(?i)%cannot_find% %filler%%thing%'
    - '(?i)(?:^|[:.] |\*+ )%filler%%thing%(?: \(?[>=]* ?v?\d[\d.]*\)?)?%sort% %is_absent%'
    - '(?i)(?:(?:please|need to|must) install|missing (?:required )?(?:dependency|library|package|header|program):?) %filler%%thing%'
    - '(?i)\bno %filler%%thing%%sort% (?:found|detected|installed)'
  unless: '^error\[|in this scope'
  cause: The project's check does not find {{ thing }}.
  fix: Put the package that holds {{ thing }} in requirements.host, or in requirements.build if it is a program. If it is there, tell the project its place; if it is optional, turn it off.
