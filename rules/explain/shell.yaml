# Shells, and the small programs that a build script runs.

- kind: missing-tool
  match: 'CLANG_SCAN_DEPS-NOTFOUND'
  cause: From C++20 on, CMake scans each source for modules with clang-scan-deps, which is not installed.
  fix: Set CMAKE_CXX_SCAN_FOR_MODULES to OFF. If the project uses modules, put clang-tools beside the compiler instead.
- kind: missing-tool
  match: '(?<variable>\w+)-NOTFOUND''?: (?:command )?not found'
  cause: CMake found no program for {{ variable }}, and the build runs it all the same.
  fix: Put that program's package in requirements.build, or set {{ variable }} to its path in build.defines.
- kind: windows-line-ends
  match: '\$''\S*\\r''|\^M: bad interpreter|(?:sh|python3?|perl)\\r'''
  cause: The script has Windows line ends.
  fix: Convert it with sed or dos2unix in build.before, and keep git from changing line ends with .gitattributes.
- kind: missing-tool
  match: '(?<tool>[^\s:]+): bad interpreter'
  cause: A script's first line names {{ tool }}, which does not exist or is too long a path.
  fix: Run the script through its interpreter from requirements.build, or patch that line to use /usr/bin/env.
- kind: missing-variable
  match: '(?<name>\w+): (?:unbound variable|parameter (?:null or )?not set)'
  cause: The script reads {{ name }}, which is not set.
  fix: Set {{ name }} in build.env, or write ${{ "{" }}{{ name }}:-} in the script.
- kind: wrong-shell
  match: ': \d+: (?:Syntax error: |Bad substitution|\[\[: not found|(?:source|pushd): not found|set: Illegal option)'
  cause: A script for bash is run by a plain sh.
  fix: Run it with bash, or set SHELL and CONFIG_SHELL to bash in build.env.
- kind: malformed-script
  match: 'syntax error(?: near unexpected token|: unexpected end of file)|unexpected EOF while looking for|was unexpected at this time|The syntax of the command is incorrect'
  cause: The shell cannot parse this command. A path or a value with brackets, quotes or spaces is not quoted, or the script has Windows line ends.
  fix: Quote the variables on that line, and check the script's line ends.
- kind: bsd-tools
  match: '^(?<tool>sed): (?:\d+: |-I or -i may not)|^(?<tool>cp|install|readlink|find|grep|ln|date|stat|tar|xargs|mktemp): (?:illegal|invalid|unrecognized) option'
  cause: The script calls {{ tool }} with options of another system. GNU's and macOS's differ.
  fix: Put GNU's {{ tool if tool in ["sed", "grep", "tar"] else "coreutils and findutils" }} in requirements.build, or patch the call.
- kind: path-with-space
  match: '''?[A-Z]:[\\/]Program''?(?: is not recognized|: No such| not found)'
  cause: A path under Program Files is not quoted, so it was split at its space.
  fix: Quote that path where it enters the command.
