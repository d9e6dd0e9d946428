# PyTorch for conda-forge. docs/pytorch.md says which parts of this spec have run.
schema_version: 1
name: pytorch
version: 2.13.0
context:
  # On Windows, CUPTI's own run export allows other versions than a build can load.
  cupti: ${{ "12.8.90" if cuda == "12.8" else "13.0.85" }}
source:
  # Only the archives named pytorch-v… hold the submodules.
  url: https://github.com/pytorch/pytorch/releases/download/v${{ version }}/pytorch-v${{ version }}.tar.gz
  sha256: 66614a19060f69cfd63cd0295f65a1241bd15df2fa65c60ae51066c11c2ce812
  # Those of conda-forge's feedstock, in which this spec is to be placed. Linux without CUDA needs none.
  patches:
    - if: cuda != "none"
      then:
        - recipe/patches/0003-Allow-overriding-CUDA-related-paths.patch
        - recipe/patches/0009-avoid-deprecated-find_package-CUDA-in-caffe2-CMake-m.patch
        - recipe/patches/0015-for-win-CUDA-remove-USE_CUDA-guard-for-skip-in-compi.patch
        - recipe/patches_submodules/tensorpipe/0001-switch-away-from-find_package-CUDA.patch
    - if: osx
      then:
        - recipe/patches/0019-Add-missing-includes-in-c10d-control_plane-Handlers..patch
        - recipe/patches/0021-Set-CPU-flags-via-add_definitions.patch
    - if: win
      then:
        - recipe/patches/0006-use-our-own-PREFIX-for-include-paths-etc.patch
        - recipe/patches/0014-Use-Intel-LLVM-openmp.patch
        - recipe/patches/0016-Declare-_tryToInferTypeImpl-with-TORCH_PYTHON_API.patch
        - recipe/patches/0017-Escape-backslashes-quotes-in-macros.h-build-strings-.patch
        - recipe/patches/0023-Disable-bundling-win32-runtime-libraries.patch
about:
  summary: Tensors and neural networks, on CPUs and GPUs
  homepage: https://pytorch.org/
  repository: https://github.com/pytorch/pytorch
  documentation: https://pytorch.org/docs/
  license: BSD-3-Clause
  license_file: [LICENSE, NOTICE]

matrix:
  platform: [linux-64, linux-aarch64, osx-64, osx-arm64, win-64]
  python: ["3.10", "3.11", "3.12", "3.13", "3.14"]
  cuda: [none, "12.8", "12.9", "13.0"]
  arm: [sbsa, tegra]
  blas: [generic, mkl]
  exclude:
    - {platform: [linux-64, linux-aarch64], cuda: "12.8"}
    - {platform: win-64, cuda: "12.9"}
    - {platform: win-64, blas: generic}
metapackages: true

pinning: conda-forge
pins:
  c_stdlib_version: {if: osx, then: "12.0"}
  MACOSX_SDK_VERSION: {if: osx, then: "14.5"}
  pybind11_abi: "11"
presets: [protobuf]

resources: {disk: 80GB, compile_memory: 4GB, link_memory: 16GB}

requirements:
  build:
    - if: unix
      then: [make, pkg-config]
  host:
    - eigen
    - libabseil
    - libuv
    - llvm-openmp
    - numpy
    - packaging
    - pybind11
    - pybind11-abi
    - pyyaml
    - requests
    - setuptools <82
    - six
    - sleef
    - typing_extensions
    - zlib
    - if: unix
      then: onednn
    - if: cuda != "none"
      then:
        - cuda-cupti-dev
        - cuda-nvml-dev
        - cuda-nvrtc-dev
        - cuda-nvtx-dev
        - cuda-profiler-api
        - cusparselt
        - libcublas-dev
        - libcudnn-dev
        - libcudss-dev <0.8   # 0.8 changed the functions that 2.13 calls
        - libcufft-dev
        - libcurand-dev
        - libcusolver-dev
        - libcusparse-dev
        - libmagma-devel
        - nvtx-c
    - if: cuda != "none" and linux
      then: [cuda-driver-dev, libcufile-dev, nccl]
    - if: cuda == "12.9" and arm == "sbsa"
      then: nccl <2.29
    - if: cuda != "none" and win
      then: cuda-cupti ==${{ cupti }}
  run:
    - if: cuda != "none" and win
      then: cuda-cupti ==${{ cupti }}
  ignore_run_exports:
    by_name: [libmagma_sparse]

build:
  system: wheel
  number: 2
  prefix_detection: {ignore_binary_files: true}
  dynamic_linking:
    missing_dso_allowlist: ["*/libcuda.so.*", "*/nvcuda.dll"]
  drop_flags:
    # PyTorch chooses its own standard, and programs rely on its inline functions being exported.
    - -std=c++*
    - -fvisibility-inlines-hidden
    # libtorch and MKL link to libraries from which they take no symbol themselves.
    - -Wl,--as-needed
    - -Wl,-dead_strip_dylibs
    # Lazy binding lets a CUDA build load on a machine with no driver.
    - -Wl,-z,now
  before:
    # With this file, setup.py insists on submodules that the archive does not need.
    - python -c "import pathlib; pathlib.Path('.gitmodules').unlink(missing_ok=True)"
  env:
    - PYTORCH_BUILD_VERSION: ${{ version }}
      PYTORCH_BUILD_NUMBER: "0"   # any other would add ".post" to the version
      BUILD_TEST: "0"
      INSTALL_TEST: "0"
      BUILD_CUSTOM_PROTOBUF: "OFF"
      USE_SYSTEM_EIGEN_INSTALL: "1"
      USE_SYSTEM_PYBIND11: "1"
      USE_SYSTEM_SLEEF: "1"
      USE_ITT: "0"
      USE_NUMA: "0"
      USE_MKLDNN: ${{ 0 if platform == "osx-arm64" else 1 }}
      USE_CUFILE: ${{ 1 if cuda != "none" and linux else 0 }}
      BLAS: ${{ "MKL" if blas == "mkl" else "OpenBLAS" }}
    - if: blas == "generic"
      then: {PYTORCH_BLAS_USE_CBLAS_DOT: "ON"}
    - if: unix
      then: {USE_DISTRIBUTED: "1", CXXFLAGS: $CXXFLAGS -w}
    - if: linux
      then:
        LDFLAGS: $LDFLAGS -Wl,-z,noexecstack
    - if: win
      then: {USE_LITE_PROTO: "ON", USE_NCCL: "0", libuv_ROOT: $LIBRARY_PREFIX}
    - if: cuda != "none"
      then:
        IN_PYTORCH_BUILD: "1"
        CUDA_VERSION: ${{ cuda }}
        USE_STATIC_CUDNN: "0"
        USE_SYSTEM_NVTX: "1"
        MAGMA_HOME: ${{ "$LIBRARY_PREFIX" if win else "$PREFIX" }}
        TORCH_NVCC_FLAGS: -Xfatbin -compress-all${{ " -compress-mode=size" if cuda == "13.0" else "" }}
    - if: cuda != "none" and linux
      then: {USE_SYSTEM_NCCL: "1", USE_STATIC_NCCL: "0", NCCL_ROOT_DIR: $PREFIX}
    - if: cuda != "none" and aarch64
      then: {USE_PRIORITIZED_TEXT_FOR_LD: "1"}
  defines:
    - if: blas == "generic"
      then:
        # PyTorch takes these for OpenBLAS, and any BLAS can later be installed in their place.
        OpenBLAS_LIB: $PREFIX/lib/liblapack$SHLIB_EXT;$PREFIX/lib/libcblas$SHLIB_EXT;$PREFIX/lib/libblas$SHLIB_EXT
        # BLAS libraries differ in how they return a complex number, but not through CBLAS.
        BLAS_USE_CBLAS_DOT: "ON"
    - if: cuda != "none"
      then:
        # nvcc is in the build environment, and the libraries are in the host's.
        CUDAToolkit_BIN_DIR: $BUILD_PREFIX/${{ "Library/bin" if win else "bin" }}
        CUDAToolkit_ROOT: ${{ "$LIBRARY_PREFIX" if win else "$PREFIX" }}
        CUDAToolkit_ROOT_DIR: ${{ "$LIBRARY_PREFIX" if win else "$PREFIX" }}
        CUDA_TOOLKIT_ROOT_DIR: ${{ "$LIBRARY_PREFIX" if win else "$PREFIX" }}
    - if: cuda != "none" and linux
      then:
        CUDAToolkit_TARGET_DIR: $PREFIX/targets/${{ ("aarch64" if arm == "tegra" else "sbsa") if aarch64 else "x86_64" }}-linux

core:
  name: libtorch
  # The other headers are those of bundled libraries, which conda-forge has packages of its own for.
  files:
    - torch/bin
    # On Windows, this folder also holds the libraries of bundled projects.
    - if: win
      then: [torch/lib/c10*, torch/lib/caffe2_nvrtc.*, torch/lib/shm.*, torch/lib/torch*]
      else: torch/lib
    - torch/share
    - torch/include/ATen
    - torch/include/c10
    - torch/include/caffe2
    - torch/include/tensorpipe
    - torch/include/torch
  requirements:
    run_constraints:
      # OpenBLAS on plain threads can hang inside an OpenMP loop.
      - if: blas == "generic"
        then: [libopenblas * openmp_*, openblas * openmp_*]
  tests:
    - script:
        - cmake -GNinja -S tests/find_torch -B find_torch
        - cmake --build find_torch
        - ctest --test-dir find_torch --output-on-failure
      files:
        recipe: [tests/find_torch/]
      requirements:
        run:
          - ${{ compiler("cxx") }}
          - cmake
          - ninja
          - if: cuda != "none"
            then: ['${{ compiler("cuda") }}', cuda-nvrtc-dev, nvtx-c]

bindings:
  # Each configure step writes this empty file again. Elsewhere megabuild hides that from Ninja.
  recompile:
    - if: win
      then: "*/torch.dir/__/empty.cpp.obj"
  requirements:
    run:
      - filelock
      - fsspec
      - jinja2
      - llvm-openmp
      - networkx
      - optree >=0.13.0
      - pybind11
      - setuptools <82
      - sympy >=1.13.3
      - typing_extensions >=4.10.0
      - if: blas == "generic"
        then: nomkl
      - if: cuda != "none" and linux
        then: triton ==3.7.1
  imports: [torch, torch._C]
  tests:
    - script: python tests/check_torch.py ${{ platform }} ${{ blas }} ${{ cuda }}
      files:
        recipe: [tests/check_torch.py]
    - if: unix and cuda == "none"
      then:
        script: python tests/check_extension.py
        files:
          recipe: [tests/check_extension.py]
        requirements:
          run: ['${{ compiler("cxx") }}', ninja]

suite:
  tests:
    - script: python tests/run_suite.py ${{ platform }} ${{ blas }} ${{ "cpu" if cuda == "none" else "cuda" }}
      files:
        recipe: [tests/run_suite.py, tests/known_skips.txt]
        source: [test/, tools/]
      requirements:
        run:
          - ${{ compiler("c") }}
          - ${{ compiler("cxx") }}
          - expecttest
          - hypothesis
          - ninja
          - pydot
          - pytest <9.1
          - pytest-flakefinder
          - pytest-rerunfailures
          - pytest-timeout
          - pytest-xdist
          - pyyaml
          - tabulate
          - if: cuda != "none"
            then: ['${{ compiler("cuda") }}', cuda-nvrtc-dev, nvtx-c]
