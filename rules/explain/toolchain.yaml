# Compilers, assemblers and their headers that do not work together.

- kind: assembler-too-old
  match: 'Error: (?:no such instruction|unknown pseudo-op|unsupported instruction|unknown mnemonic|junk at end of line|unknown \.loc|operand (?:size|type) mismatch)|as: unrecognized option|suffix or operands invalid|:no such instruction|file number less than one'
  cause: The assembler does not know what the compiler or the source gives it. It is older than the compiler, or for another processor.
  fix: Use conda's compiler through $CC, which brings its own binutils, and drop -march=native. Keep the system's 'as' from coming first on PATH.
- kind: cross-wrong-arch
  match: '(?:unrecognized instruction mnemonic|invalid instruction mnemonic|selected processor does not support|unknown token in expression)|bad value \(?''?[\w.+-]+''?\)? for ''?-m(?:arch|tune|cpu)'
  cause: The compiler is asked for instructions or a processor that its target or its version does not have.
  fix: Remove the project's own -march or assembly option for this platform, or take a later compiler under pins.
- kind: mixed-toolchain
  match:
    - 'tried including <(?<name>[\w.]+)> but didn''t find libc\+\+''s'
    - '/c\+\+/v1/\S+: error: no member named ''(?<name>\w+)'' in the global namespace|/c\+\+/[\d.]+/c\w+:\d+:\d+: error: ''(?:::)?(?<name>\w+)'' has not been declared'
  cause: The C++ library's headers find the C headers of another SDK or sysroot, or find them in the wrong order.
  fix: Remove -I and -isystem flags for /usr/include or an SDK, also from CPATH, and point CONDA_BUILD_SYSROOT at the one SDK.
- kind: mixed-toolchain
  match: '^/usr/include/(?:\w+-linux-gnu/)?(?<header>(?:bits|sys|gnu)/\S+?|std\w+\.h|math\.h|wchar\.h|time\.h|features\.h|pthread\.h):\d+.*rror'
  with: 'conda|_build_env|_h_env'
  cause: The system's {{ header }} is read together with the headers of conda's sysroot, which are from another glibc.
  fix: Find what adds -I/usr/include, most often a dependency that was found on the system, and put its package in requirements.host.
- kind: mixed-toolchain
  match: '(?:\.sdk/|/CommandLineTools/)\S*?(?<header>[\w.]+):\d+:\d+: (?:fatal )?error'
  cause: The compiler cannot read {{ header }} of this macOS SDK. The SDK is too new for it, or is mixed with other headers.
  fix: Point CONDA_BUILD_SYSROOT at an SDK that suits the compiler, or take a later Clang under pins.
- kind: mixed-toolchain
  match: '\bSTL100[01]\b|Unexpected compiler version|\bC1905\b|\bC1900\b|\bC1047\b'
  cause: The compiler and Microsoft's headers or libraries are from different releases of Visual Studio.
  fix: Activate one Visual Studio for the whole build, and take a compiler as new as its library asks for.
- kind: unsupported-flag
  match:
    - '\bD8016\b[^'']*''(?<flag>[^'']+)'' \w+ ''(?<other>[^'']+)'''
    - '(?:invalid argument|argument) ''(?<flag>-[^'']+)'' (?:not allowed|only allowed) with ''(?<other>[^'']+)'''
  cause: The compiler does not take {{ flag }} together with {{ other }}.
  fix: Remove {{ flag }} for these files, with build.drop_flags if it is conda's and with a patch if it is the project's. C++ flags belong in CXXFLAGS alone.
- kind: unsupported-flag
  match:
    - '(?:unrecognized (?:debug output level|argument (?:in|to) option|option)|unsupported argument ''[^'']*'' to option|invalid (?:linker name in argument|integral value|version number in|deployment target for)|missing (?:argument to|filename after|path after)|argument to) ''?(?<flag>-[^''\s]+)'
    - 'no option ''(?<flag>-W[^'']+)'
    - '\bD80(?:04|21|36|38)\b[^'']*''(?<flag>[^'']+)'
  cause: The compiler does not take {{ flag }} as it is given. Its value is missing, or is for another compiler or version.
  fix: Look for an empty variable where the flag is built. Remove it with build.drop_flags if it is conda's, and with a patch if it is the project's.
- kind: empty-command
  match: 'error: no input files|\bD8003\b|No input files specified'
  cause: The compiler was run without a source file. The list of sources is empty, or a flag swallowed it.
  fix: Look in the command above for an empty variable or a pattern that matches no file, as an empty submodule leaves.
- kind: missing-compiler
  match: 'cannot (?:execute|read spec file) ''(?<program>[^'']+)''|CreateProcess: No such file|(?<program>liblto_plugin\S*) not found'
  cause: The compiler's installation lacks {{ program or "one of its parts" }}.
  fix: List the language in build.languages, so that conda's whole compiler is installed, and use it through $CC, $CXX or $FC.
- kind: missing-sdk
  match: 'SDK ''(?<name>[^'']+)'' cannot be located|unable to (?:find|lookup) (?:utility|item|sdk)|requires Xcode, but active developer|agreed? to the Xcode.*license|no such sysroot directory|SDK does not contain '''
  cause: The build needs a macOS SDK or a tool of Xcode that is not set up on this machine.
  fix: Install Xcode or its command line tools and accept the licence, and point CONDA_BUILD_SYSROOT at an SDK that exists.
- kind: missing-sdk
  match: '\bLNK1158\b|\bMSB(?:4019|8003|8040|8041|8037|3428|3644)\b|\bTRK0005\b|\bRC1015\b'
  cause: Visual Studio lacks a part that the build needs, such as the C++ tools, MFC or the Windows SDK.
  fix: Add that component in the Visual Studio Installer, and build in an environment that its vcvarsall has activated.
- kind: malformed-flag
  match: 'cannot specify ''?-o''? (?:with|when)'
  cause: The compile has a second input file. A path with a space, or a flag's value, stands alone in the flags.
  fix: Find the stray word in the command above, and quote or remove it.
- kind: missing-compiler
  match: '\bMSB6003\b[^'']*''(?<program>[^'']+)'
  cause: MSBuild cannot start {{ program }}. It is not installed for this toolset, or the build folder's path is too long.
  fix: Check the C++ tools in the Visual Studio Installer and VCTargetsPath, and build in a short folder with --build-root.
