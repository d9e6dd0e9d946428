cmake_minimum_required(VERSION 3.28)
project(megabuild VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/libraries.cmake)

if(MSVC)
  add_compile_options(/W4 /utf-8)
else()
  # Designated initialisers leave members at their defaults on purpose.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
endif()

if(WIN32)
  include(cmake/windows.cmake)
elseif(LINUX)
  # Boost's targets name libraries that we never call, and each takes time to load.
  add_link_options(LINKER:--as-needed)
endif()

include(cmake/compile_time.cmake)
include(cmake/folders.cmake)
add_subdirectory(src)

include(cmake/embed.cmake)
embed_folders(embedded_source rules templates variants vocabulary)
target_sources(megabuild_base PRIVATE "${embedded_source}")

include(cmake/version.cmake)
write_version(version_source)
include(cmake/origin.cmake)
add_origin(megabuild_base)
add_library(megabuild_main OBJECT src/cli/main.cpp "${version_source}")
target_link_libraries(megabuild_main PUBLIC megabuild_library CLI11::CLI11)

# MinGW compiles every source, but lacks libraries that the program needs.
if(NOT MINGW)
  add_executable(megabuild ${windows_manifest})
  target_link_libraries(megabuild PRIVATE megabuild_main)
  install(TARGETS megabuild)
endif()

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
