cmake_minimum_required(VERSION 3.22)
project(cuLehmer VERSION 0.1.0 LANGUAGES CXX)

option(CULEHMER_TESTS "Build the tests" OFF)
option(CULEHMER_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/dependencies.cmake)
include(cmake/layer.cmake)

add_subdirectory(src/platform)
add_subdirectory(src/math)
add_subdirectory(src/gpu)
add_subdirectory(src/engine)
add_subdirectory(cufftbench)

if(CULEHMER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
