# Linking, and loading what was linked. docs/diagnose.md describes the format.

- kind: protobuf-dll-mismatch
  match:
    - '\bLNK2005\b.*(?:google::protobuf|@protobuf@google@@)'
    - '(?:\bLNK20(?:01|19)\b|lld-link: error: undefined symbol).*(?:fixed_address_empty_string|google::protobuf::\S*_default_instance_|protobuf::internal::kGlobalEmptyTable)'
    - 'lld-link: error: duplicate symbol.*google::protobuf'
  cause: >-
    Generated protobuf code was compiled for a static protobuf and linked to its DLL, so inline functions are defined
    twice and data symbols not at all.
  fix: >-
    Define PROTOBUF_USE_DLLS for every target that includes protobuf's headers: link them to protobuf::libprotobuf, or
    add /DPROTOBUF_USE_DLLS to CXXFLAGS in build.env.

- kind: msvc-runtime-mismatch
  match:
    - '(?:\bLNK2038\b|/failifmismatch).*(?:RuntimeLibrary|_ITERATOR_DEBUG_LEVEL)(?:.*?\b(?<one>M[TD]d?_\w+).*?\b(?<other>M[TD]d?_\w+))?'
    - '(?i)\b(?:libcmtd?|libcpmtd?|libucrtd?)\.lib\b.*\bLNK2005\b.*\b(?:msvc[pr]+td?|ucrtd?)\.lib'
    - '(?i)\b(?:msvcrtd?|msvcprtd?|ucrtd?)\.lib\b.*\bLNK2005\b.*\b(?:libcp?mtd?|libucrtd?)\.lib'
  details: '(?<library>[^\s\\/(]+\.(?:lib|obj))\S*\s*: error LNK2038'
  cause: >-
    {{ library or "One library" }} uses another C runtime than the rest{% if one %}: {{ one }} against
    {{ other }}{% endif %}.
  fix: >-
    Build everything with /MD: set CMAKE_MSVC_RUNTIME_LIBRARY to MultiThreadedDLL in build.defines, and turn off the
    dependency's own switch for a static runtime.
- kind: msvc-runtime-mismatch
  match: '\bLNK1218\b'
  with: '\bLNK4098\b'

- kind: stale-python-lib
  match:
    - '(?:\bLNK1104\b|\bLNK1181\b|lld-link: error: could not open).*\b(?<library>python(?<major>3)(?<minor>\d+t?)\.lib)'
    - '(?:cannot find|unable to find library|library not found for|library) \W?(?:-l)?(?<library>python(?<major>3)\.?(?<minor>\d+t?))\b(?:\W* not found|:|$)'
    - '(?<library>(?:lib)?python(?<major>3)\.?(?<minor>\d+t?)\.(?:lib|so|dylib|a))\S*(?:, needed by .*missing and no known rule|: cannot open shared object)'
    - 'No rule to make target .*(?<library>libpython(?<major>3)\.(?<minor>\d+t?)\.\w+)'
    - 'Module use of (?<library>python(?<major>3)(?<minor>\d+t?)\.dll) conflicts|module was compiled for Python (?<major>3)\.(?<minor>\d+)'
    - '(?:ImportError|symbol lookup error).*undefined symbol: _?Py[A-Z_]\w+'
  unless: 'undefined symbol: _?Py(?:Init|Array)'
  details: 'Found Python\w*:.*version "(?<current>3\.\d+)|interpreter version is incompatible: (?<current>3\.\d+)'
  cause: >-
    {% if library %}The build asks for {{ library }}, which belongs to Python {{ major }}.{{ minor }}{% else %}The
    module was compiled for {{ "Python 3." ~ minor if minor else "another Python" }}{% endif %}{% if current %}, but
    this one is {{ current }}{% endif %}. The build found the headers of one Python and the
    library of another, or a reused build tree kept objects or settings from an earlier interpreter.
  fix: >-
    Point the build at $PYTHON alone. Give each Python its own build folder, or delete the objects that include Python's headers and the Python entries
    of CMakeCache.txt. In a spec, add what is left over to bindings.recompile.

- kind: link-image-too-large
  match:
    - '\bLNK1248\b|\bLNK1140\b|image size \(\w+\) exceeds maximum allowable'
    - 'error: output file too large|output file too large: \d+|[Aa]rchive is too large|size of .* exceeds maximum allowable size'
  details: '(?<target>\S+\.(?:lib|dll|exe|pyd))\s*: .*LNK1248'
  cause: '{{ target or "The output" }} passed the limit of its format: 4 GB for a static library, 2 GB for a DLL.'
  fix: Build Release without /Z7 and /GL, set BUILD_SHARED_LIBS to ON in build.defines, or split the target.

- kind: too-many-exports
  match: '\bLNK1189\b|too many exported symbols|export ordinal too large|library limit of 65535'
  cause: The DLL would export more than the 65,535 symbols that Windows allows.
  fix: Set CMAKE_WINDOWS_EXPORT_ALL_SYMBOLS to OFF in build.defines and export only the API, or split the DLL.

- kind: missing-fpic
  match: 'recompile with -fPI[CE]|recompiler avec -fPI[CE]|mit -fPI[CE] (?:neu|erneut)'
  unless: '(?i)\bwarning: '
  details: '(?<object>[^\s/:]+\.(?:o|a))[(:].*relocation|defined in (?<object>\S+)'
  cause: '{{ object or "An object" }} was compiled without -fPIC, and so cannot be linked into a shared library.'
  fix: >-
    Set CMAKE_POSITION_INDEPENDENT_CODE to ON in build.defines, or add -fPIC to the flags in build.env, also for a
    bundled library. For a dependency, link its shared library in place of the static one.

- kind: relocation-overflow
  match:
    - 'relocation truncated to fit|relocation R_\w+ out of range|B/BL out of range'
    - '\bARM64 branch out of range|RIP relative reference out of range'
  cause: The binary is too large for its relative addresses, which reach 2 GB on x86-64. The symbols named are not at fault.
  fix: >-
    Build for fewer GPU architectures, compress device code with -Xfatbin=-compress-all, or split the library. For
    large static data, compile with -mcmodel=medium.
- kind: relocation-overflow
  match:
    - 'relocation overflows? |PC-relative offset overflow|failed to convert GOTPCREL relocation|b\(l\) ARM64 branch'
    # In any language, ld names the place and then the relocation.
    - '\+0x\w+\) ?:.* R_(?:X86_64|AARCH64|PPC64)_\w+'
  unless: '-fPI[CE]|unsupported|unresolvable|dangerous|TLS'

- kind: glibc-too-old
  match:
    - '(?:reference|symbol|référence|referencia|Verweis)\b.*@GLIBC_(?<version>[\d.]*\d)'
    - '@GLIBC_(?<version>[\d.]*\d).*(?:reference|symbol|référence|referencia|Verweis)\b'
    - '[Vv]ersion \W+GLIBC_(?<version>[\d.]*\d)\W|nothing provides __glibc >=(?<version>\d+\.\d+)'
    - '__glibc >=\s*(?<version>\d+\.\d+).*(?:missing on the system|no candidates were found)'
  unless: 'undefined reference to symbol|\*UND\*|-fPI[CE]'
  details: '(?<library>[^\s/]+\.so[\d.]*): undefined reference|required by (?<library>[^\s)]+)'
  cause: '{{ library or "A dependency" }} needs glibc {{ version }}, which is newer than the sysroot''s or the system''s.'
  fix: >-
    Raise c_stdlib_version under pins to {{ version }} or later and use a system that has it, or take an older build of
    the dependency.
- kind: glibc-too-old
  match: '(?:[Vv]ersion \W+|undefined reference.*@)(?<version>(?:GLIBCXX|CXXABI)_[\d.]*\d)'
  cause: '{{ library or "A dependency" }} needs {{ version }}, from a newer libstdc++ than the one that was found.'
  fix: Use a compiler at least as new as the dependency's, and keep the system's libstdc++ from loading before conda's.
- kind: glibc-too-old
  match: 'undefined (?:reference to|symbol:) \W?__isoc23_'
  cause: Code that was compiled with the headers of glibc 2.38 or later is linked to an older one.
  fix: Keep /usr/include and the system's libraries out of the build, so that everything uses the sysroot.

- kind: macos-linker-mismatch
  match: 'unsupported tapi file type|\.tbd\b.*(?:malformed file|unknown architecture)|could not load TAPI file'
  unless: '(?i)\bwarning: '
  cause: The macOS SDK is newer than the linker can read.
  fix: Set CONDA_BUILD_SYSROOT to an older SDK, or use a later compiler under pins, which brings a later ld64.
- kind: macos-linker-mismatch
  match: 'ld: -lto_library library filename must be|ld: unknown option: -platform_version'
  cause: The compiler and the linker are from different toolchains, most often conda's clang and Xcode's ld.
  fix: >-
    List the language in build.languages, or put its compiler in requirements.build, so that conda's ld64 comes with it.
    The project must take the compiler from $CC and $CXX.

- kind: executable-stack
  match:
    - 'cannot enable executable stack|activer une pile exécutable|Stack nicht ausführbar machen|activar la pila ejecutable'
    - 'error: .*(?:requires executable stack|generation of an executable stack)'
  details:
    - '(?<library>[^\s/]+): cannot enable executable'
    - '(?<object>[^\s/]+): missing \.note\.GNU-stack'
  cause: >-
    {{ library or "A library" }} asks for an executable stack, which glibc 2.41 and later refuse to load.{% if object %}
    It comes from {{ object }}, which has no .note.GNU-stack section.{% endif %}
  fix: Add -Wl,-z,noexecstack to LDFLAGS in build.env.

- kind: missing-gpu-driver
  match:
    - '(?<library>lib(?:cuda|nvidia-ml)\.so[\d.]*): |(?:Could not find module|[Ee]rror loading|ailed to load) \W*(?<library>nvcuda\.dll)'
    - 'Found no NVIDIA driver|CUDA driver version is insufficient|no CUDA-capable device is detected|No CUDA GPUs are available'
    - 'cudaError(?:InsufficientDriver|NoDevice)\b|CUDA_ERROR_NO_DEVICE|couldn.t communicate with the NVIDIA driver|No HIP GPUs are available'
    - 'NVIDIA driver on your system is too old|hipErrorNoDevice|no ROCm-capable device'
    - 'CUDA driver library cannot be found|NVML Shared Library Not Found'
  unless: '(?i)\bwarning\b|\b[WI] \S+:\d+\]|^\s*(?:INFO|SKIPPED)\b|Needed DSO|undefined reference'
  # Builds look for a GPU, and go on without one.
  until: '\] Building |-- Configuring done|-- Generating done|cannot find -l|undefined reference to'
  cause: '{{ library or "The GPU driver" }} is needed, and this machine has no driver that fits.'
  fix: >-
    Load the driver when it is first used in place of linking it, or run this test on a machine with a GPU. No conda
    package supplies the driver.

- kind: windows-dll-load
  match:
    - 'DLL load failed(?: while importing (?<library>\w+))?|\[WinError (?:126|127|193|1114)\]|\(os error 126\).*\.dll'
    - 'Could not find module .*or one of its dependencies|\b0x[cC]0000135\b|-1073741515\b|\b3221225781\b|STATUS_DLL_NOT_FOUND'
    - 'cannot proceed because (?<library>\S+) was not found|err:module:import_dll Library'
    - 'loading shared libraries: (?<library>\S+\.dll)'
  details: '(?:Error loading|find module) \W(?:[^"'']*[\\/])?(?<library>[^\\/"'']+)'
  cause: Windows could not load {{ library or "a DLL" }}. Usually that file exists, and a DLL that it needs does not.
  fix: >-
    List its imports with 'dumpbin /dependents', and add the package of the missing one to requirements.run. Python
    3.8 and later look for DLLs only in folders given to os.add_dll_directory.

- kind: duplicate-openmp
  match: 'OMP: Error #15\b|Initializing \S+, but found \S+ already initialized|multiple copies of the OpenMP runtime'
  details: 'Initializing (?<one>[^\s,]+), but found (?<other>\S+)'
  cause: Two OpenMP runtimes were loaded into one process{% if one %}, {{ one }} and {{ other }}{% endif %}.
  fix: >-
    Stop bundling the runtime, and depend on one OpenMP package in requirements.host. KMP_DUPLICATE_LIB_OK only hides
    the fault.

- kind: numpy-abi-mismatch
  match:
    - 'compiled using NumPy 1\.x cannot be run|_ARRAY_API not found|numpy\._?core\.(?:multiarray|umath) failed to import'
    - 'ValueError: numpy\.\w+ (?:size changed|has the wrong size)|compiled against (?:NumPy C-)?A[BP]I version 0x'
  cause: An extension was compiled against a NumPy whose binary interface differs from the installed one's.
  fix: Build with NumPy 2 in requirements.host, which also serves 1.x, or put 'numpy <2' in requirements.run.

- kind: cxx-abi-mismatch
  role: error
  match:
    - '(?:undefined symbol|Symbol not found|symbole (?:non défini|indéfini))\s*: (?<symbol>_+Z\w*(?:__cxx11|B5cxx11|RKSs|ESs)\w*)'
  unless: 'absl(?:::|\d+)lts_'
  cause: >-
    A symbol that holds a std::string is missing: {{ symbol }}. If its library is linked, the two sides were compiled
    with different string ABIs.
  fix: >-
    Compile both with one value of _GLIBCXX_USE_CXX11_ABI and take both from one channel. This side used
    {{ 1 if "cxx11" in symbol else 0 }}.
# To a linker, a string in a missing symbol proves nothing, unless it names the other side's too.
- kind: cxx-abi-mismatch
  role: error
  match: '(?:undefined reference to|undefined symbol:) \W*(?<symbol>\w.*(?:std::__cxx11|\[abi:cxx11\])[^'']*)'
  with: 'did you mean: .*std::(?:string|basic_string)\b|_GLIBCXX_USE_CXX11_ABI=0'
- kind: cxx-abi-mismatch
  role: error
  match: '(?:undefined reference to|undefined symbol:) \W*(?<symbol>\w.*std::(?:string|basic_string<char)\b[^'']*)'
  unless: '__cxx11|abi:cxx11'
  with: 'did you mean: .*cxx11|_GLIBCXX_USE_CXX11_ABI=0'

- kind: dependency-abi-break
  role: error
  match:
    - '(?:ImportError|OSError|symbol lookup error|dlopen)\b.*undefined symbol: (?<symbol>\w+)|\.so[\d.]*: undefined symbol: (?<symbol>\w+)'
    - 'Symbol not found: (?<symbol>\w+)|symbol not found in flat namespace \W*(?<symbol>\w+)'
    - 'procedure entry point (?<symbol>\S+) could not be located|\b0x[cC]0000139\b|-1073741511\b'
    - '\.so[\d.]*: undefined reference to .(?<symbol>absl::lts_[^'']+)|version .(?<symbol>\w+_[\d.]+). not found \(required by'
  details:
    - 'Expected in:\s+(?:<\S+> )?(?:\S*/)?(?<library>\S+)'
    - '(?<user>[^\s/]+\.so[\d.]*): undefined symbol|Referenced from:\s+(?:<\S+> )?(?:\S*/)?(?<user>\S+)'
  cause: >-
    {{ user or "A library" }} needs {{ symbol or "a symbol" }}, which {{ library or "the installed dependency" }} does
    not export. It was built against another build of that dependency, or was never linked to it.
  fix: >-
    Constrain the dependency in requirements.run to the build that worked, then rebuild what uses it. If a path here is
    outside the environment, keep that copy from loading, as by unsetting LD_LIBRARY_PATH.
- kind: dependency-abi-break
  role: error
  match:
    - '(?:ImportError|OSError|shared libraries): (?<library>lib\S+\.so\.[\d.]+): cannot open shared object'
    - 'Library not loaded: (?:\S*/)?(?<library>\S+)'
  cause: '{{ library }} is not installed. Its package is missing, or is another version than the one that was linked.'
  fix: >-
    Put that package in requirements.host, whose run exports then ask for the right version. If what fails to start is
    a compiler or another tool, take another build of it in requirements.build.

- kind: duplicate-symbol
  role: error
  match:
    - '(?:multiple definition of|définitions multiples de|definiciones múltiples de|múltiplas definições de|повторное определение|Mehrfachdefinition von) \W*(?<symbol>\w[^''»;]*)'
    - '\bLNK2005\b\W+(?:(?<symbol>[^"]+)"|(?<symbol>\S+))|\bLNK1169\b|duplicate symbol:? ''?(?<symbol>[^'']+?)(?:''? in:|$)|Multiple definition of .(?<symbol>\w+)'
    - '\d+ duplicate symbols? for architecture'
    # In any language, ld names the symbol and then the place of its first definition.
    - '\(\.(?:text|data|bss|rodata)\S*\+0x\w+\) ?: .*?(?:`|«|"|“) ?(?<symbol>\w[^''»"”]*).*; \S+\.o\b\S*:\(\.\w'
  details:
    - '(?<object>[^\s/\\(;:]+\.(?:o|obj))\b\)?\W{0,3}: (?:in function|dans la fonction|[^:]*(?:«|`)[^:]*:$|error LNK2005|multiple def|previous def)'
    - '(?:; |already defined in |^>>> +(?:defined at )?|^ {4})\S*?(?<object>[^\s/\\(;:]+\.(?:o|obj))\b'
    - '\bLNK2005\b.* \S*?(?<object>[^\s/\\(;:]+\.obj)\b'
  cause: >-
    {% set objects = every_object.split(", ") %}{% set twins = objects | length > 1 and objects[0].replace("_hip.", ".")
    == objects[1].replace("_hip.", ".") %}{{ symbol or "A symbol" }} is defined more than once{% if objects | length > 1
    %}, in {{ objects[0] }} and {{ objects[1] }}{% endif %}.{% if twins %} One is the hipified twin of the other, so
    the same source was linked twice.{% endif %}
  fix: >-
    {% if "_hip." in every_object %}Link only the hipified sources. With no GPU in sight, setup.py takes its CPU path
    after hipifying: set FORCE_CUDA=1 and PYTORCH_ROCM_ARCH in build.env.{% else %}List each source once, and mark
    what a header defines as inline, or move it to one source file.{% endif %}

- kind: missing-link-library
  role: error
  match: '\bLNK20(?:01|19)\b.* _?(?<symbol>WIF[A-Z]+|WEXITSTATUS|WTERMSIG|S_IS[A-Z]+|fork|waitpid|mmap|munmap|usleep|nanosleep|gettimeofday|clock_gettime|strn?casecmp|strndup|setenv|posix_memalign|dlopen|__builtin_\w+)(?: |$)'
  cause: The code uses {{ every_symbol }} from POSIX or gcc, which Microsoft's libraries lack.
  fix: Patch the code to use what Windows has in its place, or skip Windows.
- kind: missing-link-library
  role: error
  match:
    - '(?:undefined reference to|[Uu]ndefined reference to|référence indéfinie vers|Nicht definierter Verweis auf|referência não definida para|неопределенная ссылка на) \W*(?<symbol>\w[^''»"]*)'
    - 'referencia a .(?<symbol>[^'']+). sin definir|error: undefined (?:hidden )?symbol: (?<symbol>.+)'
    - '\bLNK20(?:01|19)\b(?:.*?(?:external symbol|外部符号|symbole externe non résolu|externes Symbol) (?:"(?<symbol>[^"]+)|(?<symbol>\S+)))?|\bLNK1120\b'
    # In any language, a place in the code and then a quoted symbol alone.
    - '\(\.text\S*\+0x\w+\) ?: [^:`«"]*(?:`|«|") ?(?<symbol>\w[^''»"]*)(?:''|»|")$'
    - 'Undefined symbols(?: for architecture|:)|symbol\(s\) not found for|DSO missing from command line'
  details: '^\s+"(?<symbol>[^"]+)", referenced from'
  cause: Nothing on the link line defines {{ every_symbol or "a symbol that the code uses" }}.
  fix: >-
    Link the library that does to this target, and put its package in requirements.host.{% if "cxx11" in every_symbol
    or "std::string" in every_symbol %} If it is linked, compare _GLIBCXX_USE_CXX11_ABI on both sides.{% endif %}
- kind: missing-link-library
  role: error
  match: 'ld: library (?:not found for -lSystem|.System. not found)$'
  cause: The linker finds no macOS SDK, which holds libSystem.
  fix: Point CONDA_BUILD_SYSROOT and SDKROOT at an SDK that exists, such as the one that 'xcrun --show-sdk-path' prints.
- kind: missing-link-library
  role: error
  match:
    - '(?:cannot find|unable to find library|library not found for|ne peut pas trouver|no se puede encontrar|невозможно найти|找不到) (?<library>-l[^\s:]+)'
    - '(?<library>-l\S+) (?:kann nicht gefunden|が見つかりません)|ld: library .(?<library>\S+). not found'
    - '(?:\bLNK1181\b|\bLNK1104\b|lld-link: error: could not open).*?(?<library>[\w.+-]+\.lib)\b'
    - 'library not found: (?<library>\S+)|framework not found (?<library>\S+)|: cannot find (?<library>/\S+\.(?:so[\d.]*|a|o))\b'
    - '''(?<library>\S+\.(?:so[\d.]*|a|lib|dylib))'', needed by .*missing and no known rule'
  cause: The linker cannot find {{ library }}.
  fix: >-
    Put {{ look_up("library", library) or "the package that holds it" }} in requirements.host, and check the name and
    folder that the project looks for. If the
    project builds it itself, see why that step did not run or left it elsewhere.
