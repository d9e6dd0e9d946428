# Meson's own errors.

- kind: tool-too-old
  match: '^(?:lexer|Unknown (?:type|function|method|statement)\b|Expecting \w+ got)|Module ''\w+'' does not exist|Value ''(?:c|gnu)\+*\w+''.* is not one of the choices|None of values .* are supported by the'
  with: '(?i)meson'
  cause: Meson or the compiler does not know what this line asks for. The project is written for a later release.
  fix: Ask for the meson_version that the project names in requirements.build, and a current compiler.
- kind: unknown-option
  match: 'Unknown options?:? ''(?<name>[^'']+)''|Value ''[^'']*''.* for (?:combo )?option ''(?<name>[^'']+)''.* is not one of|Option ''?(?<name>[\w-]+)''? .*is not (?:boolean|a valid)|Got argument (?<name>\S+) as both'
  with: '(?i)meson'
  cause: This version of the project does not take the option {{ name }} as it is given.
  fix: Compare build.defines with the project's meson.options or meson_options.txt. $MESON_ARGS already sets the build type, prefix and libdir.
- kind: missing-dependency
  match: 'Automatic wrap-based subproject downloading is disabled|Subproject ''?(?<name>[\w/.-]+)''? .*(?:required but not found|is buildable: NO)|Neither a subproject directory nor a (?<name>\S+)\.wrap'
  details: '[Dd]ependency (?<name>\S+) found: NO'
  cause: '{{ name or "A dependency" }} is not installed, and Meson cannot fall back on a subproject for it.'
  fix: Put {{ look_up("library", name) or "its package" }} in requirements.host, and pkg-config in requirements.build.
- kind: empty-submodule
  match: 'Subproject exists but has no meson\.build|Non-?existent build file ''(?<folder>[^'']+)/meson\.build|Include dir (?<folder>\S+) does not exist'
- kind: missing-source-file
  match: 'Neither (?:source )?directory .*contains? a build file|first statement must be a call to project'
  cause: Meson does not run in the project's top folder, or the project has no meson.build.
  fix: Set build.source_dir to the folder that has it. This release may have another build system.
- kind: python-not-found
  match: '(?:\[''(?<program>[^'']+)''\]>|\S+) is not a valid python'
  cause: Meson found {{ program or "a Python" }}, and cannot use it. It is another Python than the build's, or it lacks distutils.
  fix: Put python and setuptools in requirements.host, and keep any other Python from coming first on PATH. A current meson needs no distutils.
- kind: missing-build-module
  match: 'is missing modules: (?<module>\w+)'
- kind: missing-compiler
  match: 'Executables created by \w+ compiler .* are not runnable|Unable to (?:detect|determine) (?:dynamic )?linker|Unknown linker\(s\)|Could not invoke sanity test|Compiler .* can ?not compile programs'
  cause: The compiler is there, but Meson cannot link or run the smallest program with it.
  fix: Read meson-logs/meson-log.txt through 'megabuild shell'. Pass $MESON_ARGS, which names the cross file, and keep other linkers off PATH.
- kind: failed-helper
  match: 'ERROR: Command ''(?<command>[^'']+)'' failed with status'
  cause: The project ran '{{ command }}' while it configured, and that failed.
  fix: Its output is in meson-logs/meson-log.txt. Most often it imports a module that requirements.host lacks, or asks git for a version.
- kind: dependency-version
  match: 'ERROR: (?:Function does not take positional arguments|Tried to form an absolute path|Sandbox violation|.* keyword argument .* was of type|.*got unknown keyword)'
  cause: The project's meson.build is written for another release of Meson, which allowed this.
  fix: Take a later release of the project, or the Meson of its time in requirements.build.
