# Whose symbol the loader does not find.

- kind: glibc-too-old
  match: 'undefined symbol: (?<symbol>_Z(?:NK?|TV|TT|TI)?(?:St|NSt)\w+|__cxa_\w+)'
  cause: '{{ symbol }} is part of libstdc++, and the one that was loaded is older than the compiler, or is not linked.'
  fix: Link with $CXX, keep the compiler's libstdcxx among the run requirements, and keep the system's libstdc++ from loading first.
- kind: missing-link-library
  match: 'undefined symbol: (?<symbol>(?<rt>shm_open|shm_unlink|clock_gettime)|(?<gomp>omp_\w+|GOMP_\w+|__kmpc_\w+)|(?<fortran>_gfortran_\w+)|(?<atomic>__atomic_\w+))'
  cause: The library uses {{ symbol }}, and was not linked to the runtime that has it.
  fix: Link it with {{ "-lrt" if rt else "-fopenmp" if gomp else "-lgfortran" if fortran else "-latomic" }}, after its objects.
- kind: dependency-abi-break
  match: '(?:undefined symbol|Symbol not found): _+Z\w{0,4}?(?:3c10|2at|5torch|6caffe2)\d'
  unless: 'cxx11|RKSs|ESs'
  cause: The extension needs a symbol that the installed PyTorch does not export. It was built against another PyTorch.
  fix: Build it against the pytorch that it runs with, and let that package's run export pin the version.
