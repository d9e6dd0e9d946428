find_package(doctest CONFIG REQUIRED)

if(MINGW)
  add_subdirectory(platforms)
  return()
endif()

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp)
add_executable(unit_tests ${test_sources})
target_include_directories(unit_tests PRIVATE .)
target_link_libraries(unit_tests PRIVATE megabuild_library doctest::doctest)
# With Clang, doctest would name its cases by line, and two files of one unity group can share a line.
target_compile_definitions(unit_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                                              DOCTEST_COUNTER=__COUNTER__)
if(NOT MSVC)
  # Optimising the assertions takes far longer than running them.
  target_compile_options(unit_tests PRIVATE -O0)
endif()
shorten_compile_time(unit_tests)
target_sources(unit_tests PRIVATE main.cpp)
add_test(NAME unit COMMAND unit_tests)

# Small programs through which the Python tests reach one component.
file(GLOB_RECURSE probe_sources CONFIGURE_DEPENDS *_probe.cpp)
foreach(source IN LISTS probe_sources)
  cmake_path(GET source STEM probe)
  add_executable(${probe} "${source}")
  target_link_libraries(${probe} PRIVATE megabuild_library)
endforeach()

# Every build compiles the harness, so that it keeps up; only the fuzz preset can link it.
add_library(fuzz_harness OBJECT fuzz/fuzzer.cpp)
target_link_libraries(fuzz_harness PUBLIC megabuild_library)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_harness)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
