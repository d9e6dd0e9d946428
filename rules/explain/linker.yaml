# A linker's complaints about its input and its options.

- kind: path-with-space
  match: '(?:LNK1181\b|LNK1104\b|cannot find |no such file or directory: ).*?''?\b(?<part>Files(?:\.obj|[\\/]\S*)|[A-Z]:[\\/]Program(?:\.obj)?)(?:''|:|$)'
  cause: A path under Program Files is not quoted, so it was split at its space and {{ part }} was taken for a file.
  fix: Quote that path where it enters the flags, or pass it through LIB and INCLUDE.
- kind: duplicate-output
  match: '\bLNK1149\b|input file ''[^'']+'' is the same as output'
  cause: The link writes a file of the same name as one that it reads. Two targets share a name, as a module and its library may.
  fix: Patch one target to another OUTPUT_NAME or ARCHIVE_OUTPUT_NAME, or to another output folder.
- kind: missing-source-file
  match: '(?:LNK1181\b|LNK1104\b)[^'']*''(?<file>[^'']+\.(?:obj|res|def|exp))''|cannot (?:find|open) (?<file>\S+\.o)\b'
  cause: The linker is given {{ file }}, which no step made. Its compile failed or ran too late, or a stray word was taken for a file.
  fix: Look above for that file's compile, and in the link line for a flag of another toolchain or a path that is not quoted.
- kind: malformed-flag
  match: 'ld(?:\.\w+)?: (?:error: )?cannot (?:find|open) (?<word>[^\s:]+): No such file|ld: file not found: (?<word>\S+)|cannot find (?<word>\S+): (?:file format not recognized|Is a directory)'
  cause: The linker takes '{{ word }}' for an input file, and there is none. It is a stray word in the flags, or a path that no longer exists.
  fix: Find it in the link line, and correct the variable or the dependency's setting that it comes from.
- kind: damaged-library
  match: '(?<file>[^\s:]+)(?:: file (?:not recognized|format not recognized|too short)| : fatal error LNK1(?:107|136))|\bLNK1(?:107|136|127)\b|ld\S*: .*unknown file type|is not an object file|not a mach-o|malformed archive|file too small|member .* not a mach-o'
  cause: '{{ file or "An input of the linker" }} is not an object or library for this platform. It is another sort of file, for another platform, or cut short.'
  fix: If it is no object or library, take it off the link line. Otherwise delete objects that came with the source or an earlier build, and on Windows link the .lib, not the .dll.
- kind: mixed-toolchain
  match: 'archive has no index|plugin needed to handle lto object|bytecode stream .*generated with|Invalid bitcode|(?:ld|LLVM|LTO)\b.*Invalid record|Unknown attribute kind|could not parse (?:bitcode )?object file|\bLNK1257\b|archive has no table of contents'
  cause: An archive or object was made by other tools than this linker's, most often with link-time optimisation.
  fix: Use conda's $AR and $RANLIB, or gcc-ar with -flto, and one compiler version for all objects. Or turn link-time optimisation off.
- kind: mixed-toolchain
  match: 'unknown type \[0x13\] section|unable to initialize decompress status|unrecognized relocation|unsupported relocation type|unknown relocation|unknown load command|DWARF error|invalid or unhandled FORM'
  cause: The linker is older than the compiler or the libraries whose files it reads.
  fix: Use conda's compilers with their own linker and sysroot, and keep Python's compiler_compat/ld and the system's libraries out of the link.
- kind: mixed-toolchain
  match: '\bLNK2038\b[^'']*''(?<name>[^'']+)''|mismatch detected for ''(?<name>[^'']+)'''
  cause: Two inputs of the link were compiled with different values of {{ name }}.
  fix: Build all of them with one Visual Studio and the same settings, or take the dependency's build that fits.
- kind: cross-wrong-arch
  match: 'building for ''?(?:macOS|iOS)[^,]*, but|(?:\.o|\.a|\.so|\)) is incompatible with|unrecogni[sz]ed emulation mode|missing required architecture|have the same architectures'
- kind: missing-flag
  match: 'version script assignment of .* failed: symbol not defined'
  cause: The version script names a symbol that is not built, which lld 16 and later refuse.
  fix: Add -Wl,--undefined-version to LDFLAGS in build.env.
- kind: missing-flag
  match: 'larger updated load commands do not fit'
  cause: The library has no room in its header for longer paths.
  fix: Link it with -Wl,-headerpad_max_install_names, which conda's LDFLAGS hold. Do not replace them.
- kind: missing-link-library
  match: 'attempted static link of dynamic object ''(?<library>[^'']+)'
  cause: The link is static, and {{ library }} is a shared library.
  fix: Drop -static, or turn off the project's option for it in build.defines.
- kind: missing-fpic
  match: 'relocation \S+ .*(?:can ?not be used|against)|Nonrepresentable section on output|read-only segment has dynamic relocations|[Ii]llegal text.relocation'
- kind: unsupported-flag
  match: '\bld(?:\.\w+)?: (?:error: )?(?:unknown (?:-z value|options?)|unrecogni[sz]ed option):? ''?(?<flag>[^\s'']+)|\bLNK1(?:117|146)\b[^'']*''(?<flag>[^'']+)'
- kind: missing-tool
  match: 'cannot find ''(?<tool>ld)''|unable to execute command: (?:Executable ''(?<tool>[^'']+)'' doesn''t exist|program not executable)'
  cause: The compiler cannot find its linker.
  fix: Put the linker that -fuse-ld names, such as lld or mold, in requirements.build, or drop that flag.
- kind: wrong-link-program
  match: 'link: (?:extra|missing) operand'
  cause: The 'link' on PATH is that of coreutils or Git, and not Microsoft's linker.
  fix: Activate Visual Studio so that its tools come first on PATH, or remove the other link.exe from the build environment.
- kind: mixed-toolchain
  match: '\bLNK1123\b'
  cause: The linker runs a cvtres.exe of another Visual Studio.
  fix: Activate one current Visual Studio for the whole build.
- kind: missing-entry-point
  match: '\bLNK1561\b|\bLNK1221\b'
  cause: A program is linked without a main function.
  fix: Add the source that has it. If this is meant to be a library, keep /DLL on the link line.
- kind: file-locked
  match: '\bLNK1318\b|\bLNK1201\b'
  cause: The linker cannot write its PDB file. Another process holds it, or it has grown too large.
  fix: Link without /DEBUG, or with fewer links at once through resources.link_memory.
- kind: compiler-crash
  match: '\bld: Assertion failed|ld terminated with signal (?:6|11)|BFD .* (?:assertion fail|internal error)'
  cause: The linker itself crashed.
  fix: Take another linker, as with -fuse-ld=lld or Xcode's -Wl,-ld_classic, or turn link-time optimisation off.
- kind: duplicate-output
  match: 'cannot open output file (?<file>\S+): Is a directory'
  cause: The program {{ file }} has the name of a folder beside it, most often because the build runs in the source folder.
  fix: Build in a folder of its own, as with 'cmake -S . -B build'.
- kind: warning-as-error
  match: '\bLNK1218\b|fatal warning\(s\) induced error'
  details: 'warning (?<warning>LNK\d+: .*)'
  cause: A warning of the linker counts as an error in this build{% if warning %} ({{ warning }}){% endif %}.
  fix: Mend that warning, as by removing the option that it names, or link without /WX or -fatal_warnings.
