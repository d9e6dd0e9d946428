# Why a symbol is not defined, or is defined twice.

- kind: duplicate-symbol
  match: '\(\.bss\S*\): multiple definition of ''(?<symbol>\w+)'''
  cause: The variable {{ symbol }} is defined in several files, most likely by a header. GCC 10 and Clang 11 stopped merging such definitions.
  fix: Add -fcommon to CFLAGS in build.env, or patch the header to declare it extern.
- kind: missing-link-library
  match: '(?:undefined reference to symbol ''(?<symbol>[^''@]+)|DSO missing from command line)'
  with: '(?<library>[^\s/]+\.so[\d.]*): error adding symbols'
  cause: '{{ symbol or "A symbol that the code uses" }} is in {{ library }}, which the link line reaches only through another library.'
  fix: Link -l{{ library.split(".so")[0][3:] }} to this target itself, after the objects, or add it to LDFLAGS in build.env.
- kind: missing-link-library
  match: '%undefined%(?<symbol>[^'']+)'
  with: 'warning: (?<library>\S+), needed by (?<user>\S+), not found'
  cause: '{{ user }} needs {{ library }}, which the linker does not find, so {{ symbol }} stays undefined.'
  fix: Put {{ look_up("library", library) or "its package" }} in requirements.host in the version that {{ user }} was built for, and keep -Wl,-rpath-link,$PREFIX/lib in LDFLAGS.
- kind: missing-link-library
  match: '%undefined%_*(?:imp_+)?(?<symbol>(?<ws2_32>WSA\w+|socket|closesocket|getaddrinfo|hton[sl]|ntoh[sl])|(?<advapi32>Reg(?:Open|Query|Close)\w+|Crypt(?:Acquire|Gen|Release)\w+|OpenProcessToken)|(?<crypt32>Cert[A-Z]\w+)|(?<bcrypt>BCrypt\w+)|(?<shell32>SHGet\w+|ShellExecute\w+|CommandLineToArgvW)|(?<user32>MessageBox[AW]|GetDC)|(?<ole32>Co(?:Initialize|Create|TaskMem)\w*)|(?<winmm>timeGetTime|timeBeginPeriod)|(?<shlwapi>Path[A-Z]\w+[AW]))\b'
  with: 'LNK20|__imp_|mingw'
  cause: '{{ symbol }} is in a library of Windows that the link line lacks.'
  fix: >-
    Link {{ "ws2_32" if ws2_32 else "advapi32" if advapi32 else "crypt32" if crypt32 else "bcrypt" if bcrypt else "shell32"
    if shell32 else "user32" if user32 else "ole32" if ole32 else "winmm" if winmm else "shlwapi" }} to this target.
- kind: mixed-toolchain
  match: '%undefined%_*(?:imp_+)?(?<symbol>iob_func|v?[sf]n?printf|sscanf)\b'
  with: 'LNK20'
  cause: A library was built before Visual Studio 2015, whose C runtime no longer exports {{ symbol }}.
  fix: Rebuild that library, or link legacy_stdio_definitions.lib.
- kind: rust-link
  match: '%undefined%(?<symbol>\S*(?:\.llvm\.\d+|17h[0-9a-f]{16}E)[^'']*)'
  cause: A symbol of Rust's own code was lost between rustc's units. That is a fault of link-time optimisation or of a stale target folder, not a missing library.
  fix: Run 'cargo clean', and set CARGO_PROFILE_RELEASE_LTO to off in build.env, or take another Rust.
- kind: missing-link-library
  match: '%undefined%(?<symbol>_?Py[A-Z_]\w+)'
  unless: 'PyInit_'
  cause: Nothing on the link line defines {{ symbol }} of Python's C API.
  fix: >-
    An extension on Unix leaves these open: link it with '-undefined dynamic_lookup' on macOS, and without --no-undefined on
    Linux. A program, or anything on Windows, links the library of the Python whose headers it used.
- kind: missing-entry-point
  match: '%undefined%_?(?<symbol>PyInit_\w+|main|WinMain\S*?|MAIN__)(?:''| |$)'
  cause: No object defines the entry point {{ symbol }}.
  fix: >-
    {% if "PyInit" in symbol %}Give the extension the name that its source defines, and check that the source is for Python 3.{%
    else %}Add the source that has it. If this is meant to be a library, keep -shared on the link line, which setting LDFLAGS may have replaced.{% endif %}
- kind: missing-link-library
  match: '%undefined%(?<symbol>(?<pthread>pthread_\w+|sem_(?:init|wait|post))|(?<dl>dl(?:open|sym|close|error|addr))|(?<rt>clock_gettime|shm_(?:open|unlink)|timer_create|aio_\w+)|(?<m>(?:sqrt|pow|sin|cos|tan|exp|log|log2|log10|floor|ceil|round|fmod|atan2)f?)|(?<atomic>__atomic_\w+)|(?<util>openpty|forkpty))(?:''|$)'
  cause: '{{ symbol }} is in a system library that the link line lacks, or names before the objects.'
  fix: Link {{ "-pthread" if pthread else "-ldl" if dl else "-lrt" if rt else "-lm" if m else "-latomic" if atomic else "-lutil" }} after the objects, through LIBS or LDFLAGS in build.env.
- kind: missing-link-library
  match: '%undefined%(?<symbol>std::(?:experimental::)?filesystem::[\w:]+)'
  cause: '{{ symbol }} is in a library of its own before GCC 9.'
  fix: Take a later compiler under pins, or link -lstdc++fs after the objects.
- kind: mixed-toolchain
  match: '%undefined%_?(?<symbol>__std_\w+|_Thrd_\w+|_Cnd_\w+|__CxxFrameHandler4|std::__throw_bad_array_new_length|__cxa_call_terminate|std::ios_base_library_init|std::__1::__(?:libcpp_verbose_abort|hash_memory)|__libc_single_threaded|\w+@GLIBC_PRIVATE)'
  cause: A library was built with a newer compiler or runtime than this link uses, and needs its {{ symbol }}.
  fix: Link with a compiler at least as new as that of every dependency, and keep the system's libraries and linker out of the build.
- kind: missing-link-library
  match: '%undefined%(?<symbol>__gxx_personality_v0|operator (?:new|delete)|__cxa_\w+|std::ios_base::Init|std::(?:__1::)?c(?:out|err)\b|vtable for __cxxabiv1)'
  cause: C++ code is linked without its runtime library, which has {{ symbol }}.
  fix: Link with $CXX in place of $CC or ld, and use one standard library throughout.
- kind: missing-link-library
  match: '%undefined%_?(?<symbol>_gfortran_\w+)'
  cause: Fortran code is linked without its runtime library, which has {{ symbol }}.
  fix: Link with $FC, or add -lgfortran after the objects, with fortran in build.languages.
- kind: missing-link-library
  match: '%undefined%_?(?<symbol>omp_\w+|GOMP_\w+|__kmpc_\w+)'
  cause: The code uses OpenMP, and the link line lacks its runtime, which has {{ symbol }}.
  fix: Add -fopenmp to LDFLAGS in build.env, and put llvm-openmp in requirements.host, or libgomp for gcc.
- kind: missing-link-library
  match: '%undefined%_?(?<symbol>__(?:asan|ubsan|tsan|gcov)_\w+|__stack_chk_\w+)'
  cause: Some objects were compiled with a sanitizer, coverage or stack protection, and the link lacks that runtime's {{ symbol }}.
  fix: Give the linker the same -f flag as the compiler, or turn that option off in build.defines.
- kind: missing-link-library
  match: '%undefined%(?<symbol>__\w+_finite)\b'
  cause: A static library was built with -ffast-math against a glibc before 2.31, and later ones no longer offer {{ symbol }}.
  fix: Rebuild that library, with -fno-finite-math-only, or link against conda's older sysroot.
- kind: missing-link-library
  match: '%undefined%(?:public: |(?:class|struct|static|virtual|void|int|bool|__cdecl|vtable for|typeinfo for) )*_?(?<symbol>(?<word>[\w:]+))'
  known: {word: symbol}
  cause: '{{ symbol }} belongs to {{ look_up("symbol", word) }}. That library is not on the link line, or is another version than its headers.'
  fix: >-
    Put {{ look_up("symbol", word) }} in requirements.host and link it after the objects that use it. If it is linked, keep the
    system's copy out, so that headers and library come from one package.{% if "cxx11" in every_symbol %} Also compare
    _GLIBCXX_USE_CXX11_ABI on both sides.{% endif %}
- kind: missing-link-library
  match: '%undefined%(?<symbol>(?:vtable|typeinfo) for [\w:]+)'
  cause: Nothing defines the {{ symbol }}. The file with that class's virtual functions is not linked, or was built with -fno-rtti.
  fix: Add its source or library to the target, run moc for a Qt class, and use one setting of -frtti throughout.
