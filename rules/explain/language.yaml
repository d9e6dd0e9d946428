# C and C++ that is compiled as another standard than it was written in, or that lacks a standard header.

- kind: cxx-standard
  match:
    - '\b(?<name>auto_ptr|unary_function|binary_function|random_shuffle|bind1st|bind2nd|mem_fun(?:_ref)?|ptr_fun|result_of|tr1)\b''.*\bstd\b'
    - 'ISO C\+\+\w+ does not allow (?<name>''register''|dynamic exception specifications)'
  cause: The code uses {{ name }}, which later C++ standards removed, and is compiled as one of those.
  fix: Set CMAKE_CXX_STANDARD to {{ 17 if name == "result_of" else 14 }} in build.defines, or add that -std to CXXFLAGS in build.env. Or patch the code.
- kind: cxx-standard
  match:
    - '\b(?<name>optional|nullopt|variant|string_view|filesystem|any_cast|byte|invoke_result|void_t|scoped_lock|shared_mutex|is_\w+_v)''.*''%std%''|''std::(?<name>filesystem|optional|string_view|variant)'' has not been'
    - '(?<name>nested namespace definition|structured bindings?|inline variables?|fold.expressions?)\b.*(?:17|1z)'
  cause: '{{ name }} needs C++17 and its own header. The code is compiled as an earlier standard, or lacks the #include.'
  fix: Set CMAKE_CXX_STANDARD to 17 in build.defines, and patch out any -std flag that the project sets itself. If it is C++17 already, add the header.
- kind: cxx-standard
  match:
    - '\b(?<name>span|ranges|format|jthread|source_location|bit_cast|numbers|same_as|integral|remove_cvref\w*|strong_ordering)''.*''%std%''|''std::(?<name>ranges|views|numbers)'' has not been'
    - '''(?<name>concept|requires|consteval|char8_t)'' does not name a type|unknown type name ''(?<name>concept|consteval|char8_t)'''
    - '''(?:class )?std::.*'' has no member named ''(?<name>contains|starts_with|ends_with)''|no member named ''(?<name>contains|starts_with|ends_with)'' in ''std::'
  cause: '{{ name }} is from C++20. The code is compiled as an earlier standard, or with a library that lacks it.'
  fix: Set CMAKE_CXX_STANDARD to 20 in build.defines, and take a recent compiler under pins.cxx_compiler_version.
- kind: cxx-standard
  match: '\b(?<name>make_unique|enable_if_t|decay_t|conditional_t|remove_\w+_t|index_sequence|integer_sequence)''.*''%std%'''
  cause: std::{{ name }} needs C++14 and its own header. The code is compiled as an earlier standard, or lacks the #include.
  fix: Set CMAKE_CXX_STANDARD to 14 or later in build.defines, and patch out any -std=c++11 that the project sets itself.
- kind: cxx-standard
  match:
    - '''(?<name>nullptr|constexpr|noexcept|static_assert|thread_local|decltype)'' (?:was not declared|does not name a type)|unknown type name ''(?<name>constexpr)'''
    - 'in C\+\+98 mode|\bin C\+\+98\b'
  unless: '\.c:\d'
  cause: The code is C++11 or later, and is compiled as C++98.
  fix: Add -std=c++14 to CXXFLAGS in build.env, or set CMAKE_CXX_STANDARD in build.defines.
- kind: cxx-standard
  match:
    - '(?:only available with|requires at least|is a|only allowed with|requires) ''?(?:-std=|/std:)?(?i:c|gnu)\+\+(?<standard>\d\d)'
    - '(?i)C\+\+ ?(?<standard>\d\d)\b.*(?:required|must be enabled|compatible compiler)'
- kind: cxx-standard
  match: '%undeclared%|%no_member%|expected '
  with: '(?:is a|are a) C\+\+(?<standard>\d\d) extension|only available (?:with|from) ''?(?:-std=)?(?i:c)\+\+(?<standard>\d\d)'
- kind: c-standard
  match: 'only allowed in C99|used outside C99 mode'
  cause: The code is C99, and this compiler takes an earlier C by default.
  fix: Add -std=gnu99 to CFLAGS in build.env, or use conda's compiler through $CC.
- kind: wrong-language
  match: 'unknown type name ''(?<name>class|namespace|template)'''
  cause: C++ code is compiled as C, which has no '{{ name }}'.
  fix: Compile the file that includes it with $CXX, by its ending or with the extension's language set to c++.

- kind: posix-only-code
  match: '%undeclared%'
  unless: '^[^(]*:\d+:'
  also: '\bC(?:2065|3861|2061)\b.*''(?:ssize_t|pid_t|__attribute__|__builtin_\w+|__int128\w*|usleep|gettimeofday|strn?casecmp|and|or|not|uint|__asm__|__PRETTY_FUNCTION__)'''
  cause: The code uses {{ name }} from POSIX or gcc, which Microsoft's compiler lacks.
  fix: Patch in what MSVC has in its place, compile with clang-cl, or skip Windows.
- kind: missing-define
  match: '''(?<name>M_PI\w*|M_E|M_SQRT\w+|M_LN\w+)''.*(?:undeclared|undefined|not declared)|undeclared identifier ''(?<name>M_PI\w*)'
  cause: '{{ name }} is not standard C, so math.h offers it only on request.'
  fix: Add -D_USE_MATH_DEFINES on Windows, or -D_GNU_SOURCE elsewhere, to CFLAGS and CXXFLAGS in build.env.
- kind: missing-define
  match: 'expected ''\)'' before ''(?<name>PRI[diux]\w+)'''
  cause: An older glibc offers {{ name }} to C++ only on request.
  fix: Add -D__STDC_FORMAT_MACROS to CXXFLAGS in build.env.
- kind: missing-define
  match: '\bC2589\b.*''\('''
  cause: windows.h defines min and max as macros, which break std::min, std::max and numeric_limits.
  fix: Add -DNOMINMAX to CXXFLAGS in build.env.
- kind: old-sysroot
  match: '%undeclared%'
  also: '''(?:memfd_create|getrandom|getentropy|gettid|statx|copy_file_range|aligned_alloc|timespec_get|TIME_UTC|reallocarray|O_TMPFILE|MFD_\w+|MADV_\w+|SYS_\w+|__NR_\w+|HWCAP\w+|AT_HWCAP2|F_OFD_\w+|utimensat|futimens|k(?:IO|CF|CG|Sec|Audio)[A-Z]\w+|NS[A-Z][a-z]\w+|MTL[A-Z]\w+)'''
  cause: '{{ name }} is newer than the C library or the kernel headers that the build uses.'
  fix: Raise c_stdlib_version under pins, which chooses the sysroot on Linux and the SDK on macOS.
- kind: new-glibc
  match: '\b(?<name>SIGSTKSZ|MINSIGSTKSZ|sigStackSize|altStackMem|sys_siglist|sys_errlist|__malloc_hook|_STAT_VER|struct ucontext)\b|call to non-.constexpr. function .long int (?<name>sysconf)|Please port gnulib (?<name>\S+)'
  cause: The code relies on {{ name }} as an older glibc had it.
  fix: Build against conda's sysroot, with a lower c_stdlib_version under pins, or update the code or its bundled copy of Catch2, doctest or gnulib.

- kind: missing-standard-include
  match: '%no_member%'
  also: '(?:member of|namespace) ''%std%'''
  known: {name: standard}
  cause: &unincluded The code uses {{ name }} without including <{{ look_up("standard", name) }}>. Another version of the standard library brought that in by the way.
  fix: &include "Patch in '#include <{{ look_up('standard', name) }}>', or add '-include {{ look_up('standard', name) }}' to the compiler's flags in build.env."
- kind: missing-standard-include
  match:
    - '%undeclared%'
    - '(?:undefined template|incomplete type|variable) ''(?:const )?std::(?:basic_)?(?<name>\w+)|\bC2079\b.*''std::(?:basic_)?(?<name>\w+)'
  known: {name: standard}
  cause: *unincluded
  fix: *include
- kind: missing-standard-include
  match: '%undeclared%'
  with: '(?:is defined in header|include the header|did you forget to ''#include|note: include) ''?<(?<header>[\w./]+)>'
  cause: The code uses {{ name }} without including <{{ header }}>.
  fix: "Patch in '#include <{{ header }}>', or add '-include {{ header }}' to the compiler's flags in build.env."
