# How capture.py makes each tool fail. A case is named KIND.TOOL; the kind "none" succeeds.
shared: |
  echo 'int main() { return 0; }' | tee main.c >main.cpp
  echo '__global__ void kernel() {}' >kernel.cu
  mkdir -p recipe channel/noarch channel/linux-64
  echo '{"packages": {}}' | tee channel/noarch/repodata.json >channel/linux-64/repodata.json
  # A program for -B that the system kills at once.
  doomed() { mkdir -p doomed; printf '#!/bin/sh\nkill -%s $$\n' "$2" >"doomed/$1"; chmod +x "doomed/$1"; }
  twins() { echo 'int version() { return 1; }' | tee ops.cpp >ops_hip.cpp; }
  python_loads() { python -c "import ctypes; ctypes.CDLL('$PWD/$1')"; }
  for_windows() { clang --target=x86_64-pc-windows-msvc -c "$@"; }
  rattler() {
    printf 'package: {name: demo, version: "1"}\n%s\n' "$1" >recipe/recipe.yaml
    rattler-build build --recipe recipe --output-dir out --channel "${2:-$PWD/channel}" --log-style "${style:-plain}"
  }
  conda_build() {
    printf 'package: {name: demo, version: "1"}\n%s\n' "$1" >recipe/meta.yaml
    CONDA_PKGS_DIRS=$PWD/pkgs CONDA_REMOTE_MAX_RETRIES=1 conda-build recipe --croot "$PWD/out" --override-channels \
      --channel "${2:-file://$PWD/channel}" --no-anaconda-upload
  }
  bad_patch() {
    mkdir source; printf 'one\ntwo\n' >source/notes.txt
    printf -- '--- a/notes.txt\n+++ b/notes.txt\n@@ -1,2 +1,2 @@\n-uno\n+one\n dos\n' >recipe/spanish.patch
  }
  # pip and uv run a project's setup.py as a conda build does.
  setup_py() { printf '%s\n' "$@" >setup.py; }
  pip_builds() { python -m pip wheel . --no-build-isolation --no-deps --no-index --no-cache-dir "$@"; }
  uv_builds() { uv build --wheel --no-build-isolation --offline --no-cache --python "$(command -v python)"; }
  extension() {
    setup_py 'from setuptools import Extension, setup' 'import numpy' "${@:2}" \
      'setup(name="demo", version="1", packages=[], ext_modules=[Extension("demo", ["demo.c"], [numpy.get_include()])])'
    printf '%b\n' "$1" >demo.c
  }
  cmake_reads() { printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' "$@" >CMakeLists.txt; cmake -B tree -G Ninja; }
  meson_reads() {
    printf '[build-system]\nrequires = []\nbuild-backend = "mesonpy"\n' >pyproject.toml
    printf '%s\n' "$@" >meson.build; pip_builds
  }
  cargo_builds() {
    mkdir src; printf '[package]\nname = "demo"\nversion = "1.0.0"\nedition = "2021"\n' >Cargo.toml
    echo "$1" >src/main.rs; cargo build --offline
  }
  new_gcc() { "$MEGABUILD_TOOLCHAIN/bin/gcc" -c "$@"; }

cases:
  disk-full.gcc: ln -s /dev/full main.o; gcc -c main.c
  disk-full.python: python -c "open('/dev/full', 'wb', 0).write(b'x')"
  disk-full.cp-german: LANGUAGE=de cp main.c /dev/full
  oom-kill.gcc: doomed cc1plus KILL; g++ -Bdoomed -c main.cpp
  oom-kill.make: |
    printf 'all:\n\t@kill -KILL $$$$\n' >Makefile; make
  linker-oom.gcc: doomed ld KILL; gcc -Bdoomed main.c
  linker-oom.clang: doomed ld KILL; clang --ld-path=$PWD/doomed/ld main.c
  compiler-heap.gcc: |
    printf '#include <regex>\nstd::regex digits("[0-9]+");\n' >big.cpp; ulimit -v 120000; g++ -c big.cpp
  compiler-crash.gcc: doomed cc1plus SEGV; g++ -Bdoomed -c main.cpp
  compiler-crash.clang: |
    echo '#pragma clang __debug crash' >crash.c; clang -fno-crash-diagnostics -c crash.c
  path-too-long.gcc: gcc -c main.c -o "$(printf 'long%.0s' {1..70}).o"
  command-line-too-long.ninja: |
    printf 'rule link\n  command = true %s\n  description = Linking\nbuild all: link\n' "$(printf 'object.o %.0s' {1..20000})" >build.ninja
    ninja
  file-locked.cp: cp /bin/sleep tool; ./tool 1 & sleep 0.3; cp /bin/true tool
  duplicate-symbol.ld: twins; g++ -c ops.cpp ops_hip.cpp; g++ -shared ops.o ops_hip.o
  duplicate-symbol.ld-french: twins; g++ -c ops.cpp ops_hip.cpp; LANGUAGE=fr g++ -shared ops.o ops_hip.o
  duplicate-symbol.ld-ukrainian: twins; g++ -c ops.cpp ops_hip.cpp; LANGUAGE=uk g++ -shared ops.o ops_hip.o
  duplicate-symbol.gold: twins; g++ -c ops.cpp ops_hip.cpp; g++ -fuse-ld=gold -shared ops.o ops_hip.o
  duplicate-symbol.lld: twins; clang -c ops.cpp ops_hip.cpp; clang -fuse-ld=lld -shared ops.o ops_hip.o
  duplicate-symbol.lld-link: twins; for_windows ops.cpp ops_hip.cpp; lld-link /dll /noentry ops.o ops_hip.o
  missing-link-library.ld: echo 'int deflate(); int main() { return deflate(); }' >main.c; gcc -c main.c; gcc main.o
  missing-link-library.ld-spanish: LANGUAGE=es gcc main.c -lquantum
  missing-link-library.ld-ukrainian: |
    echo 'int deflate(); int main() { return deflate(); }' >main.c; gcc -c main.c; LANGUAGE=uk gcc main.o
  missing-link-library.lld: clang -fuse-ld=lld main.c -lquantum
  missing-link-library.lld-link: |
    echo 'int deflate(); int pack() { return deflate(); }' >pack.c; for_windows pack.c; lld-link /dll /noentry pack.o
  relocation-overflow.ld: |
    echo 'char a[1L << 31], b[1L << 31]; int main() { return a[1] + b[1]; }' >big.c; gcc -c big.c; gcc big.o
  relocation-overflow.ld-french: |
    echo 'char a[1L << 31], b[1L << 31]; int main() { return a[1] + b[1]; }' >big.c; gcc -c big.c; LANGUAGE=fr gcc big.o
  relocation-overflow.lld: |
    echo 'char a[1L << 31], b[1L << 31]; int main() { return a[1] + b[1]; }' >big.c; gcc -c big.c; gcc -fuse-ld=lld big.o
  too-many-exports.lld-link: |
    seq 70000 | sed 's/.*/__declspec(dllexport) int v& = 1;/' >many.c; for_windows many.c; lld-link /dll /noentry many.o
  msvc-runtime-mismatch.lld-link: |
    echo '#pragma detect_mismatch("RuntimeLibrary", "MT_StaticRelease")' >static.c
    echo '#pragma detect_mismatch("RuntimeLibrary", "MD_DynamicRelease")' >dynamic.c
    for_windows static.c dynamic.c; lld-link /dll /noentry static.o dynamic.o
  dllimport-definition.clang: echo '__declspec(dllimport) int area() { return 1; }' >area.cpp; for_windows area.cpp
  stale-python-lib.lld-link: |
    echo '#pragma comment(lib, "python310.lib")' >module.c; for_windows module.c; lld-link /dll /noentry module.o
  stale-python-lib.ninja: |
    printf 'rule link\n  command = true\nbuild module.so: link /host/lib/libpython3.10.so\n' >build.ninja; ninja
  macos-availability.clang: |
    echo 'void visit() __attribute__((availability(macos, strict, introduced=10.15))); void go() { visit(); }' >go.cpp
    clang --target=x86_64-apple-macos10.13 -c go.cpp
  cross-wrong-arch.ld: clang --target=aarch64-linux-gnu -c main.c; gcc main.o
  cross-wrong-arch.clang: echo '#include <immintrin.h>' >simd.c; clang --target=aarch64-linux-gnu -ferror-limit=3 -c simd.c
  cross-exec-format.bash: |
    clang --target=powerpc64le-linux-gnu -nostdlib -static -fuse-ld=lld -Wl,-e,main main.c -o generator; ./generator
  cross-exec-format.cmake: |
    printf 'cmake_minimum_required(VERSION 3.20)\nproject(demo C)\ntry_run(RAN BUILT SOURCES ${CMAKE_SOURCE_DIR}/main.c)\n' >CMakeLists.txt
    cmake -B tree -G Ninja -DCMAKE_SYSTEM_NAME=Linux
  cmake-policy-minimum.cmake: echo 'cmake_minimum_required(VERSION 2.8)' >CMakeLists.txt; cmake -B tree
  glibc-too-old.loader: |
    echo 'int fresh() { return 0; }' >c.c; echo 'int fresh(); int main() { return fresh(); }' >main.c
    release() { echo "GLIBC_$1 { global: fresh; };" >map; gcc -shared c.c -Wl,--version-script=map -o libfresh.so; }
    release 2.99; gcc main.c -L. -lfresh -o tool; release 2.17; LD_LIBRARY_PATH=. ./tool
  dependency-abi-break.python: |
    echo 'int removed(); int use() { return removed(); }' >use.c; gcc -shared -fPIC use.c -o libuse.so; python_loads libuse.so
  missing-link-library.ld-string: |
    printf '#include <string>\nvoid greet(const std::string&) {}\n' >core.cpp
    printf '#include <string>\nvoid greet(const std::string&); int main() { greet(""); }\n' >main.cpp
    g++ -c -D_GLIBCXX_USE_CXX11_ABI=0 core.cpp; g++ -c main.cpp; g++ main.o core.o
  cxx-abi-mismatch.python: |
    printf '#include <string>\nvoid greet(const std::string&); void use() { greet(""); }\n' >use.cpp
    g++ -shared -fPIC -D_GLIBCXX_USE_CXX11_ABI=0 use.cpp -o libuse.so; python_loads libuse.so
  missing-gpu-driver.python: |
    gcc -shared main.c -o libcuda.so.1; gcc -shared main.c -Wl,--no-as-needed -L. -l:libcuda.so.1 -o libgpu.so
    rm libcuda.so.1; python_loads libgpu.so
  missing-cuda-header.gcc: echo '#include <cublas_v2.h>' >blas.c; gcc -c blas.c
  missing-cuda-header.clang: echo '#include <thrust/sort.h>' >sort.cpp; clang -c sort.cpp
  unsupported-gpu-arch.nvcc: nvcc -arch=sm_35 -c kernel.cu
  unsupported-gpu-arch.clang-hip: clang -x hip --offload-arch=gfx9999 -nogpulib -nogpuinc -c kernel.cu
  unsupported-host-compiler.nvcc: nvcc -Wno-deprecated-gpu-targets -ccbin "$MEGABUILD_TOOLCHAIN/bin/g++" -c kernel.cu
  pip-check-failure.pip: |
    mkdir -p site/demo-1.0.dist-info; printf 'Metadata-Version: 2.1\nName: demo\nVersion: 1.0\nRequires-Dist: absent\n' >site/demo-1.0.dist-info/METADATA
    PYTHONPATH=site python -m pip check
  missing-test-dependency.pytest: echo 'import sampledata' >test_a.py; python -m pytest
  missing-test-dependency.pytest-plugin: python -m pytest --reruns 2
  test-failure.pytest: |
    printf 'def test_sum():\n    assert 1 + 1 == 3\n' >test_a.py; python -m pytest
  test-failure.unittest: |
    printf 'import unittest\nclass Sums(unittest.TestCase):\n    def test_sum(self):\n        self.assertEqual(2, 3)\n' >test_a.py
    python -m unittest
  test-failure.ctest: echo 'add_test(sums false)' >CTestTestfile.cmake; ctest
  test-failure.rattler-build: |
    rattler 'tests: [{script: test -f absent.txt}]'
  test-failure.conda-build: |
    conda_build 'test: {commands: [test -f absent.txt]}'
  patch-fails.patch: bad_patch; patch -d source -p1 <recipe/spanish.patch
  patch-fails.git: bad_patch; git -C source apply ../recipe/spanish.patch
  patch-fails.rattler-build: |
    bad_patch; rattler 'source: {path: ../source, patches: [spanish.patch]}'
  patch-fails.conda-build: |
    bad_patch; conda_build 'source: {path: ../source, patches: [spanish.patch]}'
  checksum-mismatch.rattler-build: |
    rattler "source: {url: 'file://$PWD/main.c', sha256: $(printf 'a%.0s' {1..64})}"
  checksum-mismatch.conda-build: |
    conda_build "source: {url: 'file://$PWD/main.c', sha256: $(printf 'a%.0s' {1..64})}"
  checksum-mismatch.cmake: |
    echo "file(DOWNLOAD file://$PWD/main.c copy.c EXPECTED_HASH MD5=$(printf 'a%.0s' {1..32}))" >get.cmake; cmake -P get.cmake
  unsatisfiable-solve.rattler-build: |
    rattler 'requirements: {host: [absent]}'
  unsatisfiable-solve.conda-build: |
    conda_build 'requirements: {host: [absent]}'
  unsatisfiable-solve.micromamba: micromamba create -y -r "$PWD/root" -p "$PWD/env" --override-channels -c "file://$PWD/channel" absent
  zip-keys-mismatch.rattler-build: |
    echo '{a: [1, 2], b: [1], zip_keys: [[a, b]]}' >recipe/variants.yaml; rattler 'build: {script: "echo ${{ a }} ${{ b }}"}'
  zip-keys-mismatch.conda-build: |
    echo '{a: [1, 2], b: [1], zip_keys: [[a, b]]}' >recipe/conda_build_config.yaml; conda_build 'build: {script: "echo {{ a }} {{ b }}"}'
  overlinking.rattler-build: |
    gcc -shared main.c -o libextra.so; gcc main.c -Wl,--no-as-needed -L. -lextra -o recipe/tool
    rattler 'build: {script: install -D $RECIPE_DIR/tool $PREFIX/bin/tool, dynamic_linking: {overlinking_behavior: error}}'
  network-error.curl: curl -sSf "$SERVER/503/source.tar.gz"
  network-error.git: git clone "$SERVER/502/source.git"
  network-error.python: python -c "import urllib.request; urllib.request.urlopen('$SERVER/504/data')"
  network-error.rattler-build: |
    rattler 'requirements: {host: [absent]}' "$SERVER/503"
  network-error.rattler-build-source: |
    rattler "source: {url: '$SERVER/502/source.tar.gz', sha256: $(printf 'a%.0s' {1..64})}"
  network-error.conda-build: |
    conda_build 'requirements: {host: [absent]}' "$SERVER/503"
  download-refused.rattler-build: |
    rattler "source: {url: '$SERVER/404/source.tar.gz', sha256: $(printf 'a%.0s' {1..64})}"
  sccache-server-error.sccache: SCCACHE_SERVER_UDS=$PWD/absent/server.sock SCCACHE_DIR=$PWD/cache sccache gcc -c main.c
  missing-fpic.ld: echo 'int count; int *where() { return &count; }' >a.c; gcc -fno-PIC -c a.c; gcc -shared a.o
  compile-error.ninja: |
    echo 'int main() { int unused; return undeclared; }' >error.c
    printf 'rule cc\n  command = gcc -Wall -c $in\nbuild error.o: cc error.c\n' >build.ninja; ninja
  compiler-heap.rattler-build-fancy: |
    printf '#include <regex>\nstd::regex digits("[0-9]+");\n' >recipe/big.cpp
    style=fancy rattler 'build: {script: "ulimit -v 120000; /usr/bin/g++ -c $RECIPE_DIR/big.cpp"}'
  unknown.rattler-build: |
    rattler 'build: {script: exit 3}'
  cxx-abi-mismatch.lld: |
    printf '#include <string>\nstd::string name() { return ""; }\n' >core.cpp
    printf '#include <string>\nstd::string name(); int main() { name(); }\n' >main.cpp
    set -x; g++ -c -D_GLIBCXX_USE_CXX11_ABI=0 core.cpp; g++ -c main.cpp; g++ -fuse-ld=lld main.o core.o
  empty-submodule.cmake: mkdir -p third_party/fold; cmake_reads 'project(demo NONE)' 'add_subdirectory(third_party/fold)'
  empty-submodule.pip: setup_py 'raise SystemExit("vendor/fold is empty. Did you forget to fetch the submodules?")'; pip_builds
  missing-build-module.pip-backend: |
    printf '[build-system]\nrequires = []\nbuild-backend = "absent.api"\n' >pyproject.toml; pip_builds
  missing-build-module.pip: setup_py 'import absent'; pip_builds
  missing-build-module.uv: setup_py 'import absent'; uv_builds
  missing-build-module.build: |
    printf '[build-system]\nrequires = []\nbuild-backend = "absent.api"\n' >pyproject.toml; python -m build -wn
  missing-module.python: python -c 'import absent.part'
  removed-python-module.pip: setup_py 'import imp'; pip_builds
  missing-scm-version.pip: setup_py 'from setuptools import setup' 'setup(name="demo", use_scm_version=True)'; pip_builds
  unsupported-python.pip: |
    setup_py 'from setuptools import setup' 'setup(name="demo", version="1", packages=[], python_requires="<3")'; pip_builds
  bad-project-metadata.pip: |
    setup_py 'from setuptools import setup' 'setup(name="demo", packages=[], install_requires=["a >= b c"])'; pip_builds
  missing-variable.pip: setup_py 'import os' 'os.environ["DEMO_ROOT"]'; pip_builds
  missing-variable.uv: setup_py 'import os' 'os.environ["DEMO_ROOT"]'; uv_builds
  python-exception.pip-caught: |
    setup_py 'try: import absent' 'except ImportError: raise ValueError("the table is stale")'; pip_builds -v
  python-exception.pip-chained: |
    setup_py 'try: {}["width"]' 'except KeyError as error: raise RuntimeError("cannot go on") from error'; pip_builds
  unknown.pip: setup_py 'raise SystemExit("Only the tables of 1999 will do.")'; pip_builds
  missing-compiler.pip: extension ''; CC=aarch64-absent-gcc pip_builds
  missing-compiler.cmake: CXX=absent++ cmake_reads 'project(demo CXX)'
  missing-compiler.meson: CC=absent meson_reads "project('demo', 'c')"
  missing-cuda-toolkit.cmake: |
    cmake_reads 'set(CMAKE_CUDA_COMPILER /absent/nvcc)' 'set(CMAKE_CUDA_ARCHITECTURES 80)' 'project(demo CUDA)'
  missing-tool.pip: setup_py 'import subprocess' 'subprocess.run(["absent-generator"])'; pip_builds
  missing-dependency.cmake: cmake_reads 'project(demo NONE)' 'find_package(Absent REQUIRED)'
  missing-dependency.cmake-pkg-config: |
    cmake_reads 'project(demo C)' 'find_package(PkgConfig)' 'pkg_check_modules(A REQUIRED absent)'
  missing-dependency.meson: meson_reads "project('demo', 'c')" "dependency('absent')"
  missing-source-file.pip: setup_py 'open("requirements.txt")'; pip_builds
  python-not-found.cmake: |
    cmake_reads 'project(demo C)' 'set(Python_EXECUTABLE /absent)' 'find_package(Python REQUIRED COMPONENTS Interpreter)'
  tool-too-old.cmake: cmake_reads 'cmake_minimum_required(VERSION 99.1)'
  configure-error.cmake: cmake_reads 'project(demo NONE)' 'message(FATAL_ERROR "Choose a colour")'
  old-config-sub.configure: |
    printf 'AC_INIT([demo], [1])\nAC_CANONICAL_HOST\n' >configure.ac; autoreconf -i; ./configure --host=future128-linux-gnu
  missing-standard-include.gcc: |
    printf '#include <string>\nstruct Tile { std::uint64_t size; };\n' >tile.cpp; new_gcc tile.cpp
  c23-default.gcc: echo 'typedef int bool;' >old.c; new_gcc old.c
  c23-default.gcc-parameters: echo 'int area(); int main() { return area(1); }' >old.c; new_gcc old.c
  strict-c.gcc: echo 'int main() { return area(1); }' >old.c; new_gcc old.c
  cxx-standard.gcc: |
    printf '#include <optional>\nstd::optional<int> size;\n' >size.cpp; new_gcc -std=c++14 size.cpp
  warning-as-error.gcc: echo 'int main() { int unused; }' >a.c; gcc -Wall -Werror -c a.c
  warning-as-error.clang: echo 'int main() { int unused; }' >a.c; clang -Wall -Werror -c a.c
  unsupported-flag.gcc: gcc -fabsent -c main.c
  missing-header.uv: extension '#include <absent/api.h>'; uv_builds
  numpy-c-api.pip: |
    extension '#include <numpy/arrayobject.h>\nint size(PyArray_Descr* type) { return type->elsize; }'; pip_builds
  python-c-api.pip: |
    extension '#include <Python.h>\nvoid* kind(PyThreadState* state) { return state->exc_type; }'; pip_builds
  cython-3.cython: |
    printf 'cdef void hook(int a):\n    pass\ncdef void (*kept)(int) noexcept\nkept = hook\n' >a.pyx; cythonize a.pyx
  compile-error.cython: echo 'cdef Absent value' >a.pyx; cythonize a.pyx
  compile-error.pip-after-probe: |
    extension 'int broken = ;' 'import os; os.system("echo \\#include \\<absent.h\\> >probe.c; gcc -c probe.c")'; pip_builds
  compile-error.cargo: |
    cargo_builds 'fn main() { let size: u8 = "one"; }'
  unknown.cargo: |
    echo 'fn main() { panic!("the table is stale"); }' >build.rs; cargo_builds 'fn main() {}'
  link-error.lld: echo 'no script' >map; clang -fuse-ld=lld -shared main.c -Wl,--version-script=map
  missing-license-file.rattler-build: |
    rattler 'about: {license_file: COPYING}'
  test-failure.pytest-cut: |
    printf 'def test_sum():\n    assert 1 + 1 == 3\n' >test_a.py; python -m pytest | sed '/short test summary/,$d'; false
  invalid-recipe.rattler-build-key: |
    rattler 'requirements: {running: [zlib]}'
  invalid-recipe.rattler-build-variable: |
    rattler 'requirements: {run: ["${{ absent }}"]}'
  invalid-recipe.rattler-build-pin: |
    rattler $'requirements:\n  run:\n    - ${{ pin_subpackage("absent") }}'
  stale-build-tree.cmake: |
    mkdir one; (cd one; cmake_reads 'project(demo NONE)'); cp -r one two; cmake -S two -B two/tree
  generator-mismatch.cmake: |
    touch CMakeLists.txt; cmake -B tree -G Ninja -A x64
  missing-dependency.cmake-refused: |
    printf 'set(Blob_FOUND FALSE)\nset(Blob_NOT_FOUND_MESSAGE "Blob has no part for sound")\n' >BlobConfig.cmake
    cmake_reads 'project(demo NONE)' 'find_package(Blob REQUIRED PATHS .)'
  missing-dependency.cmake-target: |
    cmake_reads 'project(demo C)' 'add_executable(a main.c)' 'target_link_libraries(a Blob::blob)'
  none.pip: |
    extension '' 'import os; os.system("echo \\#include \\<absent.h\\> >probe.c; gcc -c probe.c")'; pip_builds -v
  none.cmake: |
    echo 'int main() { int no_space_left_on_device; const char* text = "error: No space left on device"; }' >error.c
    printf 'cmake_minimum_required(VERSION 3.20)\nproject(demo C)\nfind_package(CUDAToolkit 99 QUIET)\ninclude(CheckIncludeFile)\n' >CMakeLists.txt
    printf 'check_include_file(cuda_absent.h HAVE_IT)\nadd_executable(fatal_error error.c)\n' >>CMakeLists.txt
    cmake -B tree -G Ninja -DCMAKE_C_FLAGS="-Wall -Werror=format"; cmake --build tree --verbose
  none.rattler-build: |
    rattler $'build: {script: touch $PREFIX/error.cpp}\ntests: [{script: test -f $PREFIX/error.cpp}]'
  none.rattler-build-overlinked: |
    gcc -shared main.c -o libextra.so; gcc main.c -Wl,--no-as-needed -L. -lextra -o recipe/tool
    rattler 'build: {script: install -D $RECIPE_DIR/tool $PREFIX/bin/tool}'
  none.rattler-build-overlinked-fancy: |
    gcc -shared main.c -o libextra.so; gcc main.c -Wl,--no-as-needed -L. -lextra -o recipe/tool
    style=fancy rattler 'build: {script: install -D $RECIPE_DIR/tool $PREFIX/bin/tool}'
  none.conda-build: |
    conda_build $'build: {script: touch $PREFIX/error.cpp}\ntest: {commands: [test -f $PREFIX/error.cpp]}'
