# The conda-forge package that holds a program. Names are in lower case, without a version.
cmake: cmake cmake3 ctest
ninja: ninja ninja-build
make: make gmake
meson: meson
scons: scons
bazel: bazel
pkg-config: pkg-config pkgconfig pkgconf pkg_config
autoconf: autoconf autoreconf autoheader autom4te
automake: automake aclocal
libtool: libtool libtoolize glibtoolize
gettext: gettext msgfmt xgettext msgmerge autopoint
intltool: intltool intltoolize
m4: m4
bison: bison yacc
flex: flex lex
gperf: gperf
re2c: re2c
ragel: ragel
swig: swig
cython: cython
nasm: nasm
yasm: yasm
git: git
patch: patch
patchelf: patchelf
perl: perl
ruby: ruby
python: python python3
nodejs: node nodejs npm
yarn: yarn
go: go golang
rust: cargo rustc
rust-bindgen: bindgen
maturin: maturin
openjdk: java javac jdk
maven: mvn
doxygen: doxygen
sphinx: sphinx-build
texinfo: makeinfo texinfo
help2man: help2man
pandoc: pandoc
graphviz: graphviz
libxslt: xsltproc
libprotobuf: protoc protobuf_protoc
flatbuffers: flatc
glib: glib-compile-resources glib-compile-schemas glib-mkenums gdbus-codegen
gobject-introspection: g-ir-scanner
qt-main or qt6-main: qmake moc lrelease
binutils: ranlib objcopy objdump readelf
lld: lld ld.lld
gawk: awk gawk
sed: sed
unzip: unzip
wget: wget
rsync: rsync
which: which
openmpi or mpich: mpicc mpicxx mpic++ mpif90 mpifort mpirun mpiexec
postgresql: pg_config
mysql-devel: mysql_config
libgdal: gdal-config
geos: geos-config
gsl: gsl-config
libcurl: curl-config
libxml2-devel: xml2-config
libnetcdf: nc-config
llvmdev: llvm-config
sdl2: sdl2-config
