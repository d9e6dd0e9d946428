# What a program for Windows needs beyond its sources. Each program takes `windows_manifest` as a
# source, and gets as much stack as on Linux, for which the limits on nesting are set.
add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN)
if(MSVC)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
  add_compile_options(/bigobj /permissive- /Zc:preprocessor)
  add_link_options(/STACK:8388608)
  set(windows_manifest "${PROJECT_SOURCE_DIR}/src/os/windows/megabuild.manifest")
else()
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
  add_link_options(-static -Wl,--stack,8388608)
  set(windows_manifest "${PROJECT_SOURCE_DIR}/src/os/windows/megabuild.rc")
endif()
