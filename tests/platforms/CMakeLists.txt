# The programs that the tests run under Wine. MinGW lacks some of our libraries, so each of their
# functions is linked to `missing_library`. Any other undefined name still fails the link.
get_property(archives GLOBAL PROPERTY folder_libraries)
list(TRANSFORM archives REPLACE "(.+)" "$<TARGET_FILE:\\1>")
set(script "${CMAKE_CURRENT_BINARY_DIR}/missing_libraries.ld")
add_custom_command(OUTPUT "${script}"
  COMMAND "${CMAKE_COMMAND}" "-Dnm=${CMAKE_NM}" "-Darchives=${archives}" "-Dscript=${script}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/missing_libraries.cmake"
  DEPENDS missing_libraries.cmake ${archives}
  VERBATIM)
add_custom_target(missing_libraries DEPENDS "${script}")

add_executable(megabuild_for_wine)
target_link_libraries(megabuild_for_wine PRIVATE megabuild_main)
add_executable(os_probe ../os/os_probe.cpp)
foreach(program megabuild_for_wine os_probe)
  target_sources(${program} PRIVATE missing_library.cpp "${windows_manifest}")
  target_link_libraries(${program} PRIVATE megabuild_library "${script}")
  set_target_properties(${program} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests" UNITY_BUILD OFF)
  add_dependencies(${program} missing_libraries)
endforeach()
