# nvcc, ptxas and nvlink.

- kind: unsupported-host-compiler
  match:
    - '''_Float(?:16|32|64|128)x?'' is undefined|''__builtin_(?:ia32_\w+|dynamic_object_size|is_constant_evaluated)'' is undefined|parameter packs not expanded with|''__(?:Float32x4_t|Int8x8_t|SV\w+_t)'' is undefined'
    - 'exception specification is incompatible with that of previous function ''(?:cospi|sinpi|rsqrt)|attribute ''__malloc__'' does not take arguments|''cudafe\+\+'' died with status 0xC0000005'
    - '(?:/c\+\+/[\d.]+/|/lib/gcc/\S+/include/|MSVC[/\\]\S+[/\\]include[/\\])\S+\(\d+\): error: '
  cause: This nvcc cannot read the headers of the host's compiler or C library, which are newer than it.
  fix: Take a later CUDA in matrix.cuda, or an earlier compiler under pins.cxx_compiler_version and conda's sysroot. 'megabuild lint' checks the pair.
- kind: gpu-arch-too-old
  match:
    - 'identifier ''(?<name>__h(?:add|mul|sub|fma|div|neg|max|min)2?\w*|__half\w*|__ushort_as\w+|__dp4a|__ldg|__shfl\w*|__nanosleep|__bfloat\w+|__float2bfloat\w+)'' is undefined|overloaded function ''(?<name>atomicAdd|atomicCAS)'' matches'
    - '(?:Feature|Instruction|Modifier) ''(?<name>[^'']+)'' (?:requires \.target|not supported on \.target)|only supported for sm_\d+|requires compute capability'
  cause: '{{ name or "The code" }} needs a later GPU architecture or CUDA than the oldest that this build compiles for.'
  fix: Take the old architectures out of TORCH_CUDA_ARCH_LIST in build.env, or CMAKE_CUDA_ARCHITECTURES in build.defines.
- kind: dependency-api
  match: '(?<name>texture) is not a template|identifier ''(?<name>cudaBindTexture\w*|cudaUnbindTexture|tex[123]D\w*)'' is undefined'
  cause: The code uses texture references, which CUDA 12 removed.
  fix: Build with CUDA 11 in matrix.cuda, or port the code to texture objects.
- kind: cuda-version-mismatch
  match: 'Unsupported \.version [\d.]+; current version|nvlink.*newer than toolkit|PTX was compiled with an unsupported toolchain'
  cause: The parts of two CUDA toolkits are mixed, so a newer one's output reaches an older tool.
  fix: Take one cuda-version in requirements.build and requirements.host, and keep CUDA_HOME and PATH from naming the system's toolkit.
- kind: malformed-flag
  match:
    - 'nvcc fatal ?: (?:''(?<flag>[^'']*)''(?: is not in|: expected a number)|(?:Argument|A value) expected|redefinition of (?:argument|keyword) ''(?<flag>[^'']+)|Option ''(?<flag>[^'']+)'' |Unknown arch|Don''t know what to do with ''(?<flag>[^'']*))'
    - 'A single input file is required for a non-link phase'
  cause: >-
    nvcc's command line is malformed{% if flag %} at {{ flag }}{% endif %}. An option such as -O or -gencode lacks its
    value and takes the next word, is given twice, or is meant for the host's compiler.
  fix: Give each option its value, as in -O3, and set the list of GPU architectures. Pass the host compiler's flags through -Xcompiler.
- kind: missing-compiler
  match: 'Failed to preprocess host compiler properties|Could not set up the environment for Microsoft Visual Studio|Microsoft Visual Studio configuration file ''\S+'' could not be found'
  cause: nvcc cannot run the host's C++ compiler.
  fix: Put the C++ compiler in requirements.build, and name it to nvcc with -ccbin $CXX or CUDAHOSTCXX. On Windows, activate Visual Studio once.
- kind: missing-cuda-toolkit
  match: 'Path to libdevice library not specified|cannot find (?:libdevice|CUDA installation)|\b(?:cicc|ptxas|fatbinary): (?:command )?not found'
  cause: The compiler does not find the rest of the CUDA toolkit, such as libdevice or cicc.
  fix: Put the whole cuda-nvcc package in requirements.build, and run nvcc where it is installed, not through a copy or a link.
- kind: cuda-device-link
  match: '(?:Unresolved extern function|nvlink.*Undefined reference to) ''(?<symbol>[^'']+)'
  cause: Device code calls {{ symbol }}, which is defined in another file or nowhere.
  fix: Compile with -rdc=true, or set CMAKE_CUDA_SEPARABLE_COMPILATION to ON in build.defines, and link the file that defines it.
- kind: cuda-resource-limit
  match: 'uses too much (?<what>shared|local|parameter|constant) (?:data|space)|File uses too much global (?<what>constant)'
  cause: A kernel needs more {{ what }} memory than one of the GPU architectures has.
  fix: Take the oldest architectures out of the list, or lower the project's block or tile size.
- kind: missing-flag
  match: '(?:calling a constexpr __host__ function|flag ''--expt-relaxed-constexpr|calling a __host__ function\(''std::)|requires (?<flag>--(?:expt-)?extended-lambda)'
  cause: The device code needs an nvcc option that is not given.
  fix: Add {{ flag or "--expt-relaxed-constexpr" }} to CUDAFLAGS or NVCC_APPEND_FLAGS in build.env.
- kind: missing-dependency
  match: 'Could NOT find CUDA(?:Toolkit)? \(missing: (?<parts>[^)]+)\) \(found'
  cause: The build found nvcc, but not the CUDA runtime's {{ parts }}.
  fix: Put cuda-cudart-dev in requirements.host. For the old FindCUDA, set CUDA_TOOLKIT_ROOT_DIR to the folder below $PREFIX/targets.
- kind: missing-gpu-arch-list
  match: 'Torch not compiled with CUDA enabled'
  cause: The build asks PyTorch for a GPU, and this PyTorch or machine has none.
  fix: Put a CUDA build of pytorch in requirements.host, and set TORCH_CUDA_ARCH_LIST and FORCE_CUDA=1 in build.env.
- kind: missing-define
  match: '(?:no|more than one) operator ''[^'']+'' matches|no suitable (?:conversion|constructor)|more than one conversion function'
  with: '__half|__nv_bfloat16|c10::Half'
  cause: The code relies on operators or conversions of CUDA's half types, which are switched off, doubled or missing for an old architecture.
  fix: For a PyTorch extension, pass -U__CUDA_NO_HALF_OPERATORS__ and -U__CUDA_NO_HALF_CONVERSIONS__ to nvcc, or define them if two match. Drop architectures below 5.3.
- kind: unsupported-host-compiler
  match: '32 bit compilation is only supported'
  cause: nvcc is asked for 32-bit code, which it no longer makes.
  fix: Build for x64, from the x64 tools of Visual Studio.
- kind: missing-source-file
  match: 'nvcc fatal ?: Could not open (?:output|input) file ''?(?<file>[^\s'']+)'
  cause: nvcc cannot open {{ file }}. Its folder does not exist, or the path is too long or not ASCII.
  fix: Build in a short folder with a plain name, with --build-root, and set TMP to one too.
- kind: cuda-version-mismatch
  match: 'Parsing error near|Unknown modifier ''|Not a name of any known instruction|Feature ''[^'']+'' requires PTX ISA'
  with: '^ptxas '
  cause: The code holds PTX that this toolkit's ptxas does not know. It is written for a later CUDA.
  fix: Take the CUDA that the project asks for in matrix.cuda, and keep an older ptxas off PATH.
