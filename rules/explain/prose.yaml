# What a project says in its own words: what is wrong, and with which thing. The tables say what sort of thing it is.

- kind: empty-submodule
  match: '(?i)git submodule|clone.* --recurs|\bsubmodules?\b.{0,40}\b(?:missing|empty|not (?:been )?(?:found|init|check|clon|present))|\b(?:init\w*|fetch|clone|check ?out|update|forg[eo]t|missing)\b.{0,30}\bsubmodules?\b'
- kind: cxx-standard
  match: '(?i)(?:support(?:s|ing)?(?: for)?|requires?|needs?|no|with) (?:ISO |the )?C\+\+ ?(?<standard>\d\d)\b|C\+\+ ?(?<standard>\d\d) (?:support|compiler|compliant|is required|capable)'
  cause: The project needs C++{{ standard }}, and its test of the compiler failed.
  fix: Check that the build uses conda's $CXX, in a recent version, and that no flag sets an earlier -std.

# Versions.
- kind: tool-too-old
  match:
    - '(?i)\b(?<tool>gcc|g\+\+|clang|msvc|visual studio|gfortran|compiler|nvcc|cuda|xcode)\b(?: (?:compiler|toolkit|version|is|of|must|be|needs|to|v?[\d.]+|\(\S+\)))* ?(?:too old|at least|%or_later%|>= ?\d|must be (?:newer|greater|higher))'
    - '(?i)(?:at least|minimum|newer|more recent) .{0,24}\b(?<tool>gcc|g\+\+|clang|msvc|visual studio|gfortran|compiler|cuda)\b'
  unless: '(?i)capabilit|architect|driver|device|memory'
  details: '(?i)(?:at least|>=|requires?) \D{0,20}%version%|%version%%or_later%'
  cause: The project needs a later {{ tool }}{% if version %}, at least {{ version }}{% endif %}.
  fix: Take that version under pins, or in matrix.cuda for CUDA, and check that the build uses conda's compiler and not the system's.
- kind: unsupported-python
  match: '(?i)\bpython\b(?: (?:interpreter|version|is|are|must|be|\(?[<>=]* ?v?\d[\d.x]*\)?))* ?(?:too (?:old|new)|%or_later%|(?:not|no longer) supported|>= ?\d)|(?:requires|supports|only) python ?[<>=]* ?\d'
- kind: dependency-version
  match: &wrong_version
    - '(?i)%thing%%sort% (?:version )?\(?(?:>=? ?)?%version%(?:%or_later%|\)? (?:is |are )?(?:required|needed))'
    - '(?i)%thing%%sort%(?: version)?%release%(?: found| installed)? (?:is |are )?(?:too (?:old|new)|out of date|outdated|must be (?:at least|>=))'
    - '(?i)%thing%(?: version%release%| v?\d[\d.]*) (?:is )?(?:not supported|unsupported|incompatible)'
    - '(?i)(?:requires?|needs?|at least|unsupported|incompatible|wrong) (?:version of )?(?<thing>(?:\S+ ){1,2})(?:version|\(?>=? ?%version%|%version%)'
  known: {thing: tool}
  cause: &version_cause The project needs {{ thing }} {{ "in version " ~ version if version else "in another version" }}, and finds none that fits.
  fix: Ask for that version of {{ look_up("tool", thing) }} in requirements.build.
- kind: dependency-version
  match: *wrong_version
  known: {thing: module}
  # These modules have the names of C libraries, which a project is likelier to mean.
  unless: &c_library '\b(?:OpenSSL|cairo|yaml|zmq|attr)\b'
  cause: *version_cause
  fix: Ask for that version of {{ look_up("module", thing) }} in requirements.host.
- kind: dependency-version
  match: *wrong_version
  known: {thing: library}
  cause: *version_cause
  fix: Ask for that version of {{ look_up("library", thing) }} in requirements.host or under pins, and keep the system's copy from being found first.

# Absence, of a thing that the tables know. Its name must stand by the phrase: "torch checkpoint not found" lacks no torch.
- kind: missing-build-module
  match: &absent
    - '(?i)%cannot% (?:find|locate|detect|import|link(?: with| against| to)?|run|execute) %filler%%thing%%sort%%phrase_end%'
    - '(?i)%thing%%release%%sort%%release% %is_absent%'
    - '(?i)%need% %filler%%thing%%sort%%phrase_end%'
    - '(?i)(?:%cannot_find%|%need%) (?<thing>(?:\S+ ){1,4})%software%'
    - '(?i)(?<thing>(?:\S+ ){1,4})%software%%sort%(?: \([^)]*\))? %is_absent%'
    - '(?i)\bno %filler%%thing%%sort% (?:was |were )?(?:found|detected|available|installed)|not found: %thing%|\b(?:build|continue|compile) without %thing%|\bNo (?<thing>\w+)[!.]'
  known: {thing: module}
  unless: *c_library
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
  cause: &not_found The project's check does not find {{ thing }}.
  fix: &library_fix Put {{ look_up("library", thing) }} in requirements.host. If it is there, give $PREFIX to the project's option for its place, and put pkg-config in requirements.build.
- kind: missing-tool
  match: *absent
  unless: '(?i)\bpython3? (?:module|package|librar|header|dev)'
  known: {thing: tool}
  cause: The build needs the program {{ thing }}, and does not find it.
  fix: Put {{ look_up("tool", thing) }} in requirements.build.
# A configure step is about dependencies, so there the name may stand further off.
- kind: missing-dependency
  match:
    - '(?i)(?:%cannot_find%|%need%) (?<thing>(?:\S+ ?){1,4})'
    - '(?i)(?<thing>(?:\S+ ){1,5})%is_absent%'
  with: &configuring '^CMake Error|^configure: error|meson\.build:\d'
  known: {thing: library}
  cause: *not_found
  fix: *library_fix
- kind: missing-cuda-toolkit
  match: '(?i)\b(?:cuda|nvcc)\b.{0,30}%is_absent%|(?:%cannot_find%|%need%) %filler%(?:cuda|nvcc)\b'
  unless: '(?i)driver|device|\bgpus?\b|cuda (?:is )?(?:not |un)available'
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
  unless: '(?i)\b(?:cuda|gpu|model)\b|\b(?:system|os) (?:error|call)'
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

# Absence, of any other thing with a name. Outside a configure step, the message must say that it is software.
- kind: missing-dependency
  match: &unlisted
    - '(?i)%cannot_find% %filler%(?:\w+ )?component %thing%'
    - '(?i)%cannot_find% %filler%%thing%%sort%%phrase_end%'
    - '(?i)(?:^|[:.] |\*+ )%filler%%thing%%release%%sort% %is_absent%'
    - '(?i)(?:(?:please|need to|must) install|missing (?:required )?(?:dependency|library|package|header|program):?) %filler%%thing%'
    - '(?i)\bno %filler%%thing%%sort% (?:found|detected|installed)'
  with: *configuring
  cause: *not_found
  fix: &unlisted_fix Put the package that holds {{ thing }} in requirements.host, or in requirements.build if it is a program. If it is there, tell the project its place; if it is optional, turn it off.
- kind: missing-dependency
  match: *unlisted
  also: '(?i)\b%software%|\binstall(?:ed|ation)?\b|\bdependency\b|[ '']lib\w'
  unless: '^error\[|in this scope'
  cause: *not_found
  fix: *unlisted_fix
- kind: missing-variable
  match: '(?i)%cannot% (?:open|find|locate|load)|not found'
  with: '(?i:(?:try|please) set(?:ting)? (?:the )?)(?<name>[A-Z][A-Z0-9_]+) environment variable'
  cause: A file is not found, and the program says that {{ name }} should name its place.
  fix: Set {{ name }} in build.env, or in the test's script. If a package's activation script sets it, activate the environment.
