# The standard headers cost more than most of our files. A unity build reads them once for each
# folder. Any other build, where one edited file should compile quickly, precompiles them once.
if(NOT CMAKE_UNITY_BUILD AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  file(CONFIGURE OUTPUT standard_headers.cpp CONTENT "")
  add_library(standard_headers OBJECT "${PROJECT_BINARY_DIR}/standard_headers.cpp")
  target_precompile_headers(standard_headers PRIVATE
    <algorithm> <chrono> <deque> <filesystem> <format> <fstream> <functional> <iostream> <map>
    <memory> <optional> <ranges> <set> <sstream> <string> <unordered_map> <variant> <vector>)
endif()

function(shorten_compile_time target)
  if(TARGET standard_headers)
    target_precompile_headers(${target} REUSE_FROM standard_headers)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
  endforeach()
endfunction()
