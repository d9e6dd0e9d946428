# Why the linker finds no library.

- kind: missing-link-library
  match: '''(?<library>python\d+_d\.lib)'
  cause: A debug build asks for {{ library }}, which only a debug build of Python has.
  fix: Build with CMAKE_BUILD_TYPE set to Release.
- kind: missing-link-library
  match: '''(?<library>(?:lib)?boost_\w+-vc\d+[\w-]*\.lib)'
  cause: Boost's headers ask for {{ library }} by themselves, and the installed libraries have other names or are for another compiler.
  fix: Put libboost-devel in requirements.host, define BOOST_ALL_NO_LIB and BOOST_ALL_DYN_LINK, and link the libraries by name.
- kind: missing-link-library
  match: '%no_library%(?<library>cuda|nvidia-ml)\b[^_]|%no_library%cuda$'
  cause: The build links to the GPU driver's library, which a build machine does not have.
  fix: Put cuda-driver-dev in requirements.host, or cuda-nvml-dev for NVML, and add its lib/stubs folder to the link path.
- kind: missing-link-library
  match: '%no_library%(?<library>gfortran|quadmath)\b'
  cause: The linker cannot find lib{{ library }}, which comes with the Fortran compiler.
  fix: Add fortran to build.languages, and link with that compiler's library folder in place of a recorded one.
- kind: missing-link-library
  match: '(?:library not found for -l|library '')(?<library>rt|stdc\+\+(?:fs)?|c\+\+fs|gcc_s[\d.]*|gomp|atomic|crt0\.o|crt1[\d.]*\.o)(?:''|$| )|LNK1(?:181|104)\b.*''(?<library>m|pthread|dl|rt|stdc\+\+|gomp)\.lib'
  cause: The build asks for the library {{ library }} of Linux and gcc, which this platform does not have.
  fix: Patch it out of the link line for this platform. For OpenMP, put llvm-openmp in requirements.host.
- kind: missing-sdk
  match: 'LNK1(?:181|104)\b.*''(?<library>(?i:kernel32|user32|advapi32|ucrtd?|msvcrtd?|libcmtd?|msvcprtd?|oldnames|uuid|ws2_32|atls|mfc\w+)\.lib)'
  cause: '{{ library }} is part of the Windows SDK or of Visual Studio, and that part is not installed or not activated.'
  fix: Add the Windows SDK in the Visual Studio Installer, and build in an environment that vcvarsall has activated, without replacing LIB.
- kind: missing-link-library
  match: 'cannot find (?:-l(?<library>c|m|stdc\+\+|gcc\w*|pthread)(?::|$| )|(?<library>/\S*lib(?:c|m|pthread)(?:_nonshared)?\.\S+|S?crt\w+\.o))'
  cause: The linker cannot find {{ library }} of the C or C++ runtime. It lacks the sysroot, or the static or 32-bit form that is asked for.
  fix: Link with conda's $CC or $CXX and its sysroot, not with the system's or Python's compiler_compat linker. Drop -static and -m32.
- kind: missing-link-library
  match: 'framework (?:not found |'')(?<name>\w+)'
  cause: The macOS SDK in use has no framework {{ name }}. It is newer than the SDK, was removed from it, or is not Apple's.
  fix: Point CONDA_BUILD_SYSROOT at an SDK that has it, or patch it out of the link line.
- kind: missing-link-library
  match: '(?:%no_library%|cannot find |ninja: error: '')(?<library>(?:[A-Za-z]:|\.\.?)?[/\\][^'':]+\.(?:lib|a|so[\d.]*|dylib)|[\w.-]+[/\\][^'':]+\.(?:lib|a))'
  cause: The link line names {{ library }} by its path, and no such file exists.
  fix: >-
    If the build makes it, see why that step did not run or left it elsewhere; a DLL that exports nothing has no .lib. If a
    dependency recorded the path, put {{ look_up("library", library) or "its package" }} in requirements.host and patch the path.
- kind: missing-link-library
  match: '%no_library%(?<library>[\w+.-]+)'
  with: ' -L ?(?<folder>\.\.?(?:/\S*)?) .*-l'
  cause: The linker cannot find {{ library }}. The link line looks in the project's own folder {{ folder }}, so that copy was most likely not built.
  fix: Build the bundled library first, and read why its step failed. Or put {{ look_up("library", library) or "its package" }} in requirements.host.
