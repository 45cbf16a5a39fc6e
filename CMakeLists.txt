cmake_minimum_required(VERSION 3.22)
project(cuLehmer VERSION 0.2.0 LANGUAGES CXX)

option(CULEHMER_TESTS "Build the tests" OFF)
option(CULEHMER_WERROR "Treat compiler warnings as errors" OFF)
set(CULEHMER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(WIN32)
  set(PLATFORM_FOLDER windows)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
else()
  set(PLATFORM_FOLDER posix)
endif()

include(cmake/cuda_toolkit.cmake)
include(cmake/dependencies.cmake)
include(cmake/layer.cmake)

add_subdirectory(src/common)
add_subdirectory(src/math)
add_subdirectory(src/engine)

# Only those have loops over a whole residue. The rest compiles much sooner with less optimization, but only
# GCC lets both levels share the precompiled headers.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  string(REPLACE -O3 -O1 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()
add_subdirectory(src/platform)
add_subdirectory(src/gpu)
add_subdirectory(src/saves)
add_subdirectory(src/work)
add_subdirectory(src/loop)
add_subdirectory(src/kinds)
add_subdirectory(cufftbench)
add_subdirectory(src/run)
add_subdirectory(src/app)

include(cmake/packaging.cmake)

if(CULEHMER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
