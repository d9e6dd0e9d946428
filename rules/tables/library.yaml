# The conda-forge package for the name by which a linker, CMake, pkg-config or a person knows a library.
# Names are in lower case, without "lib", a version or an ending.
zlib: z zlib zlib1g zdll
bzip2: bz2 bzip2
liblzma-devel: lzma
zstd: zstd
lz4-c: lz4
snappy: snappy
blosc: blosc
brotli: brotli*
libarchive: archive
libzip: zip
openssl: ssl crypto openssl ssleay32 eay32
gnutls: gnutls
libcurl: curl curl4
libssh2: ssh2
libgit2: git2
krb5: krb5 gssapi*
openldap: ldap lber openldap
libsodium: sodium
libffi: ffi
libxcrypt: crypt
libuuid: uuid
libiconv: iconv
gettext: intl
icu: icu icuuc icui18n icudata icu-uc icu-i18n
ncurses: curses ncurses* tinfo termcap
readline: readline
pcre: pcre
pcre2: pcre2
expat: expat
libxml2-devel: xml2 xml
libxslt: xslt exslt
yaml: yaml
yaml-cpp: yaml-cpp
nlohmann_json: nlohmann_json
jsoncpp: jsoncpp
json-c: json-c
libsqlite: sqlite sqlite3
libpq: pq postgresql
mysql-devel: mysql mysqlclient
unixodbc: odbc unixodbc
lmdb: lmdb
leveldb: leveldb
libboost-python-devel: boost_python* boost_numpy*
libboost-devel: boost boost_*
eigen: eigen eigen3
fmt: fmt
spdlog: spdlog
libabseil: absl absl_* abseil
libprotobuf: protobuf
libgrpc: grpc grpc++
gflags: gflags
glog: glog
gtest: gtest gtest_main googletest
catch2: catch2
pybind11: pybind11
nanobind: nanobind
pytorch: torch torch_* c10 c10_cuda pytorch caffe2
libarrow: arrow
tbb-devel: tbb
llvm-openmp: omp iomp5 openmp openmp_c openmp_cxx
mkl-devel: mkl mkl_*
libblas: blas
libcblas: cblas
liblapack: lapack
liblapacke: lapacke
openblas: openblas
fftw: fftw fftw3*
gsl: gsl gslcblas
gmp: gmp gmpxx
mpfr: mpfr
suitesparse: suitesparse cholmod umfpack
metis: metis
arpack: arpack
petsc: petsc
openmpi or mpich: mpi mpi_c mpi_cxx mpi_fortran openmpi mpich
hdf5: hdf5*
libnetcdf: netcdf
netcdf-fortran: netcdff netcdf-fortran
cfitsio: cfitsio
htslib: hts htslib
libgdal: gdal
geos: geos geos_c
proj: proj
udunits2: udunits udunits2
libpng: png png16
libjpeg-turbo: jpeg turbojpeg
libtiff: tiff
libwebp-base: webp
freetype: freetype freetype2
fontconfig: fontconfig
harfbuzz: harfbuzz
cairo: cairo
pango: pango pangocairo
glib: glib gobject gio gthread
gobject-introspection: gobject-introspection girepository
gtk3: gtk+ gtk3
dbus: dbus
qt-main: qt5*
qt6-main: qt6*
libopencv: opencv*
vtk: vtk
ffmpeg: ffmpeg avcodec avformat avutil swscale swresample avfilter avdevice
gstreamer: gstreamer
libopus: opus
libsndfile: sndfile
portaudio: portaudio
alsa-lib: alsa asound
sdl2: sdl2
glfw: glfw glfw3
glew: glew
libglu: glu
freeglut: glut
libgl-devel: gl opengl
libegl-devel: egl
libvulkan-loader: vulkan
ocl-icd: opencl
xorg-libx11: x11
xorg-libxext: xext
xorg-libxrandr: xrandr
libxcb: xcb
libxkbcommon: xkbcommon
wayland: wayland*
tk: tcl tk tcl8 tk8
zeromq: zmq zeromq
libuv: uv
libevent: event
libusb: usb
libudev: udev
libnuma: numa
libhwloc: hwloc
elfutils: elf dw
libtirpc: tirpc
llvmdev: llvm
clangdev and libclang: clang
cuda-cudart-dev: cudart cuda_cudart cudadevrt cuda_toolkit
cuda-cudart-static: cudart_static
cuda-nvrtc-dev: nvrtc
cuda-nvtx-dev: nvtoolsext
cuda-nvml-dev: nvidia-ml
libcublas-dev: cublas* cuda_cublas*
libcufft-dev: cufft cuda_cufft
libcurand-dev: curand cuda_curand
libcusparse-dev: cusparse cuda_cusparse
libcusolver-dev: cusolver cuda_cusolver
cudnn: cudnn
nccl: nccl
