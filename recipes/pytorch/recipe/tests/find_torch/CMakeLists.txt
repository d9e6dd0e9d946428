# A program that uses libtorch alone, with no Python.
cmake_minimum_required(VERSION 3.28)
project(find_torch CXX)

# For C++20, CMake would otherwise need clang-scan-deps, which conda's clang comes without.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(Torch REQUIRED)
add_executable(gradient gradient.cpp)
target_compile_features(gradient PRIVATE cxx_std_20)
target_link_libraries(gradient PRIVATE torch)
enable_testing()
add_test(NAME gradient COMMAND gradient)
