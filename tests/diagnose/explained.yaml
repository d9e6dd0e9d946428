# Failures that rules/explain/ knows, by the kind that it gives them. Model-written after the tools' messages.
assembler-too-old:
  - "a.s:9: Error: no such instruction: `vpdpbusd %ymm1,%ymm2,%ymm3'"
backslash-in-path:
  - "CMake Error at CMakeLists.txt:3 (set):\n  Invalid character escape '\\U'."
bad-conda-config:
  - "conda.exceptions.CouldntParseError: key 'channels' should be a list"
bad-project-metadata:
  - "error: The 'sklearn' PyPI package is deprecated, use 'scikit-learn' rather than 'sklearn' for pip commands."
  - "error: failed to parse manifest at `/x/Cargo.toml`\n\nCaused by:\n  invalid type: map, expected a string for key `package.version`"
bazel-version:
  - "ERROR: /w/BUILD:3:1: name 'cc_proto_library' is not defined"
bsd-tools:
  - 'sed: 1: "setup.py": unterminated substitute pattern'
c-standard:
  - "a.c(3): error C2143: syntax error: missing ';' before 'type'"
  - "a.c:9:1: error: 'for' loop initial declarations are only allowed in C99 mode"
clock-skew:
  - "ninja: error: manifest 'build.ninja' still dirty after 100 tries"
code-signature:
  - "ImportError: dlopen(a.so): code signature in <1> 'a.so' not valid for use in process"
compiler-crash:
  - "ld: Assertion failed: (resultIndex < sectData.atoms.size()), function findAtom, file Relocations.cpp, line 1336.\nclang: error: linker command failed with exit code 1"
compiler-limit:
  - "a.cc:9:1: fatal error: template instantiation depth exceeds maximum of 900"
cross-wrong-arch:
  - 'a.h:3:2: error: #error "Unsupported platform"'
  - "cc1plus: error: bad value ('tigerlake') for '-march=' switch"
  - "ld: in libfoo.a(a.o), building for macOS, but linking in object file built for iOS"
cuda-device-link:
  - "ptxas fatal   : Unresolved extern function 'helper'"
cuda-resource-limit:
  - "ptxas error   : Entry function 'tile' uses too much shared data (0x10000 bytes, 0xc000 max)"
cxx-standard:
  - "a.cpp:4:9: error: no template named 'unary_function' in namespace 'std'; did you mean '__unary_function'?"
  - "a.cpp:4:9: error: ‘optional’ in namespace ‘std’ does not name a template type"
  - "configure: error: *** A compiler with support for C++11 language features is required."
damaged-download:
  - "CondaVerificationError: The package for blob appears to be corrupted."
  - "gzip: stdin: not in gzip format"
damaged-library:
  - "/usr/bin/ld: libblob.a: file not recognized: file format not recognized"
damaged-source:
  - "a.c:9:1: error: stray '\\302' in program"
dependency-abi-break:
  - "Error: package or namespace load failed for 'foo' in dyn.load(file):\n unable to load shared object '/x/foo.so':\n  libicui18n.so.58: cannot open shared object file: No such file or directory"
dependency-api:
  - "./main.go:3:1: undefined: blob.Open"
  - "a.cpp:4:9: error: 'CV_LOAD_IMAGE_COLOR' was not declared in this scope"
  - "a.cpp:4:9: error: ‘class boost::asio::ip::tcp::socket’ has no member named ‘get_io_service’"
  - "a.cpp:4:9: error: ‘io_service’ in namespace ‘boost::asio’ does not name a type"
  - "a.c:4:9: error: ‘AVStream’ {aka ‘struct AVStream’} has no member named ‘codec’"
  - "a.cpp:4:9: error: ‘int Foo::x’ is private within this context"
  - "a.cpp:4:9: error: invalid new-expression of abstract class type ‘Foo’"
  - "a.cpp:4:9: error: assignment of read-only member ‘rapidjson::GenericStringRef<CharType>::length’"
  - "/usr/include/fmt/core.h:1757:7: error: static assertion failed: Cannot format an argument. To make type T formattable provide a formatter<T> specialization"
  - 'a.cu(3): error: namespace "thrust" has no member "device"'
  - "Error: There is no specific subroutine for the generic 'mpi_send' at (1)"
dependency-cycle:
  - "ninja: error: dependency cycle: a.h -> b.h -> a.h"
dependency-version:
  - "flit_core.config.ConfigError: license field should be <class 'dict'>"
  - 'a.h:3:2: error: #error "OpenSSL version 1.1.1 or later is required"'
  - "CMake Error at CMakeLists.txt:3 (find_package):\n  Found unsuitable Qt version \"\" from NOTFOUND, this code requires Qt 4.x"
  - "meson.build:3:0: ERROR: Problem encountered: Cython >= 3.0.6 is required"
  - "meson.build:3:0: ERROR: Tried to form an absolute path to a dir in the source tree."
  - "meson.build:3:0: ERROR: Function does not take positional arguments."
  - "configure: error: Building GCC requires GMP 4.2+, MPFR 3.1.0+ and MPC 0.8.0+."
  - "AttributeError: install_layout"
  - "ERROR: Project file:///x has a 'pyproject.toml' and its build backend is missing the 'build_editable' hook."
download-refused:
  - "error: failed to get `foo` as a dependency of package `bar`\n\nCaused by:\n  failed to load source for dependency `foo`\n\nCaused by:\n  failed to authenticate when downloading repository"
duplicate-output:
  - "/usr/bin/ld: cannot open output file tools: Is a directory\ncollect2: error: ld returned 1 exit status"
  - "ninja: error: build.ninja:90: multiple rules generate demo.lib"
duplicate-target:
  - "CMake Error at CMakeLists.txt:3 (add_library):\n  add_library cannot create target \"fmt\" because another target with the same\n  name already exists."
empty-command:
  - "g++: fatal error: no input files"
empty-variable:
  - "CMake Error at CMakeLists.txt:3 (string):\n  string sub-command REPLACE requires at least four arguments."
failed-helper:
  - "CMake Error at CMakeLists.txt:3 (message):\n  execute_process(/usr/bin/python3 \"-m\" \"empy\") returned error code 1"
  - "AttributeError: 'NoneType' object has no attribute 'group'"
file-clash:
  - "ClobberError: This transaction has incompatible packages due to a shared path."
file-locked:
  - "LINK : fatal error LNK1318: Unexpected PDB error; OK (0)"
gpu-arch-too-old:
  - 'a.cu(9): error: identifier "__hadd2" is undefined'
in-source-build:
  - "CMake Error at CMakeLists.txt:3 (message):\n  In-source builds are not allowed."
incomplete-type:
  - "a.c:4:9: error: field ‘when’ has incomplete type"
invalid-recipe:
  - "conda_build.exceptions.CondaBuildUserError: Error: bad character '-' in package/version: 1.0-a"
  - "ValueError: Incompatible component merge:\n  - '*mpich*'\n  - 'mpi_mpich_*'"
  - "Error: × Found a cycle in the recipe outputs: foo"
malformed-flag:
  - "g++: fatal error: cannot specify '-o' with '-c', '-S' or '-E' with multiple files"
  - "CMake Error at CMakeLists.txt:3 (add_executable):\n  Target \"foo\" links to item \" -lm\" which has leading or trailing whitespace."
  - "nvcc fatal   : '-DDEMO' is not in 'keyword=value' format"
malformed-script:
  - "ninja: error: build.ninja:5: bad $-escape (literal $ must be written as $$)"
missing-build-module:
  - "hatchling.plugin.exceptions.UnknownPluginError: Unknown version source: nodejs"
  - "error: each element of 'ext_modules' option must be an Extension instance or 2-tuple"
  - "error: unknown file type '.pyx' (from 'a.pyx')"
  - "RuntimeError: Running cythonize failed!"
  - "foo.pyx:3:0: 'numpy.pxd' not found"
  - "foo.pyx:3:0: 'numpy/math.pxd' not found"
missing-cmake-module:
  - "CMake Error at CMakeLists.txt:3 (blob_add_module):\n  Unknown CMake command \"blob_add_module\"."
missing-compiler:
  - "CMake Error: Error required internal CMake variable not set, cmake may not be built correctly.\nMissing variable is:\nCMAKE_CUDA_COMPILE_WHOLE_COMPILATION"
  - "ValueError: Unknown MS Compiler version 1900"
missing-cpu-feature:
  - "a.h:9:1: error: inlining failed in call to 'always_inline' '__m256 _mm256_add_ps()': target specific option mismatch"
missing-define:
  - 'a.h(3): fatal error C1189: #error:  "No Target Architecture"'
  - "a.cpp(3): error C2664: 'int MessageBoxW(HWND,LPCWSTR)': cannot convert argument 2 from 'const char *' to 'LPCWSTR'"
  - "ws2def.h(3): error C2011: 'sockaddr': 'struct' type redefinition"
  - "a.cu(3): error: no operator \"+\" matches these operands\n operand types are: __half + __half"
  - "a.c:9:1: error: 'M_PI' undeclared (first use in this function)"
missing-dependency:
  - "Exception: Can not find valid pkg-config name.\nSpecify MYSQLCLIENT_CFLAGS and MYSQLCLIENT_LDFLAGS env vars manually"
  - "CMake Error at CMakeLists.txt:3 (message):\n  Unable to find the requested Boost libraries.\n\n  Unable to find the Boost header files. Please set BOOST_ROOT"
  - "CMake Error at CMakeLists.txt:3 (message):\n  Your installed Caffe2 version uses cuDNN but I cannot find the cuDNN libraries."
  - "CMake Error at CMakeLists.txt:3 (install):\n  install TARGETS given target \"foo\" which does not exist."
  - "CMake Error at CMakeLists.txt:3 (target_link_libraries):\n  Cannot specify link libraries for target \"foo\" which is not built by this project."
  - "CMake Error at CMakeLists.txt:3 (find_package):\n  Failed to find required Qt component \"Multimedia\"."
  - "CMake Error in CMakeLists.txt:\n  IMPORTED_LOCATION not set for imported target \"foo::foo\" configuration \"Release\"."
  - "meson.build:3:0: ERROR: Feature x11 cannot be enabled: x11 not found"
  - "configure: error: libcurl >= 7.28.0 library and headers are required with support for https"
  - "configure: error: Could not link against boost_system !"
  - "RuntimeError: Unable to load dependency HDF5, make sure HDF5 is installed properly"
  - "ERROR: dependency 'Rcpp' is not available for package 'foo'"
  - "Project ERROR: Unknown module(s) in QT: svg"
  - "checking for blob_open in -lblob... no\nconfigure: error: read the manual"
missing-entry-point:
  - "LINK : fatal error LNK1561: entry point must be defined"
missing-flag:
  - "a.h(3): error C2338: static_assert failed: 'Unicode support requires compiling with /utf-8'"
  - "a.cpp(3): fatal error C1010: unexpected end of file while looking for precompiled header."
  - "error: Don't know how to compile a.cu"
  - "💥 maturin failed\n  Caused by: Error ensuring manylinux_2_17 compliance\n  Caused by: Your library is not manylinux_2_17 compliant"
missing-fpic:
  - "/usr/bin/ld: final link failed: Nonrepresentable section on output\ncollect2: error: ld returned 1 exit status"
missing-git-revision:
  - "fatal: reference is not a tree: 0123abc"
missing-header:
  - "Error: Can't open included file 'fftw3.f03'"
missing-link-library:
  - "ImportError: demo.so: undefined symbol: GOMP_parallel"
  - "a.obj : error LNK2019: unresolved external symbol __imp_WSAStartup referenced in function main"
  - "LINK : fatal error LNK1104: cannot open file 'python37_d.lib'"
  - "/usr/bin/ld: a.o: undefined reference to symbol 'pthread_create@@GLIBC_2.2.5'\n//lib/x86_64-linux-gnu/libpthread.so.0: error adding symbols: DSO missing from command line"
  - "/usr/bin/ld: warning: libfoo.so.1, needed by libbar.so, not found (try using -rpath or -rpath-link)\n/usr/bin/ld: libbar.so: undefined reference to `foo'"
  - "/usr/lib/libtiff.so.5: undefined reference to `TIFFReadRGBAStrip@LIBTIFF_4.0'"
  - "ld: framework not found AGL"
  - "libtool: error: cannot find the library '/usr/lib/libz.la' or unhandled argument '/usr/lib/libz.la'"
missing-m4-macro:
  - "doc/Makefile.am:4: HAVE_DOCS does not appear in AM_CONDITIONAL\nautoreconf: automake failed with exit status: 1"
  - "configure.ac:9: error: possibly undefined macro: AC_PROG_LIBTOOL"
missing-rust-target:
  - "error[E0463]: can't find crate for `core`"
missing-sdk:
  - 'error MSB4019: The imported project "C:\Microsoft.Cpp.Default.props" was not found.'
  - "clang: error: SDK does not contain 'libarclite' at the path '/Applications/X'"
missing-source-file:
  - "nvcc fatal   : Could not open output file 'a.o.d'"
  - 'CMake Error: Cannot determine link language for target "foo".'
  - "CMake Error: Could not read presets from /src: File not found"
  - "foo.i:3: Error: Unable to find 'std_string.i'"
  - "ERROR: file or directory not found: tests"
  - "cp: cannot create regular file '/x/bin/': Not a directory"
missing-standard-include:
  - "a.cpp:4:9: error: 'sleep_for' is not a member of 'std::this_thread'"
  - "a.cpp:4:9: error: 'setprecision' is not a member of 'std'"
missing-tool:
  - "meson.build:3:0: ERROR: Git program not found, cannot download foo.wrap via git."
  - "error: Failed to spawn: `pytest`\n  Caused by: No such file or directory (os error 2)"
  - "💥 maturin failed\n  Caused by: Cargo metadata failed. Do you have cargo in your PATH?\n  Caused by: No such file or directory (os error 2)"
  - "error: Error calling dlltool 'dlltool.exe': program not found"
  - "conda: error: argument COMMAND: invalid choice: 'build'"
  - "tar (child): xz: Cannot exec: No such file or directory"
missing-variable:
  - "CMake Error at CMakeLists.txt:3 (message):\n  CMAKE_BUILD_TYPE must be set"
  - "Makefile:3: *** CUDA_PATH is not set.  Stop."
mixed-link-signature:
  - "CMake Error at CMakeLists.txt:3 (target_link_libraries):\n  The keyword signature for target_link_libraries has already been used with\n  the target \"demo\"."
mixed-toolchain:
  - "a.obj : error LNK2019: unresolved external symbol __imp___iob_func referenced in function main"
  - "LINK : fatal error LNK1123: failure during conversion to COFF: file invalid or corrupt"
name-clash:
  - "a.cpp:1:2: error: expected unqualified-id before numeric constant\n/usr/include/X11/X.h:115:30: note: in expansion of macro 'None'"
  - "a.cc:9:1: error: reference to 'byte' is ambiguous"
new-glibc:
  - "catch.hpp:9:1: error: size of array 'altStackMem' is not an integral constant-expression"
no-wheel:
  - "ERROR: blob-1.0-cp39-cp39-win32.whl is not a supported wheel on this platform."
not-configured:
  - "make: *** No targets specified and no makefile found.  Stop."
old-sysroot:
  - "a.c:1:2: error: use of undeclared identifier 'kIOMainPortDefault'"
  - "a.c:9:1: error: 'O_TMPFILE' undeclared (first use in this function)"
openssl-api:
  - "a.c:4:9: error: dereferencing pointer to incomplete type ‘RSA {aka struct rsa_st}’"
package-contents:
  - "Error: × No match for lib glob: libdemo.so"
path-with-space:
  - "LINK : fatal error LNK1181: cannot open input file 'Files.obj'"
permission-denied:
  - "configure: error: you should not run configure as root (set FORCE_UNSAFE_CONFIGURE=1 in environment to bypass this check)"
  - "error: can't create or remove files in install directory"
  - "conda.exceptions.EnvironmentNotWritableError: The current user does not have write permissions to the target environment."
posix-only-code:
  - "a.cpp(1): fatal error C1083: Cannot open include file: 'unistd.h': No such file or directory"
  - "a.c(3): error C2057: expected constant expression\na.c(3): error C2466: cannot allocate an array of constant size 0"
  - "a.c(3): error C2065: 'ssize_t': undeclared identifier"
  - "a.c(3): error C2036: 'void *': unknown size"
prefix-too-long:
  - "PaddingError: Placeholder of length '80' too short in package blob"
process-limit:
  - "OSError: [Errno 24] Too many open files"
python-api:
  - "TypeError: canonicalize_version() got an unexpected keyword argument 'strip_trailing_zero'"
  - "ImportError: cannot import name 'soft_unicode' from 'markupsafe'"
  - "E   ImportError: cannot import name 'x' from 'foo' (/a/foo.py)"
recorded-build-path:
  - "CMake Error in CMakeLists.txt:\n  Target \"foo\" INTERFACE_INCLUDE_DIRECTORIES property contains path:\n\n    \"/src/x\"\n\n  which is prefixed in the source directory."
rust-crate-mismatch:
  - "error[E0432]: unresolved import `blob::Reader`"
rust-link:
  - "a.rs:1: undefined reference to `_ZN4demo4read17h0123456789abcdefE.llvm.42'"
rust-nightly:
  - "error[E0554]: `#![feature]` may not be used on the stable release channel"
rust-too-new:
  - "error[E0635]: unknown feature `stdsimd`"
shadowed-header:
  - "./version:1:1: error: expected unqualified-id"
shadowed-module:
  - "E   _pytest.pathlib.ImportPathMismatchError: ('tests.conftest', '/a', '/b')"
  - "ImportError: attempted relative import with no known parent package"
stale-autotools:
  - "configure.ac:9: error: AM_INIT_AUTOMAKE expanded multiple times"
  - "aclocal: error: couldn't open directory 'm4': No such file or directory"
stale-build-tree:
  - "CMake Error at cmake_install.cmake:52 (file):\n  file RPATH_CHANGE could not write new RPATH:"
  - "error: [Errno 17] File exists: 'build/bdist.linux-x86_64/wheel/x.dist-info'"
  - "fatal: destination path 'x' already exists and is not an empty directory."
  - "mkdir: cannot create directory 'build': File exists"
stale-generated-code:
  - "f951: Fatal Error: Reading module 'mpi' at line 1 column 2: Unexpected EOF"
  - 'moc_a.cpp:9:2: error: #error "This file was generated using the moc from 5.9.7. It"'
stale-lock-file:
  - "error: the lock file /w/Cargo.lock needs to be updated but --locked was passed to prevent this"
static-tls:
  - "ImportError: libgomp.so.1: cannot allocate memory in static TLS block"
stray-file:
  - "'lib/stray' not in info/files\nException: info/files"
stricter-compiler:
  - "a.cpp:1:2: error: integer value -1 is outside the valid range of values [0, 3] for this enumeration type [-Wenum-constexpr-conversion]"
text-encoding:
  - "UnicodeDecodeError: 'charmap' codec can't decode byte 0x9d in position 4"
tool-too-old:
  - "a.c:1:2: error: label at end of compound statement"
  - "gcc: error: unrecognized command line option '-std=c++17'"
  - "nvcc fatal   : Value 'c++17' is not defined for option 'std'"
  - "CMake Error at CMakeLists.txt:3 (message):\n  GCC version must be at least 7.3!"
  - "CMake Error: Could not find CMAKE_ROOT !!!"
  - "meson.build:3:0: ERROR: Problem encountered: NumPy requires GCC >= 8.4"
  - "parse.y:3.9-15: syntax error, unexpected identifier\nmake: *** [parse.c] Error 1"
  - "go: go.mod requires go >= 1.24 (running go 1.21.3)"
type-mismatch:
  - "a.cpp:1:2: error: call to 'abs' is ambiguous"
unexported-target:
  - 'CMake Error: install(EXPORT "demo" ...) includes target "demo" which requires target "fmt" that is not in any export set.'
unknown-option:
  - "error: the package `foo` does not have the feature `bar`"
  - 'meson.build:1:0: ERROR: Unknown options: "python"'
unknown-target:
  - "ninja: error: unknown target 'python_bindings'"
unsatisfiable-solve:
  - "error: the crate `foo` links to the native library `sqlite3`, but it conflicts with a previous package"
unsupported-compiler:
  - "CMake Error at CMakeLists.txt:3 (message):\n  Unsupported compiler: Intel"
unsupported-file-system:
  - "error: failed to build archive: Operation not supported"
unsupported-flag:
  - "cl : Command line error D8021 : invalid numeric argument '/Wno-cpp'"
  - "cl : Command line error D8016 : '/O2' and '/RTC1' command-line options are incompatible"
  - "cc1plus: error: '-Werror=foo': no option '-Wfoo'"
  - "clang: error: invalid argument '-std=c++11' not allowed with 'C'"
  - "nvcc fatal   : Unknown option '-fPIC'"
unsupported-host-compiler:
  - "nvcc fatal   : 32 bit compilation is only supported for Microsoft Visual Studio 2013 and earlier"
unsupported-platform:
  - 'Makefile:3: *** "Unsupported OS".  Stop.'
unsupported-python:
  - "error: The requested interpreter resolved to Python 3.9.1, which is incompatible with the project's Python requirement: `>=3.11`"
warning-as-error:
  - "LINK : error LNK1218: warning treated as error"
  - "a.c(3): error C4996: 'strcpy': This function or variable may be unsafe. Consider using strcpy_s instead."
windows-line-ends:
  - "build.sh: line 2: $'\\r': command not found"
wrong-environment:
  - "Fatal Python error: init_fs_encoding: failed to get the Python codec of the filesystem encoding"
wrong-language:
  - "a.h:9:1: error: unknown type name 'namespace'"
wrong-link-program:
  - "link: extra operand 'a.obj'\nerror: linking with `link.exe` failed: exit code: 1"
wrong-make:
  - "Makefile:12: *** missing separator.  Stop."
wrong-shell:
  - "build.sh: 4: Bad substitution"
