# What a build looks for before it compiles. docs/diagnose.md describes the format.

- kind: empty-submodule
  role: error
  match:
    - '^does not contain a CMakeLists\.txt file|source directory \S+ does not contain a CMakeLists'
    - 'Could not find any of CMakeLists\.txt.* in (?<folder>\S+)'
    - 'ERROR: (?:Nonexistent build file|Include dir) \W?(?<folder>\S*(?:third.?party|extern|vendor|subprojects)[^\s'']*)'
  details: '^\s+(?<folder>[^\s:]*/[^\s:]+)$'
- kind: empty-submodule
  role: error
  within: message
  match:
    - '(?i)git submodule|submodules? .*(?:missing|empty|not (?:been )?(?:found|init|check|clon|present))|missing .*submodule'
    - '(?:No such file or directory|source file|add_subdirectory given source).*\b(?<folder>(?:third[_-]?party|3rd[_-]?party|extern(?:al)?|vendor|submodules)/[\w.-]+)'
  # A panic ends with the place in the source, which is no missing file.
  unless: 'panicked at'
- kind: empty-submodule
  role: error
  match: 'ERROR: .*(?i:git submodule|missing .*submodule)'
- kind: empty-submodule
  role: vague
  within: last-output
  match: '(?i)submodule.*(?:missing|empty|not |\?)|(?:missing|run|forget|try).*submodule'

- kind: cuda-version-mismatch
  role: error
  match:
    - 'The detected CUDA version \((?<found>[\d.]+)\) mismatches'
    - '(?:compiled with different CUDA (?:major )?versions|version of Cuda that does not match the version used to compile)'
    - 'Installed CUDA version (?<found>[\d.]+) does not match|FindCUDA says CUDA version is (?<found>[\d.]+)'
    - 'CUDA compiler and CUDA toolkit headers are incompatible|Found two conflicting CUDA'
  unless: '(?i)^\W*warning'
  details: 'PyTorch \((?<wanted>[\d.]+)\)|torch was compiled with (?<wanted>[\d.]*\d)'
  cause: >-
    The CUDA toolkit that the build found{% if found %}, {{ found }},{% endif %} is not the one that PyTorch or the
    headers are for{% if wanted %}, {{ wanted }}{% endif %}.
  fix: >-
    Take nvcc and pytorch for one CUDA version: set matrix.cuda, or put the same cuda-version in requirements.build and
    requirements.host. Keep CUDA_HOME and PATH from naming the system's toolkit.

- kind: missing-gpu-arch-list
  role: error
  match: 'IndexError: list index out of range'
  after: 'arch_list\[-1\]|_get_cuda_arch_flags'
  cause: No list of GPU architectures is set, and the build could not ask a GPU for one.
  fix: >-
    Set TORCH_CUDA_ARCH_LIST in build.env, as in "8.0;9.0+PTX", or CMAKE_CUDA_ARCHITECTURES in build.defines. With
    matrix.cuda, megabuild sets both.
- kind: missing-gpu-arch-list
  role: error
  within: message
  match: '(?:[Ss]et|[Ss]pecify) .*\b(?<variable>[A-Z]\w+_(?:CUDA_ARCH|ROCM_ARCH)\w*)'
  unless: 'TORCH_CUDA_ARCH_LIST|CMAKE_CUDA_ARCHITECTURES'
  fix: Set {{ variable }} in build.env to the architectures to build for.
- kind: missing-gpu-arch-list
  role: error
  within: message
  match:
    - 'CUDA_ARCHITECTURES (?:is empty|must be non-empty|must be valid|is set to "native", but no)|Failed to detect a default (?:CUDA|HIP) arch'
    - '(?i)(?:set|specify) .*(?:CUDA_ARCH_LIST|CUDA_ARCHITECTURES|ROCM_ARCH)|No GPUs? (?:arch\w* )?(?:found|detected|specified)|Unknown compute capability'

- kind: missing-cuda-toolkit
  role: error
  match:
    - 'No CMAKE_CUDA_COMPILER could be found|Error: CUDA_HOME environment variable is not set|^(?:Failed to find nvcc|Specify CUDA_TOOLKIT_ROOT_DIR|No CUDA toolset found)'
    - '^Could NOT find CUDA(?:Toolkit)?\b|^Could not find .?nvcc'
    - '(?:No such file or directory: |unable to execute |error: command )\W(?:[^''"]*[/\\])?nvcc(?:\.exe)?\W(?:$|: No such| failed: No such)'
  cause: The build needs the CUDA toolkit, and finds no nvcc.
  fix: >-
    Give the spec a matrix.cuda, or put the CUDA compiler in requirements.build. In a build for the CPU, turn the
    project's CUDA option off.
- kind: missing-cuda-toolkit
  role: error
  within: message
  match:
    - '(?i)\b(?:nvcc|CUDA_?HOME|CUDA_PATH|CUDA toolkit|CUDA compiler)\b.*\b(?:not (?:be )?(?:found|set|located|exist|installed|available)|is None|required)'
    - '(?i)(?:cannot|can.t|could not|unable to) (?:find|locate) (?:the )?(?:nvcc|CUDA)\b|KeyError: .CUDA_?(?:HOME|PATH)|The CMAKE_CUDA_COMPILER:'
- kind: missing-cuda-toolkit
  role: error
  match: 'TypeError: .*NoneType'
  after: '(?i)nvcc|cuda_home|cuda_dir'
- kind: missing-cuda-toolkit
  role: exit
  match: '\bnvcc: (?:command not found|not found|No such file|Command not found)|nvcc\W is not recognized'

- kind: missing-compiler
  role: error
  match:
    - 'No CMAKE_(?<language>\w+)_COMPILER could be found|CMAKE_(?<language>\w+)_COMPILER not set|^The CMAKE_(?<language>\w+)_COMPILER:$'
    - 'Could not find (?:the )?compiler (?:set|specified) in (?:the )?environment|ERROR: (?:Unknown compiler\(s\)|Compiler \S+ cannot compile|Could not find .*vswhere)'
    - 'error: no acceptable (?<language>C) compiler|Microsoft Visual C\+\+ [\d.]+ (?:or greater )?is required|Unable to find vcvarsall|Unable to find a compatible Visual Studio'
    - '(?:unable to execute|error: command|No such file or directory:) \W(?:[^''"]*[/\\])?(?<program>(?:[\w.]+-)*(?:gcc|g\+\+|cc|c\+\+|clang|clang\+\+|gfortran|cl\.exe))\W(?:$|: No such| failed: (?:No such|None))'
    - 'error: linker .(?<program>\S+). not found|cannot execute \W{1,3}(?<program>cc1\w*|f951)\W|error trying to exec .(?<program>cc1\w*)'
    - '^.nmake. .-\?.$|\berror MSB(?:8020|8036)\b|Cannot find compiler .(?<program>cl\.exe). in PATH'
    - 'invalid active developer path|could not find any instance of Visual Studio|(?<language>Fortran) sources but no Fortran compiler'
    - '(?i:can.t find) (?<language>Rust) compiler|Cargo, the (?<language>Rust) package manager, is not installed|scikit-build could not get a working generator'
  cause: >-
    The build finds no {{ language | replace("CXX", "C++") }} compiler{% if program %}: {{ program }} is not installed{% endif %}.
  fix: >-
    List the language in build.languages, or put its compiler in requirements.build. Conda's compilers have names of
    their own, so the project must take them from $CC, $CXX and $FC. Windows needs Visual Studio installed.
- kind: missing-compiler
  role: exit
  match: '(?:^|[\s/''])(?<program>(?:[\w.]+-)*(?:gcc|g\+\+|cc|c\+\+|clang|clang\+\+|gfortran|rustc|cl))(?:: (?:[Cc]ommand not found|not found|No such file or directory)|\W is not recognized as an)'
- kind: missing-compiler
  role: exit
  match:
    - 'is not able to compile a simple test program|error: (?<language>C|C\+\+|Fortran) compiler cannot create exec'
    - 'error: cannot compile a simple (?<language>\w+) program|Broken toolchain: cannot link'
  cause: The {{ language }} compiler is there, but cannot build the smallest program.
  fix: >-
    Read the compiler's own message, below this line or in config.log, through 'megabuild shell'. The usual causes are a
    flag that it refuses, and a missing sysroot or SDK.

- kind: old-config-sub
  role: error
  match:
    - 'config\.guess: unable to guess system type|error: cannot guess build type'
    - 'Invalid configuration \W{1,3}(?<system>[\w.-]+)\W{1,3}: .* not recognized|error: \S+ \S*config\.sub (?<system>\S+) failed'
  cause: The project's config.sub and config.guess are older than {{ system or "this platform" }}.
  fix: >-
    Put gnuconfig in requirements.build, and copy $BUILD_PREFIX/share/gnuconfig/config.* over the project's in
    build.before.

- kind: python-not-found
  role: error
  match:
    - '^Could NOT find (?<module>Python\w*)\b(?: \(missing: (?<parts>[^)]*))?'
    - 'ERROR: .*(?:Python dependency not found|python\w* not found|Dependency "python[\w.-]*" not found)|Python config failure'
  cause: The build cannot find Python{% if parts %}; it lacks {{ parts }}{% endif %}.
  fix: >-
    {% if "NumPy" in parts and "Development" not in parts %}Put numpy in requirements.host. If it is there, the
    build found another Python: set {{ module }}_EXECUTABLE to $PYTHON in build.defines.{% elif "Embed" in parts or
    "LIBRAR" in parts %}An extension needs no libpython: patch the project to ask for Development.Module in place of
    Development.{% else %}Put python in requirements.host, and set {{ module or "Python" }}_EXECUTABLE to $PYTHON in
    build.defines. In a spec, the core has no Python: turn the bindings off in core.defines.{% endif %}

- kind: tool-too-old
  role: error
  match:
    - '(?<tool>CMake) (?<version>[\d.]+)\S* or higher is required|(?<tool>Meson) version is \S+ but project requires \W*(?<version>[\d.]+)'
    - 'it requires (?<tool>rustc) (?<version>[\d.]+)|error: (?<tool>rustc) \S+ is not supported by|requires (?<tool>Rust) >=(?<version>[\d.]*\d)'
    - 'feature .edition20\d\d. is required|lock file version .?\d.? (?:requires|was found)'
    - 'error: (?<tool>Autoconf) version (?<version>[\d.]+) or higher is required'
  cause: The project needs {{ tool or "Rust" }} {{ version ~ " or later" if version else "in a later version" }}.
  fix: Ask for that version in requirements.build, or under pins for a compiler.
- kind: tool-too-old
  role: error
  within: message
  match: '(?i)\b(?<tool>gcc|g\+\+|clang|cmake|CUDA|MSVC|ninja|bazel)\b\D{0,20}(?<version>\d[\d.]*\d|\d)\+? (?:or|and) (?:newer|later|higher|above|greater)'
- kind: tool-too-old
  role: error
  match:
    - '(?:meson\.build|meson_options\.txt|meson\.options):\d+:\d+: ERROR: (?:Expecting \w+ got|lexer|Unknown (?:function|method|type|statement)|.*got unknown keyword arguments)'
  details: '^\s*Version: (?<found>\d[\d.]*)$'
  cause: Meson {{ found }} does not understand this line. Unless a patch broke it, it is written for a later Meson.
  fix: Ask for the meson_version that the project names in requirements.build.

- kind: stale-build-tree
  role: error
  match:
    - 'The current CMakeCache\.txt directory .* is different|does not match the source .* used to generate cache'
    - 'Does not match the (?:generator|platform|toolset) used previously|Build directory has been generated with Meson version'
  cause: The build tree was configured before, in another place or with other tools.
  fix: >-
    If it came with a local source, delete it there or have git ignore it. If two steps of the build share it, give each
    a folder of its own.

- kind: generator-mismatch
  match: 'does not support (?<setting>platform|toolset|instance) specification'
  cause: CMake was given a {{ setting }}, which only Visual Studio's generators take.
  fix: >-
    Set CMAKE_GENERATOR_{{ setting | upper }} to "" in build.env, since conda's compiler package for Windows sets it,
    and pass no -A or -T.

- kind: missing-tool
  role: error
  match:
    - 'ERROR: Program(?:\(s\) \[| )''(?<tool>[^'']+)''.* not found|unable to find a build program corresponding to "(?<tool>[^"]+)'
    - '^Could NOT find (?<tool>PkgConfig|SWIG|BISON|FLEX|Git|Doxygen|Perl|Cython|Java)\b'
    - 'Could not find (?<tool>ninja|cmake|meson) (?:version|executable)|Could not detect (?<tool>Ninja)|Problem with the (?<tool>CMake) installation'
    - '(?:unable to execute|error: command) \W(?<tool>[^''"]+)\W(?:: No such| failed: (?:No such|None))'
    - 'rror: (?<tool>cmake|ninja|make|swig|git|cargo|meson|bazel|protoc|\w+[_-]config) (?:executable |)not found'
    - 'No such file or directory: \W(?<tool>cmake|ninja|make|swig|git|cargo|meson|bazel|protoc|patch|patchelf|autoreconf|\w+[_-]config)\W(?:$|: \W)'
    - '(?i:failed to run|could not run|(?:the|find)) \W{0,4}(?<tool>pkg-config)\b.*(?:No such file|could not be found|not found)|(?<tool>Pkg-config) (?:binary )?for .* not found'
  cause: The build runs {{ tool or "a program" }}, which is not installed.
  # A script such as gdal-config comes with the library that it describes.
  fix: >-
    Put {{ look_up("tool", tool) or "the package that holds it" }} in requirements.{{ "host" if tool.endswith(("-config",
    "_config")) and "pkg" not in tool | lower else "build" }}, or turn off the part of the project that needs it.
- kind: missing-tool
  role: error
  within: message
  match:
    - '(?i)\b(?<tool>cmake|ninja|swig|bazel|cargo|protoc|pkg-config|make|bison|flex|nasm|yasm|perl|m4)\W? (?:must be installed|is required|(?:is |was )?not (?:found|installed|available))'
    - '(?i)(?:cannot|can.t|could not|unable to) (?:find|locate|execute) \W?(?<tool>cmake|ninja|swig|bazel|cargo|protoc|bison|flex|nasm|yasm|perl|[\w]+-config)\W?(?: |$)'
  unless: 'CMake to find|but CMake did not'
- kind: missing-tool
  role: error
  match: 'FileNotFoundError: \[(?:Errno|WinError) 2\] [^''"]*(?:''(?<tool>[^'']+)''.*)?$'
  after: '_execute_child|child_exception_type|_winapi\.CreateProcess'
  cause: The build runs {{ tool or "a program" }}, which is not installed.
- kind: missing-tool
  role: error
  within: message
  match: '(?i:\b(?:command|run|execute|spawn)\w*)\b.*(?:Os \{ code: 2, kind: NotFound|\(os error 2\))'
  unless: 'No such file or directory: |ailed to (?:open|read)'
  cause: The build runs a program that is not installed.
- kind: missing-tool
  role: exit
  match: '(?:^|[\s/''])(?<tool>cmake|ninja|make|swig|pkg-config|cargo|meson|bazel|protoc|autoreconf|aclocal[\d.-]*|libtoolize|bison|flex|nasm|cython|\w+[_-]config)(?:: (?:[Cc]ommand not found|not found|No such file or directory)|\W is not recognized as an)'
- kind: missing-tool
  role: vague
  match: '^error: \[WinError 2\] [^:]*$'
  cause: The build runs a program that is not installed, most often the compiler, CMake or Ninja.
- kind: missing-tool
  role: vague
  match:
    - '(?<tool>[^\s:]+): [Cc]ommand not found$|: \d+: (?<tool>\S+): not found$|''(?<tool>[^'']+)'' is not recognized as an internal'
    - '^g?make(?:\[\d+\])?: (?<tool>[\w.+-]+): No such file or directory|env: \W{0,3}(?<tool>[\w.+-]+)\W{0,3}: No such file or directory'
  unless: '\b(?:pytest|py\.test|nosetests)\b'

- kind: missing-dependency
  role: error
  match:
    - '^Could NOT find (?<name>\w+)|^Could not find a (?:package )?configuration file (?:provided by|for package) "(?<name>[^"]+)|^By not providing "Find(?<name>[^"]+)\.cmake"'
    - '^(?:A required package was|The following required packages were) not found|^None of the required .(?<name>[^'']+). found|variables are used in this project, but they are set to NOTFOUND'
    - '^(?:Native|Cross) dependency \W(?<name>[\w.+-]+)\W not found'
    - 'ERROR: (?:Dependency|C\+* (?:shared or static )?library|C\+* header|Dependency lookup for|Invalid version of dependency, need) \W?(?<name>[\w.+/-]+).*(?:not found|failed: |'' found '')'
    - 'error: Package requirements \((?<name>[^)]+)\) were not met'
    - 'The system library .(?<name>[\w.+-]+). required by crate|Could not find (?:directory of|) ?(?<name>OpenSSL) installation|Unable to find (?<name>libclang)'
    - 'headers or library files could not be found for (?<name>\w+)|make sure the (?<name>\S+(?: and \S+)?) development packages are installed'
  details: '(?:No package|Package) ''(?<name>[^'']+)''.* found|^\s+- (?<name>[\w.+-]+)[<>=\d. ]*$'
  cause: The build cannot find {{ name or "a library that it needs" }}, or not in a version that fits.
  fix: >-
    {% if look_up("tool", name) and not look_up("library", name) %}Put {{ look_up("tool", name) }} in requirements.build.{% else
    %}Put {{ look_up("library", name) or look_up("header", name) or "its package, with its -devel package if it has one," }}
    in requirements.host. A search through pkg-config also needs pkg-config in requirements.build.{% endif %} If it is
    optional, turn it off in build.defines.
- kind: missing-dependency
  role: error
  within: message
  match: 'but it set (?<name>\w+)_FOUND to FALSE'
  cause: '{{ name }} is installed, but its CMake files refuse this build. The reason follows this line.'
  fix: >-
    Put the package of each dependency or component that the reason names in requirements.host. If it is there, patch
    the project to call find_package for it first.
- kind: missing-dependency
  role: error
  within: message
  match: '^but the target was not found'
  after: '^\s*(?<name>[\w.+-]+::[\w.:+-]+)$'
  cause: The project links to {{ name }}, and nothing defines that CMake target.
  fix: Put its package in requirements.host. If it is there, patch the project to call find_package for it first.
- kind: missing-dependency
  role: exit
  match: '^No package ''(?<name>[^'']+)'' found|^Package (?<name>\S+) was not found in the pkg-config|^Package ''(?<name>[^'']+)'', required by .* not found'
- kind: missing-dependency
  role: error
  match: '(?:configure: error|ERROR: Problem encountered): .*(?i:not found|(?:cannot|can.t|could not|couldn.t|unable to) (?:find|locate)|(?:is|are) required|missing|no \w+ .*(?:found|detected)|not (?:installed|available)|please install)'
  cause: The project's own check finds something missing that it needs.
- kind: missing-dependency
  role: exit
  within: message
  match:
    - '(?i)(?:can ?not|can.t|could ?not|couldn.t|unable to|failed to) (?:find|locate) .*(?:\blib|header|pkg-config|installation|include|package)'
    - '(?i)\b(?:lib\w*|headers?|packages?|blas|lapack|dependenc\w+)\b.* (?:not (?:be )?found|not installed)|\bno .*(?:librar\w+|resources) found|pkg-config.* (?:exit status|failed)'
    - '^Could not find (?<name>\w+) using the following'
  unless: 'ModuleNotFound|ImportError|FileNotFound|LookupError'
  cause: The project's own check finds something missing that it needs.
- kind: missing-dependency
  role: vague
  match: '(?i)^error: .*(?:unable to load dependency|make sure .* installed|please install|must be installed|development (?:files|headers|package)|(?:library|libraries|headers?) .*not found)'
  cause: The project's own check finds something missing that it needs.
- kind: missing-dependency
  role: vague
  within: last-output
  match: '(?i)(?:can ?not|can.t|could ?not|unable to|failed to) (?:find|locate) .*(?:\blib|header|install)|\b(?:lib\w*|headers?)\b.* not (?:be )?found|please install|must be installed'
  cause: The project's own check finds something missing that it needs.

- kind: missing-source-file
  role: error
  match:
    - 'source directory "?(?<file>[^\s"]+)"? does not (?:appear to contain CMakeLists|exist)|^Cannot find source file:|ERROR: File (?<file>\S+) does not exist'
    - 'Neither .setup\.py. nor .pyproject\.toml. found|Neither source directory .* contain a build file'
    - 'rror: (?<file>\S+\.(?:c|cc|cpp|cxx|cu|f|f90)): No such file|error: no such file or directory: \W(?<file>[^'']+)|\bC1083\b.*source file: \W(?<file>[^'']+)'
    - 'ninja: error: ''(?<file>[^'']+\.(?:c|cc|cpp|cxx|cu|h|hpp|in|txt|py))'', needed by|ValueError: ''(?<file>[^'']+)'' doesn.t match any files'
    - 'Caused by: Can.t find (?<file>\S*Cargo\.toml)|error: failed to (?:read|load manifest for \w+ \w+) .(?<file>[^`]+)'
  cause: '{{ file or "A file that the build needs" }} is not where the build looks for it.'
  fix: >-
    Check build.source_dir. If the archive lacks the file, as an sdist or a tag without its submodules may, take the
    source from 'git'.
- kind: missing-source-file
  role: exit
  match:
    - '(?:(?:FileNotFound|IO|OS)Error|^error): \[Errno 2\] No such file or directory: \W(?<file>[^''"]+)'
    - 'No rule to make target \W{1,3}(?<file>[^\s'']+)|Readme (?:file does not exist: |path .)(?<file>[\w./-]+)'
- kind: missing-source-file
  role: vague
  match:
    - '^(?:cp|mv|install|ln|cat|sed|chmod): (?:can(?:not|.t) \w+ )?\W{0,3}?(?<file>[\w./$*-]+)\W{0,3}: No such file or directory'
    - ': line \d+: (?:cd: |pushd: )?(?<file>\S+): No such file or directory|can.t open file \W(?<file>[^'']+)\W: \[Errno 2\]'

# Any other error of a tool that configures.
- kind: configure-error
  role: error
  within: message
  fallback: true
  match: '^(?<message>.*\w.*)'
  after: '^(?<tool>CMake) Error (?:at|in) .*:$|^(?<tool>CMake) Error:$|^(?<tool>Meson) encountered an error'
  unless: '^CMake Error|^Call Stack|^Meson encountered'
  cause: '{{ tool }} stops with an error{% if message %}: {{ message.rstrip(".:") }}{% endif %}.'
  fix: >-
    If the message asks for an option or a package, give it in build.defines or requirements.host. 'megabuild shell'
    opens the tree with its logs.
- kind: configure-error
  role: error
  fallback: true
  match:
    - '^(?<tool>Meson) encountered an error|^(?<tool>CMake) Error\b(?:: (?<message>.*))?|(?<tool>configure)(?:\.ac:\d+|\.in:\d+|): error:(?: (?<message>.*)|$)'
    - '(?<tool>meson)(?:\.build|_options\.txt|\.options):\d+:\d+: ERROR: ?(?<message>.*)'
  unless: 'configure: error: .* failed for |configure: error: in \S+:$'
