# The conda-forge package whose names start so, or that has this namespace.
zlib: inflate* deflate* gzopen* gzread gzwrite gzclose gzgets crc32 adler32 compress2 compressBound uncompress zlibVersion
bzip2: BZ2_*
liblzma-devel: lzma_*
zstd: ZSTD_*
lz4-c: LZ4_* LZ4F_*
openssl: >-
  SSL_* SSLv* TLS_* TLSv1* EVP_* BIO_* BN_* RSA_* DSA_* DH_* EC_KEY* X509* OPENSSL_* OpenSSL_* CRYPTO_* HMAC_* ERR_get_*
  ERR_load_* PEM_* ASN1_* ENGINE_* FIPS_mode* SHA256_* SHA1_* MD5_* RSA DH DSA rsa_st dh_st evp_* ssl_st
libcurl: curl_* CURLOPT_* CURLINFO_* CURLE_*
libiconv: libiconv* iconv iconv_open iconv_close
gettext: libintl_*
icu: icu icu_* ucnv_* ucol_* UnicodeString
ncurses: tgetent tgetnum tgetstr tputs tgoto initscr stdscr endwin cbreak waddch wrefresh setupterm
readline: readline rl_* add_history
libxml2-devel: xmlParse* xmlFree* xmlRead* xmlNode* xmlDoc* xmlError* xmlXPath* xmlStructured*
libsqlite: sqlite3_* SQLITE_*
libpq: PQ*
yaml-cpp: YAML
libboost-devel: boost BOOST_*
eigen: Eigen EIGEN_*
fmt: fmt
spdlog: spdlog
libabseil: absl ABSL_*
libprotobuf: protobuf PROTOBUF_* GOOGLE_PROTOBUF_*
libgrpc: grpc grpc_*
gflags: gflags FlagRegisterer
glog: LogMessage LogMessageFatal InitGoogleLogging
gtest: testing
pybind11: pybind11
pytorch: at c10 torch caffe2 TORCH_* C10_* AT_ASSERT* AT_CHECK AT_CUDA* AT_DISPATCH* AT_ERROR
libarrow: arrow parquet
tbb-devel: tbb
llvm-openmp: omp_* __kmpc_* GOMP_*
mkl-devel: mkl_* MKL_*
libcblas: cblas_*
liblapacke: LAPACKE_*
libblas: dgemm_ sgemm_ zgemm_ cgemm_ dgemv_ sgemv_ daxpy_ saxpy_ ddot_ sdot_ dscal_ dcopy_ dnrm2_ dtrsm_ xerbla_
liblapack: dgesv_ sgesv_ dgetrf_ sgetrf_ dgetri_ dgetrs_ dpotrf_ dsyev_ dsyevd_ dgeev_ dgesvd_ dgesdd_ dgeqrf_ dgels_ zheev_ dlamch_
fftw: fftw_* fftwf_*
gsl: gsl_*
gmp: __gmp* mpz_*
mpfr: mpfr_*
openmpi or mpich: MPI MPI_* ompi_* mpi_*
petsc: Petsc* PETSC_*
hdf5: H5*
libnetcdf: nc_*
libgdal: GDAL* OGR*
geos: GEOS*
proj: proj_* pj_*
libpng: png_*
libjpeg-turbo: jpeg_*
libtiff: TIFF*
freetype: FT_*
glib: g_object_* g_type_* g_free g_malloc* g_str* g_hash_*
gtk3: gtk_* gdk_* GTK_*
qt-main or qt6-main: Qt QString* QWidget QObject QApplication QList QMap QVariant QPainter* QFont* QRegExp QTextStream QProcess
libopencv: cv CV_* cvCreate* cvLoad* IplImage CvMat
vtk: vtk*
pcl: pcl
ffmpeg: av_* avcodec_* avformat_* avio_* sws_* swr_* AV_* AVCodec* AVStream AVFrame AVFormat* AVPacket CODEC_* PIX_FMT_*
sdl2: SDL_*
glfw: glfw*
glew: glew* __glew*
libgl-devel: glBegin glClear* glEnable glGen* glBind* glViewport glGet* glX*
xorg-libx11: XOpenDisplay XCreate* XFree XFlush
ocl-icd: clGetPlatform* clCreate* clGetDevice* clEnqueue*
libuv: uv_*
libusb: libusb_*
zeromq: zmq_*
lua: lua_* luaL_*
tk: Tcl_* Tk_*
llvmdev: llvm LLVM*
clangdev: clang
nodejs: v8 Nan
r-base: Rf_*
libcublas-dev: cublas* CUBLAS_*
libcufft-dev: cufft*
libcurand-dev: curand*
libcusparse-dev: cusparse* CUSPARSE_*
libcusolver-dev: cusolver*
cudnn: cudnn* CUDNN_*
nccl: nccl*
cuda-nvrtc-dev: nvrtc*
cuda-cccl: thrust cub
cuda-cudart-dev: cudaMalloc* cudaFree* cudaMem* cudaGet* cudaSet* cudaDevice* cudaStream* cudaEvent* cudaLaunch* cudaGraph* cudaError* cudaBind* cudaThread* __cuda*
