# The dynamic loaders.

- kind: dependency-abi-break
  match: '(?<library>[^\s/:]+\.so[\d.]*): cannot open shared object file|[Ll]ibrary not loaded: (?:\S*/)?(?<library>\S+)'
  cause: The loader does not find {{ library }}. Its package is missing or in another version, or its folder is not on the search path.
  fix: Put {{ look_up("library", library) or "its package" }} in requirements.host and requirements.run. If it is the project's own, install it to $PREFIX/lib.
- kind: cross-wrong-arch
  match: '(?:dlopen|ImportError|OSError|loading shared libraries)\b.*(?:incompatible architecture|wrong architecture|wrong ELF class)'
  cause: The program loads a library that was built for another processor than its own.
  fix: Build or install both for one platform. On a Mac, check that the compiler and Python are both arm64 or both x86_64. In a cross build, pass $CMAKE_ARGS.
- kind: damaged-library
  match: '(?<file>[^\s/:]+): (?:invalid ELF header|file too short|ELF load command .* not .*aligned)|not a (?:valid )?mach-o file'
  cause: '{{ file or "A library" }} is not a whole library for this platform. It is for another one, cut short, or was damaged by strip or patchelf.'
  fix: Look at it with 'file', and build or install it again for this platform.
- kind: static-tls
  match: '(?<library>[^\s/:]+): cannot allocate memory in static TLS block'
  cause: '{{ library }} is loaded too late to get room for its thread-local data.'
  fix: Import the package that uses it first, or name it in LD_PRELOAD.
- kind: missing-entry-point
  match: 'does not define (?:module export|init) function \((?<symbol>\w+)'
  cause: The extension does not export {{ symbol }}. Its file has another name than its module, or it was built for Python 2.
  fix: Give the extension the name that its source defines, and do not hide that symbol.
- kind: code-signature
  match: '(?i)code signature (?:in .* not valid|invalid)|missing code signature'
  cause: The binary was changed after it was signed, and macOS refuses it.
  fix: Sign it again with 'codesign -s - -f' after strip or install_name_tool.
- kind: missing-cpu-feature
  match: 'Illegal instruction|\bSIGILL\b'
  cause: A program uses instructions that this processor or emulator lacks.
  fix: Build it without -march=native and the project's options for AVX, or take a build of the dependency for older processors.
- kind: wrong-environment
  match: 'failed to get the Python codec of the filesystem|Unable to get the locale encoding|Could not find platform independent libraries'
  cause: Python does not find its own standard library.
  fix: Unset PYTHONHOME and PYTHONPATH, or point them at the Python that runs.
