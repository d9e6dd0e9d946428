# Cython, SWIG, protoc, Bison and qmake.

- kind: missing-build-module
  match: '''(?<file>(?<module>\w+)[\w/\\]*\.px[di])'' not found'
  cause: Cython does not find {{ file }}. The package {{ module }} is not installed or no longer has it, or the archive leaves the project's own .pxd and .pxi files out.
  fix: Put {{ module }} in requirements.host. If it is the project's own, take the source from 'git', and make the cimport absolute for Cython 3.
- kind: cython-3
  match: '\.p(?:yx|xd|xi):\d+:\d+: (?:Syntax error in C variable declaration|Expected ''\)'', found ''(?:noexcept|nogil)|Compiler crash in|Language level|.*not allowed without gil|.*''noexcept'')'
  cause: Most often the code was written for another major version of Cython.
  fix: Put the Cython that pyproject.toml names in requirements.host, which is 'cython >=3' for code with noexcept.
- kind: missing-source-file
  match: '\.i:\d+: Error: Unable to find ''(?<file>[^'']+)|Import ''(?<file>[^'']+\.proto)'' was not found'
  cause: The generator does not find {{ file }} on its include path.
  fix: Add its folder with -I. If it comes with the generator, take that whole from requirements.build, and unset SWIG_LIB.
- kind: tool-too-old
  match: '\.(?:y|yy|ypp):\d+[\d.-]*: (?:error: )?(?:syntax error, unexpected|invalid directive|require (?<tool>bison) (?<version>[\d.]*\d))'
  cause: The grammar is written for a later Bison than this one, such as macOS's own.
  fix: Put bison in requirements.build.
- kind: tool-too-old
  match: 'contains proto3 optional fields|Unrecognized syntax identifier ''proto3|\.proto:\d+:\d+: Explicit ''optional'' labels are disallowed'
  cause: The .proto file is written for a later protoc.
  fix: Put a current libprotobuf in requirements.build, and keep the system's protoc off PATH.
- kind: missing-tool
  match: '(?<tool>protoc-gen-[\w-]+): program not found'
- kind: missing-dependency
  match: 'Unknown module\(s\) in QT: (?<name>[\w -]+)'
  cause: This Qt lacks the module {{ name }}.
  fix: Put that module's package in requirements.host, and run the qmake from there and not the system's.
