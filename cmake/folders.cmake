# Turns the rows of src/CMakeLists.txt into libraries.

# All the folders together, for the programs.
add_library(megabuild_library INTERFACE)
target_include_directories(megabuild_library INTERFACE src)
target_link_libraries(megabuild_library INTERFACE library::json)

# Makes the library megabuild_FOLDER from the sources in src/FOLDER that are for this system.
function(add_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 row "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
       "${folder}/*.cpp")
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "^os/(posix|linux|macos)/")
  elseif(APPLE)
    list(FILTER sources EXCLUDE REGEX "^os/(windows|linux)/")
  else()
    list(FILTER sources EXCLUDE REGEX "^os/(windows|macos)/")
  endif()
  list(REMOVE_ITEM sources cli/main.cpp)
  list(TRANSFORM row_USES PREPEND megabuild_)
  list(TRANSFORM row_LIBRARIES PREPEND library::)

  set(target megabuild_${folder})
  if(sources)
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${target} PRIVATE ${row_USES} ${row_LIBRARIES})
    shorten_compile_time(${target})
    set_property(GLOBAL APPEND PROPERTY folder_libraries ${target})
  else()
    add_library(${target} INTERFACE)
  endif()
  target_link_libraries(megabuild_library INTERFACE ${target})
endfunction()
