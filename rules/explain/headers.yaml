# Why a header is not found.

- kind: mixed-toolchain
  match: '/c\+\+/\S+: fatal error: ''?(?<header>stdlib\.h|math\.h)'
  unless: '\.sdk/|/v1/'
  cause: The C++ library cannot reach {{ header }}, because -isystem moved the C library's folder ahead of its own.
  fix: Remove '-isystem /usr/include' from the flags, or set CMAKE_NO_SYSTEM_FROM_IMPORTED to ON in build.defines.
- kind: missing-header
  match: '[ '']<?(?<header>filesystem|optional|variant|string_view|charconv|any|span|ranges|format|concepts|compare|bit|numbers|source_location|expected|print|coroutine|execution|memory_resource|version)(?:: No such|'' file not|'': No such)'
  cause: This compiler's C++ library is too old to have <{{ header }}>.
  fix: Take a later compiler under pins.cxx_compiler_version, and check that the build uses $CXX and not the system's.
- kind: missing-header
  match: '(?<header>sys/sysctl\.h|xlocale\.h|stropts\.h|sys/ustat\.h|libio\.h|termio\.h)'
  unless: '\bC1083\b'
  cause: Later releases of glibc no longer have {{ header }}.
  fix: Patch the #include out or to its successor, or lower c_stdlib_version under pins.
- kind: missing-header
  match: '(?<header>opencv/\w+\.h|opencv2/(?:contrib|nonfree|gpu)/\S+\.hpp|tbb/(?:tbb_stddef|task_scheduler_init|atomic|mutex|pipeline)\.h|proj_api\.h|libavresample/\w+\.h|boost/\S*(?:io_service|convenience)\.hpp)'
  cause: Later releases of its library no longer have {{ header }}.
  fix: Take a release of the project that supports the current library, or hold that library under pins at an earlier version.
- kind: posix-only-code
  match: '\bC1083\b.*''(?<header>unistd\.h|sys/(?:time|mman|socket|wait|resource|param|ioctl|select|file)\.h|pthread\.h|dlfcn\.h|dirent\.h|getopt\.h|strings\.h|netinet/\S+|arpa/\S+|netdb\.h|termios\.h|pwd\.h|libgen\.h|alloca\.h|x86intrin\.h)'''
  cause: The code includes {{ header }} from POSIX or gcc, which Microsoft's compiler lacks.
  fix: Patch the code to use what Windows has in its place, or skip Windows.
- kind: missing-sdk
  match: '\bC1083\b.*''(?<header>(?i:io|windows|basetsd|corecrt|crtdefs|stdio|stddef|stdlib|winsock2|sdkddkver|atlbase|atlstr|afxwin|afxres)\.h)'''
  cause: '{{ header }} is part of the Windows SDK or of Visual Studio, and that part is not installed or not activated.'
  fix: Add the Windows SDK, or ATL and MFC, in the Visual Studio Installer, and build in an environment that vcvarsall has activated.
- kind: missing-header
  match: '''(?<header>malloc\.h|endian\.h|byteswap\.h|features\.h|linux/\S+|sys/(?:epoll|prctl|sysinfo|inotify|eventfd|sendfile)\.h|bits/stdc\+\+\.h)'' file not found'
  cause: '{{ header }} belongs to Linux or to gcc, and this platform does not have it.'
  fix: Patch the code to include what this platform has in its place, or skip the platform.
- kind: missing-header
  match: '(?:error: ''?)(?<header>linux/[\w/]+\.h|asm/\w+\.h|sys/(?:random|auxv)\.h|threads\.h)'
  cause: '{{ header }} comes from the kernel''s or the C library''s headers, and those in use lack it.'
  fix: Use conda's compiler with its sysroot, and raise c_stdlib_version under pins if the header is a recent one.
- kind: missing-header
  match: 'open module file ''(?<header>\w+\.mod)'
  cause: The Fortran module file {{ header }} is not on the include path.
  fix: >-
    Put the package that holds it in requirements.host, and add its folder to FFLAGS and FCFLAGS with -I, since gfortran
    does not search the system's folders for modules. If it is the project's own, build with --jobs 1.
- kind: missing-header
  match: '(?:error: ''?|file: '')(?<header>[\w/.-]*(?:\.pb\.h|_generated\.h|\.inc|\.tab\.h|\bconfig\.h|version\.h|_export\.h)|ui_\w+\.h)(?:: No such|'' file not|'': No such)'
  unless: '\b(?:boost|openssl|bits|google|cub|thrust)/'
  cause: '{{ header }} is not on the include path, and has the name of a generated file. If the build makes it, its generator did not run or ran too late.'
  fix: >-
    Run the project's configure or generate step first. If --jobs 1 passes, the project lacks a dependency between the two
    steps. If the header is a library's, put {{ look_up("header", header) or "its package" }} in requirements.host.
- kind: tool-too-old
  match: '\bC1083\b.*''(?<header>stdbool\.h|stdint\.h|inttypes\.h|stdatomic\.h|stdalign\.h)'''
  cause: This Visual Studio is too old to have {{ header }}.
  fix: Build with a current Visual Studio, through conda's compiler package.
- kind: missing-header
  match: 'error: ''?(?<header>(?:bits|gnu)/[\w+.-]+|sys/cdefs\.h)'
  cause: '{{ header }} is part of the C or C++ library, whose headers for this target are not installed. Often a flag such as -m32 names another target.'
  fix: Use conda's compiler with its sysroot, and drop flags that choose another architecture.
