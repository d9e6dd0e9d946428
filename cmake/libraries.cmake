# Finds the libraries, and lists in `private_libraries` those that only megabuild_library's sources use.
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Threads REQUIRED)

if(WIN32)
  # src/os/windows starts processes itself, to have each in a Job Object before it runs.
  find_package(Boost 1.88 CONFIG REQUIRED)
  set(private_libraries Threads::Threads Boost::headers)
else()
  find_package(Boost 1.88 CONFIG REQUIRED COMPONENTS process url)
  set(private_libraries Threads::Threads Boost::process Boost::url)
endif()

if(NOT MINGW)
  find_package(spdlog CONFIG REQUIRED)
  find_package(yaml-cpp CONFIG REQUIRED)
  find_package(LibArchive REQUIRED)
  find_package(re2 CONFIG REQUIRED)
  list(APPEND private_libraries spdlog::spdlog yaml-cpp::yaml-cpp LibArchive::LibArchive re2::re2)
  return()
endif()

# conda-forge has no MinGW builds. The headers of this machine's packages serve, and only yaml-cpp needs more.
add_compile_definitions(FMT_HEADER_ONLY SPDLOG_FMT_EXTERNAL YAML_CPP_STATIC_DEFINE)
find_library(MINGW_YAML_CPP libyaml-cpp.a)
if(MINGW_YAML_CPP)
  cmake_path(GET MINGW_YAML_CPP PARENT_PATH yaml_library_folder)
  include_directories(SYSTEM "${yaml_library_folder}/../include")
  list(APPEND private_libraries "${MINGW_YAML_CPP}")
endif()
