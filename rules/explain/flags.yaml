# Why a flag is not known.

- kind: tool-too-old
  match: '(?:option|value|Value) ''(?:-std=)?(?<standard>(?:c|gnu)(?:\+\+)?\d\w)'''
  cause: This compiler is too old to know the standard {{ standard }}.
  fix: Check that the build uses conda's $CC and $CXX, and take a later compiler under pins. For nvcc, take a later CUDA in matrix.cuda.
- kind: unsupported-flag
  match: 'nvcc fatal ?: Unknown option ''-*(?<flag>(?:f|W|m|pthread|rdynamic)[^'']*)'
  cause: nvcc was given -{{ flag }}, which is a flag of the host's compiler.
  fix: Pass it as -Xcompiler=-{{ flag }}, or keep it to C++ with $<COMPILE_LANGUAGE:CXX> in CMake.
- kind: unsupported-flag
  match: '\bD8021\b[^'']*''/(?<flag>W[^'']+)'
  cause: The project passes gcc's flag -{{ flag }} to Microsoft's compiler.
  fix: Patch that flag out on Windows, most often from extra_compile_args in setup.py.
