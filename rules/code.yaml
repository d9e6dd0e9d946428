# Source code that a compiler refuses. docs/diagnose.md describes the format.
# `\W{1,3}` stands for a quotation mark of any kind.

- kind: numpy-c-api
  role: error
  match:
    - '(?:has no member named|no member named|is not a member of|has no field) \W{1,3}(?<name>subarray|elsize|alignment|fields|names|c_metadata|metadata|f)\b.*PyArray_?Descr'
    - 'PyArray_?Descr.*(?:has no member named|has no field) \W{1,3}(?<name>\w+)'
    - '(?:rror: |rror C\d+: ).*\b(?<name>PyDataType_[A-Z_]+|PyArray_[A-Z][A-Z_]+|PyArray_(?:GetCastFunc|FromDims\w*|MoveInto)|NPY_[A-Z_]+)\b.*(?:declared|undefined)'
    - '(?:undeclared identifier|undeclared function|declaration of function) \W{1,3}(?<name>PyDataType_\w+|PyArray_\w+|NPY_\w+)'
    - 'error: .*(?:tagPyArrayObject|PyArrayObject \*.*PyObject \*|PyObject ?\*.*PyArrayObject ?\*)'
    - '(?:rror: |C1083).*\b(?<name>numpy/(?:noprefix|npy_interrupt|old_defines|oldnumeric)\.h)'
    - '\.pyx:\d+:\d+: \W{1,3}(?<name>int_t|long_t|uint_t|ulong_t)\W{1,3} is not a type identifier'
  cause: >-
    The code uses {{ name or "a part" }} of NumPy's C API in a way that this NumPy does not offer. NumPy 2 changed that
    API.
  fix: >-
    If Cython made the file, delete it and make it again with a current Cython. Otherwise port it: use accessors such
    as PyDataType_ELSIZE and the NPY_ARRAY_ names. Until then, hold numpy below 2 under pins.

- kind: python-c-api
  role: error
  match:
    - '(?:rror: |C1083).*\b(?<name>longintrepr\.h|code\.h|eval\.h|pystrhex\.h|graminit\.h)\W{1,3} ?(?:No such|file not found|: No such)'
    - '\b(?<name>PyThreadState|PyFrameObject|PyLongObject|PyCodeObject|PyTypeObject|PyGenObject|PyDictObject|PyASCIIObject|_PyErr_StackItem|_PyCFrame|struct _(?:ts|frame|longobject|typeobject))\b.* has no (?:member named|field)'
    - '(?:no member named|is not a member of|use of undefined type|incomplete (?:typedef|type|definition of type)).*\W(?<name>PyThreadState|PyFrameObject|PyCodeObject|_PyErr_StackItem|_PyCFrame|_ts|_frame|_longobject|_typeobject|_err_stackitem)\b'
    - '(?:undeclared identifier|undeclared function|declaration of function|arguments to function|unknown type name|C2065:|C3861:|C2198:) \W{0,3}(?:\w+ \*?)?(?<name>_?Py[A-Z_]\w+)'
    - '\b(?<name>_?Py[A-Z_]\w+)\W{1,3} (?:was not declared|undeclared \(first|undeclared here)'
  unless: '\bwarning\b|\bnote: '
  cause: The code uses {{ name }} in a way that this Python's C API does not offer. It was written, or generated, for another Python.
  fix: >-
    If Cython, SWIG or a bundled pybind11 made the code, make it again with a current release. Otherwise patch it, or
    take this Python out of matrix.python.
- kind: python-c-api
  role: error
  match: 'error: (?:lvalue required as|expression is not assignable|too few arguments to function call)'
  with: '\b(?<name>Py_TYPE|Py_SIZE|Py_REFCNT|_PyLong_AsByteArray)\('

- kind: torch-api
  role: error
  match:
    - '(?:fatal error|C1083).*\b(?<name>THC?/TH\w*\.(?:h|cuh))'
    - 'rror(?: C\d+|): .*\W(?<name>AT_CHECK|THCudaCheck|THCState\w*|THCCeilDiv|THCudaMalloc|DeprecatedTypeProperties)\b'
  cause: The code uses {{ name }} in a way that this PyTorch no longer offers.
  fix: >-
    Patch it to ATen: TORCH_CHECK, C10_CUDA_CHECK, and scalar_type() in place of type(). Or hold pytorch under pins at
    a release that the project supports.

- kind: missing-standard-include
  role: error
  match:
    - '\W(?:std::)?(?<name>u?int(?:_fast|_least)?(?:8|16|32|64|ptr|max)_t|U?INT(?:8|16|32|64)_(?:MAX|MIN|C))\W{1,3} (?:in namespace \W{1,3}std\W{1,3} )?(?:does not name a type|has not been declared|was not declared|is not a member of)'
    - '(?:unknown type name|no type named|undeclared identifier) \W{1,3}(?<name>u?int(?:_fast|_least)?(?:8|16|32|64|ptr|max)_t)\b'
  cause: >-
    The code uses {{ name or "a standard name" }} without including <{{ header or "cstdint" }}>. The headers of older
    compilers brought that in by the way; those of GCC 13 and 15 do not.
  fix: >-
    Patch in '#include <{{ header or "cstdint" }}>', or add '-include {{ header or "cstdint" }}' to CXXFLAGS in
    build.env.
- kind: missing-standard-include
  role: error
  match:
    - 'error: \W{1,3}(?<name>[\w:]+)\W.*(?:does not name a (?:template )?type|has not been declared|was not declared|is not a member of \W{1,3}std)'
    - 'error: (?:found \W{1,3}:\W{1,3} in nested-name|elaborated-type-specifier for a scoped|variable or field .* declared void)'
  with: 'is defined in header \W{1,3}<(?<header>[\w.]+)>'
- kind: missing-standard-include
  role: error
  match:
    - 'error(?: C2039)?: \W{1,3}(?<name>array|atomic|deque|list|map|mutex|set|thread|tuple|unordered_map|unordered_set|vector|function|numeric_limits|unique_ptr|shared_ptr|runtime_error)\W{1,3}:? (?:is not a member of|in namespace) \W{1,3}std\W'
    - 'error: no (?:template|type|member) named \W(?<name>array|atomic|deque|list|map|mutex|set|thread|tuple|unordered_map|unordered_set|vector|function|numeric_limits|unique_ptr|shared_ptr|runtime_error)\W in namespace \Wstd\W'
  cause: The code uses std::{{ name }} without its header. Another standard library brought that in by the way.
  fix: >-
    Patch in '#include <{{ {"function": "functional", "numeric_limits": "limits", "unique_ptr": "memory",
    "shared_ptr": "memory", "runtime_error": "stdexcept"}.get(name, name) }}>'.

- kind: c23-default
  role: error
  match:
    - 'error: \W{1,3}(?<word>bool)\W{1,3} cannot be defined via|cannot use keyword \W{1,3}(?<word>\w+)\W{1,3} as enumeration'
    - 'error: expected .* before \W{1,3}(?<word>bool|true|false|nullptr|constexpr|typeof_unqual)\W{1,3}$'
    - 'too many arguments to function .*; expected 0, have'
  unless: '\.(?:cc|cpp|cxx|hpp|cu|cuh):\d'
  cause: >-
    GCC 15 compiles C as C23, where {% if word %}{{ word }} is a keyword{% else %}'f()' declares a function with no
    parameters{% endif %}. The code was written for an earlier C.
  fix: Add -std=gnu17 to CFLAGS in build.env, or patch the code.
- kind: c23-default
  role: error
  match: 'error: (?:two or more data types in declaration|expected identifier before|useless type name in empty)'
  with: '\| .*(?:typedef .*\b(?<word>bool);|enum .*\b(?<word>false)\b)|is a keyword with \W{1,3}-std=c23'
- kind: c23-default
  role: error
  match: '\.[ch]:\d+:\d+: error: (?:conflicting types for|.* from incompatible pointer type)'
  with: '(?:previous declaration of .* with type|note: expected|have|assignment to|initialization of) \W{1,3}\w[\w *]*(?:\(\*\))?\(void\)\W'

- kind: strict-c
  role: error
  match:
    - 'error: .*\[-W(?<check>implicit-function-declaration|incompatible-(?:function-)?pointer-types|int-conversion|implicit-int|return-mismatch)\]'
    - 'error: .*\[-Werror,-W(?<check>implicit-function-declaration)\]'
  cause: GCC 14 and Clang 16 refuse C that earlier compilers only warned of, here {{ check }}.
  fix: Patch in the missing header or the right type. To build it as it is, add -Wno-error={{ check }} to CFLAGS in build.env.

- kind: warning-as-error
  role: error
  match:
    - 'rror: .*\[-Werror(?:=|,-W)(?<warning>[\w+#-]+)'
    - 'rror: .*\[-Werror\]|\berror C2220\b'
  cause: A warning{% if warning %}, -W{{ warning }},{% endif %} counts as an error in this build. A newer compiler has more warnings.
  fix: >-
    Turn off the project's option for -Werror or /WX in build.defines, or add -Wno-error{{ "=" ~ warning if warning }}
    to CFLAGS and CXXFLAGS in build.env.
- kind: warning-as-error
  role: exit
  match: '(?:all|some) warnings being treated as errors'

- kind: cxx-standard
  role: error
  match:
    - '(?i)\berror\b.*(?:requires? (?:at least |a compiler with )?C\+\+ ?(?<standard>\d\d)|C\+\+(?<standard>\d\d) or (?:later|newer|higher|above|greater)|need C\+\+(?<standard>\d\d)|C\+\+ versions less than C\+\+(?<standard>\d\d))'
    - 'error.*(?:library support for the ISO C\+\+ 20(?<standard>\d\d)|only available with \W{0,3}-std=c\+\+(?<standard>\d\d)|requires at least \W/std:c\+\+(?<standard>\d\d))'
    - 'error: no (?:member|template|type) named \W(?:optional|variant|string_view|filesystem|\w+_v|\w+_t|span)\W in namespace \Wstd'
  cause: The code needs {{ "C++" ~ standard if standard else "a later C++ standard" }}, and is compiled as an earlier one.
  fix: Set CMAKE_CXX_STANDARD to {{ standard or 17 }} in build.defines, and patch out any -std flag that the project sets itself.
- kind: cxx-standard
  role: error
  match: 'error: \W{1,3}[\w:]+\W.*(?:does not name a (?:template )?type|has not been declared|is not a member of \W{1,3}std)'
  with: 'is only available from C\+\+(?<standard>\d\d) onwards'
- kind: cxx-standard
  role: error
  match: 'error: ISO C\+\+(?:17|1z) does not allow'
  cause: The code uses what C++17 removed, and this compiler takes C++17 by default.
  fix: Add -std=c++14 to CXXFLAGS in build.env, or patch the code.

- kind: fortran-argument-mismatch
  role: error
  match: 'Error: (?:Type|Rank) mismatch (?:between actual argument|in argument)'
  cause: gfortran 10 and later refuse calls whose arguments disagree, which old Fortran relies on.
  fix: Add -fallow-argument-mismatch to FFLAGS and FCFLAGS in build.env.

- kind: cython-3
  role: error
  match:
    - ':\d+:\d+: Cannot assign type .*(?<change>noexcept)'
    - ':\d+:\d+: undeclared name not builtin: (?<name>long|unicode|basestring|xrange|unichr|raw_input)\b'
    - '\.(?:pyx|pxd|pxi):\d+:\d+: (?:Exception clause not allowed|Cannot assign type .double. to .(?:int|long|Py_ssize_t)|.*cpython/(?:int|string|cobject)\b.* not found|Variables cannot be declared with .cpdef)'
    - '^AttributeError: .*\bcython_sources\b'
  cause: >-
    The code was written for an earlier Cython.{% if change %} In Cython 3 a cdef function may raise unless it says
    noexcept.{% elif name %} Cython 3.1 no longer knows Python 2's {{ name }}.{% endif %}
  fix: >-
    Patch the code{{ ": add noexcept to that function" if change }}, or put 'cython <{{ "3.1" if name else "3" }}' in
    requirements.host.

- kind: empty-submodule
  role: error
  match:
    - '(?:fatal error|\bC1083\b).*[\s''"](?<folder>(?:\.\./)*(?:third[_-]?party|3rd[_-]?party|extern(?:al)?s?|vendor|submodules|deps)/[\w.-]+)/\S+(?:: No such|. file not found)'
  cause: >-
    {{ folder or "A folder of the source" }} lacks its files. It is most likely a git submodule, which a host's archive
    of a tag leaves empty.
  fix: >-
    Take the source from 'git', or from a release file that holds the submodules, or list the submodule as a further
    source with its target_directory. Better still, switch the project to the library's package.

- kind: missing-header
  role: error
  match:
    - '(?:fatal error|erreur fatale|catastrophic error) ?: \W{0,3}(?<header>[\w./+-]*[\w+])\W{0,3}(?:: No such file|: Aucun fichier| file not found)'
    - '\bC1083\b.*(?:include file|Include\)|包括文件)[^''"]*?\W{1,4}(?<header>(?:[A-Z]:)?[\w/\\][\w./\\+-]*)'
    - 'cannot open source file "(?<header>[^"]+)|: error: (?<header>\S+\.h(?:pp)?): No such file'
    - '(?:Cannot|Can.t) open module file \W{1,3}(?<header>\w+\.mod)'
  unless: '\.(?:c|cc|cpp|cxx|cu|f|f90|o|d|rsp)\W{0,3}: No such file'
  cause: The header {{ header }} is not on the include path.
  fix: >-
    {% if header == "Python.h" %}Put python in requirements.host. In a spec, compile this file with the bindings, as
    the core has no Python.{% elif header.startswith("numpy/") %}Put numpy in requirements.host, and pass
    numpy.get_include() to the compiler.{% elif header == "omp.h" %}Put llvm-openmp in requirements.host, or libgomp
    for gcc.{% elif look_up("header", header) %}Put {{ look_up("header", header) }} in requirements.host. If it is
    there, add its folder below $PREFIX/include to the include path.{% elif header in ["unistd.h", "sys/time.h", "pthread.h", "dlfcn.h", "sys/mman.h"] %}Windows has no such
    header: patch the code, or leave that platform out.{% elif "." not in header and header == header | lower %}It is
    C++'s own: compile this file as C++, with $CXX, and check that the compiler is whole.{% elif header in ["stdio.h",
    "stdlib.h", "stdint.h", "stddef.h", "stdarg.h", "wchar.h",
    "limits.h", "math.h", "string.h", "assert.h", "io.h", "windows.h"] %}It is the system's: check that the compiler is
    activated and that its sysroot or SDK is installed.{% else %}Put the package that holds it in requirements.host. If
    it is the project's own, check for an empty submodule or a generator that has not run.{% endif %}

- kind: unsupported-flag
  role: error
  match:
    - '(?:rror: |rror D80\d\d ?: )(?:unrecognized command[- ]line option|unsupported option|unknown argument:?|invalid numeric argument|unknown warning option|invalid value|the clang compiler does not support) \W{0,3}?(?<flag>[-/]?[\w+=,.-]+)'
    - 'nvcc fatal +: (?:Unknown option|Value) \W(?<flag>[\w+=.-]+)'
    - '\b(?:ld|lld|gold|bfd|mold): (?:error: )?(?:unknown options?|unrecognized option|unknown argument):? \W?(?<flag>-[\w=,.-]+)'
  unless: '\W-m(?:avx|sse|ssse|fma|f16c|fpu=|64\b|bmi|popcnt|arch=)'
  cause: This compiler or linker does not know {{ flag }}. The flag is for another one, or for another version.
  fix: >-
    {% if "openmp" in flag %}Apple's Clang has no OpenMP: compile with conda's, and put llvm-openmp in
    requirements.host.{% else %}Check that the build uses $CC and $CXX. Remove the flag with build.drop_flags if it is
    conda's, and with a patch if it is the project's.{% endif %}

# Any other error of a compiler.
- kind: compile-error
  role: error
  fallback: true
  match:
    - '(?<place>[^\s:(]*\w(?::\d+(?::\d+)?|\(\d+(?:,\d+)?\))) ?: \**(?:fatal |catastrophic )?[Ee]rror(?: fatal|): ?(?<message>.*)'
    - '(?<place>[^\s:(]*[.\\/]\w+(?::\d+(?::\d+)?|\(\d+(?:,\d+)?\))) ?: (?:fatal |catastrophic )?[Ee]rror #[\w-]+: ?(?<message>.*)'
    - '(?<place>[^\s:(]*[.\\/]\w+:\d+(?::\d+)?): (?:(?:erreur|(?:schwerwiegender |)Fehler|errore|ошибка|(?:致命|)错误|エラー)(?: fatale?)?\W{0,2}(?::|：)|erro:|erro fatal:)'
    - '(?:error|erreur|Fehler|errore|irrécupérable|ошибка|错误|エラー) (?:C|RC|STL)\d{4}\b:? ?(?<message>.*)'
    - '^error\[E\d+\]: (?<message>.*)|^(?:Fatal )?Error: (?<message>.*\S at \(1\).*)'
    - '\berror: (?<message>.*(?:static assertion failed|was not declared|has no member named|is not a member of|does not name a type|no matching function).*)'
    - '^(?<place>\S+\.go:\d+(?::\d+)?): (?<message>(?:undefined: |cannot use |syntax error: |not enough arguments|too many arguments|.* undefined \(type).*)'
    - '^ptxas .*; (?:error|fatal) +: (?<message>.*)|^ptxas (?:fatal|error) *: (?<message>.*)|^<command.line>: (?:fatal )?error: (?<message>.*)'
  unless: '^configure(?:\.ac|\.in|):\d|Makefile\.am:|Ptx assembly aborted'
  cause: >-
    The compiler refuses the code{% if place %} at {{ place }}{% endif %}{% if message %}: {{ message.rstrip(".") }}{% endif %}.
  fix: >-
    Mend this first error, since later ones often follow from it: 'megabuild shell' lets you try an edit and save it as
    a patch. If the code has not changed, hold the compiler or the dependency that has under pins.
- kind: compile-error
  role: error
  fallback: true
  match: '^error: (?<message>.*)'
  with: ' --> (?<place>\S+\.rs:\d+:\d+)$'
  unless: 'could not compile|aborting due to|failed to run custom|subprocess-exited|failed with'
- kind: compile-error
  role: error
  fallback: true
  match: '^(?<place>\S+\.(?:pyx|pxd|pxi):\d+:\d+): (?<message>.*)'
  cause: 'Cython refuses the code at {{ place }}: {{ message.rstrip(".") }}.'
  fix: Patch that line, or put the Cython release that the project was written for in requirements.host.

- kind: link-error
  role: error
  fallback: true
  match:
    - '(?:error|erreur|Fehler|errore|irrécupérable|ошибка|错误|エラー) LNK\d{4}\b:? ?(?<message>.*)'
    - '^(?:\S*[/-]|)(?:ld|lld|ld\.lld|ld64\.lld|lld-link|mold|ld\.gold|ld\.bfd|ld\.exe): (?:fatal )?error: (?<message>.*)|^nvlink (?:fatal|error) *: (?<message>.*)'
  cause: 'The linker gives up{% if message %}: {{ message.rstrip(".") }}{% endif %}.'
  fix: Check that the files on the link line exist, and that one toolchain made them all for this platform.
- kind: link-error
  role: vague
  within: last-output
  match: '^(?:\S*[/-]|)ld(?:\.\w+)?: (?<message>.*[^:])$'
  unless: 'warning|final link failed'
