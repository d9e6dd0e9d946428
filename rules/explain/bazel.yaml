# Bazel.

- kind: bazel-version
  match:
    - 'name ''(?<name>\w+)'' is not defined|(?:has no field or method|unexpected keyword argument|no such attribute) ''(?<name>\w+)''|Unrecognized option: (?<name>--\S+)|(?:native|''\w+'') .*rule has been removed'
    - 'No repository visible as ''(?<name>@\w+)|requires Bazel [\d.]+|Please (?:down|up)grade your bazel'
  with: '(?i)bazel|\.bzl\b|\bBUILD\b|WORKSPACE'
  cause: The project's build files are for another version of Bazel{% if name %}, which has {{ name }}{% endif %}.
  fix: Put the Bazel that .bazelversion names in requirements.build.
- kind: mixed-toolchain
  match: 'undeclared inclusion\(s\) in rule|absolute path inclusion\(s\) found'
  cause: The compiler read headers from folders that Bazel's toolchain does not declare.
  fix: Put bazel-toolchain in requirements.build and use the toolchain that gen-bazel-toolchain writes. After a change of compiler, run 'bazel clean --expunge'.
- kind: missing-compiler
  match: 'No matching toolchains found|does not contain a toolchain for cpu|Auto-Configuration Error: Cannot find'
  cause: Bazel has no toolchain for this platform.
  fix: Put the compiler and bazel-toolchain in requirements.build, and pass the toolchain that gen-bazel-toolchain writes.
- kind: missing-source-file
  match: 'no such (?:package|target) ''(?<file>[^'']+)''.*(?:BUILD file not found|not declared in package)|missing input file ''(?<file>[^'']+)'
  fix: Check for an empty submodule, run the project's configure step first, and use the Bazel that .bazelversion names.
