# Make, NMake and Ninja, about their own files.

- kind: wrong-make
  match: '\*\*\* (?:missing separator|recipe commences before first target|commands commence before)|\bU10(?:33|34|35|36|01)\b|Need an operator|expecting target : dependencies'
  cause: Make cannot parse this line. It has spaces where a tab belongs, or is written for another make or for configure to fill in.
  fix: Use GNU make from requirements.build, run configure first if there is one, and check that no patch turned a tab into spaces.
- kind: path-with-space
  match: '\*\*\* (?:multiple target patterns|target pattern contains no|mixed implicit and normal rules)'
  cause: A path in the Makefile holds a colon or a space, which Make takes for its own syntax.
  fix: Build in a folder without them, with --build-root. On Windows, give Make its paths as /c/folder.
- kind: not-configured
  match: 'No targets specified and no makefile found|loading ''build\.ninja'':|\bU1064\b|\bMSB100[39]\b|^Error: \S+ is not a directory$|could not load cache|not a (?:CMake|meson) build directory'
  cause: The build tool runs in a folder that holds no build files. Configuring failed, ran in another folder, or wrote them for another tool.
  fix: Check that the configure step ran and passed, and build in its folder with 'cmake --build', or with the tool that it generated for.
- kind: duplicate-output
  match: 'multiple rules generate (?<file>\S+)'
  cause: Two steps of the build write {{ file }}. Often a static and a shared library have the same name on Windows.
  fix: Turn one of the two targets off in build.defines, or patch it to another OUTPUT_NAME.
- kind: clock-skew
  match: 'manifest ''build\.ninja'' still dirty after|newly created file is older than distributed'
  cause: Some source files are dated in the future, so they never count as up to date.
  fix: Set the machine's clock, or touch the source's files in build.before.
- kind: dependency-cycle
  match: 'dependency cycle: (?<file>\S+)'
  cause: '{{ file }} depends on itself through other steps of the build.'
  fix: Build outside the source folder and from a clean tree. If it stays, patch out one step of the cycle that the line lists.
- kind: missing-source-file
  match: '''(?<file>[^'']+)'', needed by .*missing and no known rule|\bU1073\b[^'']*''(?<file>[^'']+)|ninja: error: .*loading ''(?<file>[^'']+)'''
  fix: If the build makes this file, see why that step did not run or put it elsewhere. Otherwise check for an empty submodule, or a dependency's path that no longer exists.
- kind: missing-tool
  match: 'CreateProcess failed: The system cannot find'
  cause: The command of the step above starts a program that is not installed, or a script that Windows cannot start.
  fix: Put that program in requirements.build. A script needs its interpreter named before it.
- kind: unknown-target
  match: 'unknown target ''(?<name>[^'']+)''|\bMSB4057\b[^'']*''(?<name>[^'']+)'
  cause: The configured project has no target {{ name }}.
  fix: Correct the name in 'targets', or turn on the option that defines it in build.defines.
- kind: tool-too-old
  match: '(?<tool>ninja) version \(\S+\) incompatible with build file ninja_required_version version \((?<version>[\d.]+)|multiple outputs aren''t \(yet\?\) supported'
  cause: The build files need a later Ninja.
- kind: malformed-script
  match: 'bad \$-escape'
  cause: A dollar sign reached the Ninja file unescaped, often from $ORIGIN or from a $(VARIABLE) meant for Make.
  fix: Write it as $$ where it enters the flags, or generate for Make.
