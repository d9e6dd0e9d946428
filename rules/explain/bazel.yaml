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
- kind: download-refused
  match: 'Error (?:downloading \[(?<url>[^\s,\]]+)|in download\w*: )'
  cause: Bazel could not download {{ url or "a dependency" }}.
  fix: Check the address. If it is gone, patch in a mirror, or give the file through --distdir.
- kind: missing-cuda-toolkit
  match: 'Cuda Configuration Error|Could not find any (?:cuda|cudnn|cublas\w*|nccl)\S* matching version'
  cause: Bazel's configure step does not find a part of CUDA in the folders that it searches.
  fix: Put that part's -dev package in requirements.host, and name $PREFIX in TF_CUDA_PATHS or LOCAL_CUDA_PATH.
- kind: python-not-found
  match: 'Python Configuration Error|Problem getting (?:python|numpy) include path'
  cause: Bazel's configure step cannot use Python or NumPy.
  fix: Put python and numpy in requirements.host, and set PYTHON_BIN_PATH to $PYTHON in build.env.
- kind: unknown-option
  match: 'Config value ''?(?<name>\w+)''? is not defined in any \.rc file'
  cause: No .bazelrc defines the configuration {{ name }}.
  fix: Run Bazel in the project's top folder, after its configure step, or drop --config={{ name }}.
