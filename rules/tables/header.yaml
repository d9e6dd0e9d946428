# The conda-forge package that holds a header.
zlib: zlib.h zconf.h
bzip2: bzlib.h
liblzma-devel: lzma.h
zstd: zstd.h zdict.h
lz4-c: lz4.h lz4frame.h lz4hc.h
snappy: snappy.h snappy-c.h
blosc: blosc.h
libarchive: archive.h archive_entry.h
libzip: zip.h
openssl: openssl/*
libcurl: curl/*
libssh2: libssh2.h
krb5: krb5.h gssapi/* gssapi.h
openldap: lber.h ldap.h
cyrus-sasl: sasl/*
libsodium: sodium.h
libffi: ffi.h
libxcrypt: crypt.h
libuuid: uuid/uuid.h
libiconv: iconv.h
gettext: libintl.h
icu: unicode/*
ncurses: curses.h ncurses.h ncurses/* ncursesw/* term.h termcap.h
readline: readline/*
pcre: pcre.h
pcre2: pcre2.h
expat: expat.h
libxml2-devel: libxml/*
libxslt: libxslt/*
yaml: yaml.h
yaml-cpp: yaml-cpp/*
nlohmann_json: nlohmann/*
jsoncpp: json/json.h
rapidjson: rapidjson/*
libsqlite: sqlite3.h
libpq: libpq-fe.h pg_config.h
mysql-devel: mysql.h mysql/*
unixodbc: sql.h sqlext.h
lmdb: lmdb.h
leveldb: leveldb/*
libboost-devel: boost/*
eigen: Eigen/* eigen3/* unsupported/Eigen/*
fmt: fmt/*
spdlog: spdlog/*
libabseil: absl/*
libprotobuf: google/protobuf/*
libgrpc: grpc/* grpcpp/* grpc++/*
flatbuffers: flatbuffers/*
gflags: gflags/*
glog: glog/*
gtest: gtest/*
gmock: gmock/*
catch2: catch2/*
benchmark: benchmark/benchmark.h
pybind11: pybind11/*
nanobind: nanobind/*
pytorch: torch/* ATen/* c10/*
libarrow: arrow/*
tbb-devel: tbb/* oneapi/tbb*
mkl-devel: mkl.h mkl_*
openblas: cblas.h lapacke.h openblas_config.h
fftw: fftw3.h fftw3.f03
gsl: gsl/gsl_*
gmp: gmp.h gmpxx.h
mpfr: mpfr.h
mpc: mpc.h
suitesparse: cholmod.h umfpack.h amd.h suitesparse/*
metis: metis.h
glpk: glpk.h
openmpi or mpich: mpi.h mpif.h mpi.mod
hdf5: hdf5.h H5* hdf5_hl.h hdf5.mod
libnetcdf: netcdf.h
netcdf-fortran: netcdf.mod netcdf.inc
cfitsio: fitsio.h
htslib: htslib/*
libgdal: gdal.h gdal_* cpl_* ogr_*
geos: geos_c.h geos/*
proj: proj.h
libpng: png.h
libjpeg-turbo: jpeglib.h turbojpeg.h
libtiff: tiff.h tiffio.h
libwebp-base: webp/*
giflib: gif_lib.h
freetype: ft2build.h freetype/*
fontconfig: fontconfig/*
cairo: cairo.h cairo/*
glib: glib.h glib-object.h gio/* glibconfig.h
gtk3: gtk/gtk.h
libopencv: opencv2/*
ffmpeg: libavcodec/* libavformat/* libavutil/* libswscale/* libswresample/* libavfilter/* libavdevice/*
libsndfile: sndfile.h
portaudio: portaudio.h
alsa-lib: alsa/*
sdl2: SDL.h SDL2/*
glfw: GLFW/*
glew: GL/glew.h
libglu: GL/glu.h
freeglut: GL/glut.h GL/freeglut.h
libgl-devel: GL/gl.h GL/glx.h GL/glext.h
libegl-devel: EGL/*
glm: glm/*
libvulkan-headers: vulkan/*
opencl-headers: CL/*
xorg-libx11: X11/Xlib.h X11/Xutil.h X11/XKBlib.h
xorg-xorgproto: X11/X.h X11/keysym.h X11/Xatom.h
xorg-libxrandr: X11/extensions/Xrandr.h
libxcb: xcb/*
graphviz: graphviz/*
tk: tcl.h tk.h
zeromq: zmq.h
libuv: uv.h
libevent: event.h event2/*
libusb: libusb.h libusb-1.0/*
libnuma: numa.h numaif.h
libhwloc: hwloc.h
libaio: libaio.h
elfutils: libelf.h gelf.h elfutils/*
libtirpc: rpc/rpc.h rpc/xdr.h rpc/types.h
librdkafka: librdkafka/*
llvmdev: llvm/* llvm-c/*
openjdk: jni.h
r-base: R.h Rinternals.h
