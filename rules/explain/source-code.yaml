# Faults of the source that a newer or stricter compiler brings to light, and files that are no source at all.

- kind: damaged-source
  match: 'stray ''\\(?:\d+|x\w+)'' in program|source file is not valid UTF-8|null character|\bC(?:2001|3872|3873|2018)\b|invalid UTF-8'
  cause: The file holds bytes that the compiler does not read as source text. It is in another encoding, or is no source file.
  fix: With MSVC, add /utf-8 to CXXFLAGS in build.env. Otherwise look at that line for pasted or binary characters, and patch them out.
- kind: damaged-source
  match: 'version control conflict marker'
  cause: The file still holds the markers of a merge conflict.
  fix: Resolve the conflict in the source, or in the patch that brought it in.
- kind: shadowed-header
  match: '(?i)(?<file>\S*[/\\]version|^version):1:\d+: error'
  cause: The project's file {{ file }} is taken for C++'s header <version>, as the file system ignores case.
  fix: Rename or delete that file in build.before, or take its folder off the include path.
- kind: stricter-compiler
  match: 'narrowing conversion of|cannot be narrowed (?:from|to)|\bC2397\b'
  cause: Since C++11, a value in braces must fit its type. On Arm and POWER, a plain char is also unsigned.
  fix: Add -Wno-narrowing to CXXFLAGS in build.env, and -fsigned-char if the type is char. Or patch in a cast.
- kind: stricter-compiler
  match: '\[-fpermissive\]'
  unless: 'invalid conversion|loses precision|no arguments to'
  cause: The code is not valid C++, in a way that earlier compilers let pass.
  fix: Add -fpermissive to CXXFLAGS in build.env, or patch that line.
- kind: type-mismatch
  match: 'invalid conversion from ''(?<given>[^'']+)''.* to ''(?<wanted>[^'']+)''.*\[-fpermissive\]'
  cause: The code gives {{ given }} where {{ wanted }} is declared. Most often a dependency changed that declaration.
  fix: Patch the type, or take the dependency's version that the project supports. -fpermissive in CXXFLAGS makes it a warning.
- kind: type-mismatch
  match: 'no matching function for call to ''(?:std::)?(?<name>min|max|clamp)\b|call (?:of overloaded|to) ''(?<name>abs|pow|sqrt|isnan)\b.* is ambiguous'
  cause: The arguments of {{ name }} have types that differ on this platform, as long, size_t and int64_t may.
  fix: Patch in a cast, or name the type, as in std::max<size_t>.
- kind: type-mismatch
  match: 'cast from .* loses precision|cast from pointer to smaller type'
  cause: The code stores a pointer in an integer that is too small for it on a 64-bit platform.
  fix: Patch the cast to intptr_t or uintptr_t.
- kind: stricter-compiler
  match: 'rror: .*\[-W(?<warning>[\w+-]+)\]'
  cause: This compiler treats -W{{ warning }} as an error, where earlier ones warned or said nothing.
  fix: Add -Wno-error={{ warning }} to CFLAGS and CXXFLAGS in build.env, or patch that line.
- kind: stricter-compiler
  match: 'ordered comparison (?:between|of) pointer|comparison between pointer and integer|comparison object must be invocable as const|\bC3848\b'
  cause: The code makes a comparison that the standard forbids, and that earlier compilers let pass.
  fix: Patch the comparison, or take an earlier compiler under pins.cxx_compiler_version.
- kind: stricter-compiler
  match: '\bC(?:2440|2664)\b.*''const (?:char|wchar_t) \[\d+\]'' to '''
  cause: In its conforming mode, MSVC does not pass a string literal as a pointer that may write.
  fix: Add /Zc:strictStrings- to CXXFLAGS in build.env, or patch in const.
- kind: name-clash
  match:
    - 'reference to ''(?<name>\w+)'' is ambiguous|''(?<name>\w+)'' ?: ambiguous symbol'
  cause: Two namespaces in use both have {{ name }}. Most often a later C++ standard added it to std.
  fix: Patch the code to name the namespace, or compile as the earlier standard with CMAKE_CXX_STANDARD in build.defines.
- kind: name-clash
  match:
    - '(?:conflicting types for|conflicting declaration(?: of C function)?|redefinition of|redeclaration of|static declaration of|ambiguating new declaration of) ''(?<name>[^'']+)''|''(?<name>[^'']+)'' redeclared as different'
    - 'typedef redefinition with different|\bC(?:2011|2371|2373|2375|2084|2365)\b[^'']*''(?<name>[^'']+)'''
  details: '^(?<other>\S+?)(?::\d+|\(\d+\)).*note: (?:previous|see (?:previous|declaration)|old declaration|originally)'
  cause: '{{ name or "A name" }} is declared twice in different ways{% if other %}, here and in {{ other }}{% endif %}. Either two copies of a library are on the include path, or the code supplies what a newer system header now has.'
  fix: Keep one copy of that header on the include path, or patch out or rename the project's own declaration.
- kind: missing-cpu-feature
  match:
    - 'inlining failed in call to ''?always_inline''? ''(?<name>[^'']+)''.*target specific option mismatch|always_inline function ''(?<name>\w+)'' requires target feature ''(?<feature>[\w.]+)'
    - '(?<feature>\w[\w.]*) instruction set not enabled|''(?<name>__builtin_\w+)'' needs target feature'
  cause: The code uses {{ name or "instructions" }} of a processor extension that the compiler's flags do not turn on. Conda's flags aim at old processors.
  fix: Compile that file with {{ "-m" ~ feature | lower if feature else "the extension's flag, such as -mavx2" }}, or turn the project's SIMD option off in build.defines.
- kind: cross-wrong-arch
  match:
    - 'unknown type name ''__m(?:64|128|256)|''__m(?:128|256)\w*'' does not name|impossible constraint in ''asm''|unknown register name ''%?[er][abcd]x|''__builtin_ia32_'
    - '(?i)#\s*error.*(?:unsupported|unknown|unrecognized) (?:target |cpu )?(?:architecture|cpu|processor|platform)|(?:architecture|platform) (?:is )?not supported'
  cause: The code has no branch for this processor or platform.
  fix: Turn off the project's assembly or SIMD option for it in build.defines, take a release that supports it, or skip the platform.
- kind: stale-generated-code
  match: 'generated using the moc from|Do not use this file, it is the result of a failed Cython|precompiled header.* (?:was|is) (?:built|created|from)|\bC1853\b|has been modified since the precompiled header'
  cause: A generated file is left over from another version of its generator, or from a run that failed.
  fix: Delete it in build.before so that it is made again, with the generator from the same environment as the headers.
- kind: compiler-limit
  match: '(?:template instantiation depth|recursive template instantiation|constexpr.* (?:depth|count)|bracket nesting level) exceed|\bC(?:1202|1061|2026|1091)\b'
  cause: The code passes one of the compiler's limits on depth or size.
  fix: Raise the limit with the flag that the message names, in CXXFLAGS under build.env, or split the code.
- kind: tool-too-old
  match: 'sorry, unimplemented|before deduction of ''auto''|''\w+'' directive ignored.*not supported'
  unless: 'mode not compiled in'
  cause: The code uses C++ that this compiler does not fully implement.
  fix: Take a later compiler under pins.cxx_compiler_version.
- kind: cxx-standard
  match: 'template-id not allowed for (?:con|de)structor|expected unqualified-id before ''\)'' token.*|implicit capture of ''this'''
  with: 'C\+\+20|template-id'
  cause: The code uses what C++20 removed.
  fix: Set CMAKE_CXX_STANDARD to 17 in build.defines, or patch that line.
- kind: stricter-compiler
  match: 'undefined template ''std::char_traits<(?<type>[^>]+)'
  cause: libc++ 19 and later have no std::char_traits for {{ type }}.
  fix: Patch the code to a vector of that type, or take an earlier Clang under pins.cxx_compiler_version.
- kind: incomplete-type
  match: '(?:invalid use of (?:incomplete|undefined) (?:type|typedef)|pointer to incomplete type|has incomplete type|incomplete definition of type|access into incomplete type|use of undefined type) ''(?<name>[^'']+)|storage size of ''(?<name>\w+)'' isn''t known|(?:aggregate|field|variable) ''(?<name>[^'']+)'' has (?:initializer but )?incomplete'
  cause: The definition of {{ name }} is not in sight, only its name. Its header is no longer included by the way, or a later version of its library hides it.
  fix: Patch in the header that defines it. If the library has made it opaque, use its accessor functions, or hold it under pins.
- kind: tool-too-old
  match: 'label at end of compound statement|a label can only be part of a statement'
  cause: The code is C that only later compilers accept.
  fix: Take a later compiler under pins.c_compiler_version, or patch that line.
- kind: name-clash
  match: 'expected '
  with: 'note: (?:in expansion of|expanded from) macro ''(?<name>[A-Za-z]?[a-z]\w*|[A-Z]{1,6})'''
  unless: 'expected ''[;,)]'
  cause: A header defines {{ name }} as a macro, and the code uses that word as a name of its own.
  fix: Patch in '#undef {{ name }}' after that header, or rename the code's own.
- kind: name-clash
  match: 'expected (?:unqualified-id|identifier)[^:]* before (?:numeric|string) constant'
  cause: A name on this line is also a macro of some header, which replaced it by a constant.
  fix: Patch in an #undef for it, or rename it.
- kind: stricter-compiler
  match: '(?:/c\+\+/\S+|MSVC[/\\]\S+): (?:fatal )?error(?: C2338)?: static.assert'
  cause: The C++ library refuses the way in which the code uses one of its templates. Later releases check more than earlier ones.
  fix: Patch the use that the compiler's notes point to, as the assertion says, or take an earlier compiler under pins.
