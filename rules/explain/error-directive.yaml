# What a header says with #error or a static assertion.

- kind: tool-too-old
  match: '(?i)(?:#\s*error|static.assert|C1189\b).*\b(?<tool>gcc|g\+\+|clang|msvc|visual studio|compiler|nvcc|cuda)\b.{0,40}(?:too old|at least|%or_later%|>= ?\d|required|not supported|no longer)'
  cause: A header refuses this version of {{ tool }}.
  fix: Take the version that the message names under pins, or in matrix.cuda, and check that the build uses conda's compiler.
- kind: dependency-version
  match: '(?i)(?:#\s*error|static.assert|C1189\b|error: '')(?<thing>.*(?:version|too old|too new|%or_later%|at least|>= ?\d).*)'
  known: {thing: library}
  cause: A header refuses the installed version of {{ thing }}.
  fix: Ask for the version of {{ look_up("library", thing) }} that the message names, and keep the system's copy off the include path.
- kind: missing-define
  match: '(?:#\s*error|C1189\b).*(?:(?i:define|set|add) ''?(?:-D)?(?<name>_*[A-Z][A-Z0-9]*_\w+(?:=\w+)?)|(?<name>_*[A-Z][A-Z0-9]*_\w+)''? (?:must be|is not|not|needs to be) (?:defined|set))'
  cause: A header needs the macro {{ name }}, which is not defined.
  fix: Add -D{{ name }} to CFLAGS and CXXFLAGS in build.env.
- kind: missing-flag
  match: '(?:#\s*error|C1189\b|static.assert).*(?:[ '']|requires )(?<flag>/(?:utf-8|Zc:[\w-]+|EHsc|permissive-|MD)|-f[a-z-]+|-m[a-z]\w+|-pthread)\b'
  cause: A header needs the compiler flag {{ flag }}.
  fix: Add {{ flag }} to CXXFLAGS in build.env.
- kind: unsupported-platform
  match: '(?i)(?:#\s*error|C1189\b).*\b(?:platform|architecture|operating system|os|endian\w*|cpu|processor)\b'
  cause: The code has no branch for this system or processor.
  fix: Skip this platform, take a release that supports it, or patch the header's check.
