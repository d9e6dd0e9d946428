# CMake's own errors.

- kind: missing-sdk
  match: 'Failed to run MSBuild command'
  cause: CMake cannot build its test project with MSBuild. Visual Studio lacks its C++ tools or a Windows SDK, or cannot use the build folder.
  fix: Add both in the Visual Studio Installer, and build in a short folder of your own. Or generate for Ninja, which needs no MSBuild.
- kind: missing-compiler
  match: 'required internal CMake variable not set.*Missing variable is: CMAKE_(?<language>[A-Za-z]+)_'
  cause: CMake has no rules for {{ language }}. That language is not enabled, or its compiler was not found.
  fix: List the language in build.languages and in the project's project() call, and configure in a clean folder.
- kind: tool-too-old
  match: 'Could not find CMAKE_ROOT'
  cause: The cmake program does not find its own modules. Two installations are mixed.
  fix: Use the cmake from requirements.build alone, and run 'hash -r' after installing it.
- kind: missing-dependency
  match: 'IMPORTED_(?:LOCATION|IMPLIB) not set for imported target ''(?<name>[^'']+)'
  cause: The target {{ name }} has no library for this configuration. Its library was not found, or is installed for another one.
  fix: Build with CMAKE_BUILD_TYPE set to Release, and put {{ look_up("library", name) or "its package" }} in requirements.host.
- kind: empty-submodule
  match: 'add_subdirectory given source ''(?<folder>[^'']+)'' which is not an existing|source directory (?<folder>\S+) does not contain a CMakeLists'
- kind: missing-cmake-module
  match: '(?:include|INCLUDE) could not find (?:load|requested) file: (?<file>\S+)'
  cause: CMake cannot include {{ file }}. It comes from a submodule, a dependency, a step that has not run, or a later CMake.
  fix: Check for an empty submodule, put the package that installs it in requirements.host, and use a current CMake.
- kind: missing-cmake-module
  match: 'Unknown CMake command ''(?<name>\w+)'''
  cause: Nothing defines the CMake command {{ name }}. The module or package that has it was not loaded, or this CMake is too old for it.
  fix: Configure from the project's top folder, with a current CMake and the package that defines it in requirements.host. Otherwise patch in its include or find_package.
- kind: tool-too-old
  match:
    - 'Policy ''CMP\d+'' is not known|does not recognize sub-command|Unrecognized ''version'' field|Expression did not evaluate to a known generator expression|Could not create named generator'
    - 'requires the language dialect ''\w+''.* CMake does not know|(?:CXX|CUDA|C)_STANDARD is set to invalid value|(?:TARGETS|FILES|DIRECTORY) given no \w+ DESTINATION for|install Library TARGETS given no DESTINATION'
  cause: This CMake does not know what the project asks of it. The project is written for a later release.
  fix: Ask for a current cmake in requirements.build, and keep the system's from coming first on PATH.
- kind: tool-too-old
  match: 'No known features for \w+ compiler|compiler feature ''\w+'' is not known to|requires the language dialect'
  cause: CMake does not know this compiler to support the language standard that the project asks for.
  fix: Take a current cmake in requirements.build, and a later compiler under pins.
- kind: in-source-build
  match: '(?i)in.(?:source|tree) builds? (?:are|is) (?:not|dis|forbid|prohib)|(?:not|never) (?:build|run cmake) in.(?:the )?source|out.of.(?:source|tree) build'
  cause: The project refuses to be built in its source folder.
  fix: Configure with 'cmake -S . -B build', after deleting the CMakeCache.txt and CMakeFiles that this run left.
- kind: duplicate-target
  match: 'cannot create (?:imported |ALIAS )?target ''(?<name>[^'']+)'' because another target|Some \(but not all\) targets in this export set were already defined|binary directory \S+ is already used to build'
  cause: '{{ name or "A target" }} is defined twice. Most often a library is both bundled and found installed, or bundled twice.'
  fix: Use one copy. Turn on the project's option for the installed library in build.defines, or guard the second with 'if(NOT TARGET ...)'.
- kind: missing-dependency
  match:
    - 'imported target ''(?<name>[^'']+)'' references the file ''(?<file>[^'']+)'''
    - 'Imported target ''(?<name>[^'']+)'' includes non-existent path ''(?<file>[^'']+)'''
  cause: The CMake files of {{ name }} point at {{ file }}, which is not installed. Its package is split, or recorded a path of the machine that built it.
  fix: Put the package that holds that path in requirements.host, often a -devel or -static one. If the path is of another machine, take a build of the dependency without it.
- kind: missing-dependency
  match:
    - 'links to target ''(?<name>[^'']+)'' but the target was not found|(?:No target|non-existent target|dependency target|Target) ''(?<name>[^'']+)''(?: of target .* does not exist| not found|\.?$)'
    - '(?:for|to) target ''(?<name>[^'']+)'' which is not built by this project|given target ''(?<name>[^'']+)'' which does not exist|Can not find target to add properties to: (?<name>\S+)'
  cause: The project uses the CMake target {{ name }}, and nothing defines it. Its package was not found, is in a version without it, or an option left it out.
  fix: Put {{ look_up("library", name) or "its package" }} in requirements.host, in the version that the project asks for, or turn on the option that builds it.
- kind: missing-source-file
  match:
    - 'No SOURCES given to target: (?<name>\S+)|(?:Cannot determine link language for target|can not determine linker language for target:) ''?(?<name>[^\s'']+)'
  cause: The target {{ name }} has no source files in a language that is enabled. Most often the pattern that lists them matches nothing.
  fix: Check for an empty submodule, and that build.source_dir names the project's top folder.
- kind: missing-source-file
  match: 'file (?:INSTALL|COPY) cannot find ''(?<file>[^'']+)'''
  cause: '{{ file }} is to be installed, and was never built or is not in the source.'
  fix: Build all targets before the install, in the same configuration, or turn off the part that installs it.
- kind: missing-source-file
  match: 'File (?<file>\S+) does not exist|(?:failed to open for reading[^:]*:|STRINGS file) ''?(?<file>[^\s'']+)|Cannot find source file: (?<file>\S+)|Could not read presets from (?<file>\S+): File not found|Could not find toolchain file: ''?(?<file>[^\s'']+)'
  fix: If the path is the project's, check for an empty submodule or a file that the archive leaves out. If it is a dependency's, take the version that has it.
- kind: permission-denied
  match: 'file (?:INSTALL )?cannot (?:create directory|make directory|copy file|set permissions on):? ''?(?<file>[^\s'']+)|Maybe need administrative privileges'
  fix: Install only below $PREFIX. Pass $CMAKE_ARGS, which sets CMAKE_INSTALL_PREFIX, and patch out any absolute destination.
- kind: missing-scm-version
  match: 'VERSION ''[^'']*'' format invalid|(?i:(?:%cannot%|error) .{0,30}\b(?:git (?:describe|tag|version|revision|commit|hash)|version from git))'
  cause: The project takes its version from git or a variable, and got none that is valid.
  fix: Give the version through the project's own option in build.defines, or take the source from 'git' or a release file.
- kind: empty-variable
  match:
    - '(?<name>\w+)(?: sub-command \w+(?:, mode \w+)?)? (?:called with (?:incorrect|invalid|wrong) number of arguments|(?:requires|needs) (?:at least |exactly )?\w+ arguments)'
    - '(?<name>if) given arguments: .*Unknown arguments specified|(?<name>list) (?:index: \S+ out of range|GET given empty list)|(?<name>\w+) (?:Macro|Function) invoked with incorrect arguments|(?<name>math) cannot parse the expression'
    - '(?<name>string) no output variable specified|(?<name>\w+) (?:must be called with at least|Wrong syntax)|(?<name>install) \w+ given no |(?<name>string) (?:begin|end) index: '
  cause: '{{ name }}() lacks an argument, because a variable on that line is empty. An option was not given, or a search or a command before it gave nothing.'
  fix: Look up the variable on that line of the CMake file, and set it in build.defines. It is often CMAKE_BUILD_TYPE, a version from git, or a dependency's path.
- kind: backslash-in-path
  match: 'Invalid (?:character escape|escape sequence) ''?\\'
  cause: A Windows path with backslashes reached CMake code, which reads them as escapes.
  fix: Pass the path with forward slashes, as in %PREFIX:\=/%.
- kind: damaged-source
  match: 'Parse error\. (?:Expected|Function missing)|Flow control statements are not properly nested'
  cause: This is not valid CMake. A patch broke the file, or it is a symbolic link or a Git LFS pointer that was saved as text.
  fix: Look at the start of that line in the unpacked source. Restore the file, or mend the patch.
- kind: mixed-link-signature
  match: 'signature for target_link_libraries has already been used'
  cause: One target is linked both with and without PRIVATE or PUBLIC, often once by a dependency's macro.
  fix: Patch the project's calls to the same form as the other. For FindCUDA, set CUDA_LINK_LIBRARIES_KEYWORD to PRIVATE.
- kind: unexported-target
  match: 'requires target ''(?<name>[^'']+)'' that is not in (?:any|the) export set'
  cause: An installed target links to the bundled {{ name }}, which is not installed with it.
  fix: Switch the project to the installed {{ name }} in build.defines, or turn on the bundled copy's install option.
- kind: download-refused
  match: '(?:Failed to clone repository|Failed to checkout tag):? ''(?<name>[^'']+)|(?:Build|Download) step for (?<name>\S+) failed|(?i:error:? downloading|failed to download|download failed)'
  cause: The project downloads {{ name or "a part of itself" }} while it configures, and that failed.
  fix: Switch it to an installed package, or list that download under 'source' and name its folder in FETCHCONTENT_SOURCE_DIR_<NAME>.
- kind: missing-tool
  match: 'could not find (?<tool>git) for clone|CMAKE_MAKE_PROGRAM is not set'
  cause: The build runs {{ tool or "Make or Ninja" }}, which is not installed.
- kind: missing-compiler
  match: 'Compiling the (?<language>\w+) compiler identification source file .* failed|is not a full path (?:and was not found|to an existing compiler)'
  cause: The {{ language }} compiler that CMake was given is not there, or cannot build the smallest program.
  fix: Read the compiler's own message below this line. For CUDA, the host compiler is most often too new for nvcc.
- kind: cmake-policy-minimum
  match: 'The LOCATION property may not be read|Policy CMP\d+ is not set.*error|(?:exec_program|export_library_dependencies) command should not be called'
  cause: The project relies on a behaviour of an old CMake that this one has dropped.
  fix: Patch that call, or put 'cmake <4' in requirements.build.
- kind: malformed-flag
  match: 'Unknown argument (?<flag>-\S+)|Parse error in command line argument: (?<flag>\S+)'
  cause: CMake does not take the argument {{ flag }}. It is misspelled, split at a space, or for a later release.
  fix: Write each option as -DNAME=VALUE, in quotes if it holds a space, and use a current cmake.
- kind: malformed-flag
  match: 'links to item ''(?<flag>[^'']*)'' which has leading or trailing whitespace'
  cause: A list of libraries came from a command's output with white space around it.
  fix: Patch in string(STRIP ...) for that variable, or take a later release of the dependency that supplies it.
- kind: failed-helper
  match: 'Error running test executable.*due to timeout'
  cause: After linking a test program, CMake runs it to list its tests, and it did not answer in time.
  fix: Turn the tests off in build.defines, or set CMAKE_GTEST_DISCOVER_TESTS_DISCOVERY_MODE to PRE_TEST there. Or patch in a longer DISCOVERY_TIMEOUT.
- kind: failed-helper
  match: 'Error running test executable'
  cause: After linking a test program, CMake runs it to list its tests, and it failed. Its result and output follow this line.
  fix: Turn the tests off in build.defines, or set CMAKE_GTEST_DISCOVER_TESTS_DISCOVERY_MODE to PRE_TEST there, which a cross build needs.
- kind: failed-helper
  match: 'execute_process\((?<command>[^)]*)\) returned error code|(?<command>execute_process) (?:failed command indexes|last command failed)'
  cause: The project ran '{{ command }}' while it configured, and that failed.
  fix: Its own message stands above. Most often it is a Python script whose module is not in requirements.host.
- kind: recorded-build-path
  match: 'which is prefixed in the (?:source|build) directory'
  cause: An installed target would name a folder of the source or build tree.
  fix: Patch that folder into $<BUILD_INTERFACE:...>, and keep the install prefix outside both trees.
- kind: stale-build-tree
  match: 'RPATH_CHANGE could not write new RPATH'
  cause: The binary's run path is not the one that CMake linked it with. It was stripped, patched or linked with other flags since.
  fix: Set CMAKE_BUILD_WITH_INSTALL_RPATH to ON in build.defines, and build from a clean tree.
