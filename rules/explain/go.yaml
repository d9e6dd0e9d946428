# Go.

- kind: tool-too-old
  match:
    - 'requires go ?(?:>= )?%version%|invalid go version ''%version%|unknown directive: (?:toolchain|tool)\b|flag provided but not defined: -(?:mod|modfile|trimpath|buildvcs|modcacherw)\b'
    - 'package (?:slices|maps|cmp|iter|embed|io/fs|log/slog|crypto/\w+|math/rand/v2|net/netip) is not in (?:GOROOT|std)'
    - 'undefined: (?:(?:any|min|max)\b|(?:io|os|errors|strings|atomic|reflect|unsafe|time|context|sync)\.\w+)'
  cause: The code needs {{ "Go " ~ version if version else "a later Go" }}.
  fix: Take a later Go in requirements.build, or under pins.go_compiler_version.
- kind: stale-lock-file
  match: 'missing go\.sum entry|updates to go\.mod needed|inconsistent vendoring|no required module provides package'
  cause: go.mod, go.sum and the vendor folder do not agree with what the code imports.
  fix: Run 'go mod tidy', and 'go mod vendor' if there is such a folder, and keep the result as a patch.
- kind: missing-source-file
  match: 'go\.mod file not found|cannot find main module|cannot find package ''[^'']+'' in any of|no Go files in|cannot find module for path|does not contain main module|only valid when using modules|malformed module path'
  cause: Go runs outside the project's module, or the project has none.
  fix: Set build.source_dir to the folder with go.mod. For a project without one, run 'go mod init' and 'go mod tidy' in build.before.
- kind: missing-flag
  match: 'error obtaining VCS status'
  cause: Go wants to stamp the program with git's state, and git fails in this folder.
  fix: Add -buildvcs=false to GOFLAGS in build.env.
- kind: missing-compiler
  match: 'build constraints exclude all Go files|requires cgo|cgo: C compiler ''[^'']+'' not found|exec: ''(?:gcc|cc|clang)'': executable file not found'
  cause: The package needs cgo and a C compiler, or has no code for this platform.
  fix: Use the go-cgo compiler with the C compiler in requirements.build, and leave CGO_ENABLED at 1.
- kind: download-refused
  match: 'unknown revision|invalid version: |module declares its path as|unexpected module path'
  also: '^go: |go\.mod|\w@v\d|module'
  cause: A module that go.mod names no longer exists under that path or version.
  fix: Patch go.mod with a 'replace' for it, or take a source that holds the vendor folder.
- kind: missing-source-file
  match: '\.go:\d+(?::\d+)?: undefined: (?<name>\w+)$'
  cause: No file that Go compiles defines {{ name }}. Its file is not named on the command line, is generated, or is left out by a build tag or by CGO_ENABLED=0.
  fix: Build the whole package, as in 'go build .', after 'go generate' if the project uses it, with the tags and cgo that it needs.
- kind: dependency-api
  match: '\.go:\d+(?::\d+)?: (?:undefined: (?<name>\w+\.\w+)|(?<name>\S+) undefined \(type|(?:not enough|too many) arguments in call to (?<name>\S+))'
  cause: The code uses {{ name }} in a way that this version of its module, or this platform, does not offer.
  fix: Build with the project's own go.mod and go.sum, without 'go get -u', and with the Go that it names.
