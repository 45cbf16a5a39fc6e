# Finds the toolkit that CULEHMER_CUDA_VERSION names, and sets TOOLKIT_VERSION, TOOLKIT_INCLUDE_DIR and
# TOOLKIT_LIBRARY_DIR. Not FindCUDAToolkit, which wants nvcc and libraries for the target: a build needs only the
# headers, and those are the same for every platform. Nothing is cached, so a build folder can change its toolkit.
set(CULEHMER_CUDA_VERSION "" CACHE STRING "The CUDA Toolkit to build for, such as 12.9, or none; empty takes any")

function(list_toolkit_roots result)
  string(REPLACE "." "_" underscored "${CULEHMER_CUDA_VERSION}")
  set(roots ${CUDAToolkit_ROOT} $ENV{CUDA_PATH})
  find_program(nvcc nvcc NO_CACHE)
  if(nvcc)
    file(REAL_PATH ${nvcc} nvcc)
    list(APPEND roots ${nvcc}/../..)
  endif()
  list(APPEND roots $ENV{CUDA_PATH_V${underscored}} /usr/local/cuda-${CULEHMER_CUDA_VERSION} /usr/local/cuda /opt/cuda)
  # What `make run` fetched on a machine with no toolkit must serve a plain `make` too.
  file(GLOB fetched ${PROJECT_SOURCE_DIR}/build/toolkits/*[0-9])
  list(REVERSE fetched)
  set(${result} ${roots} ${fetched} PARENT_SCOPE)
endfunction()

# Such as 12.9; empty if `folder` lacks a header that we need.
function(read_toolkit_version folder result)
  set(${result} "" PARENT_SCOPE)
  if(EXISTS ${folder}/cuda.h AND EXISTS ${folder}/nvrtc.h AND EXISTS ${folder}/cufft.h)
    file(STRINGS ${folder}/cuda.h line REGEX "^#define CUDA_VERSION ")
    string(REGEX MATCH "[0-9]+" number "${line}")
    math(EXPR major "${number} / 1000")
    math(EXPR minor "${number} % 1000 / 10")
    set(${result} ${major}.${minor} PARENT_SCOPE)
  endif()
endfunction()

function(find_toolkit)
  list_toolkit_roots(roots)
  foreach(root IN LISTS roots)
    get_filename_component(root ${root} ABSOLUTE)
    file(GLOB folders ${root}/targets/*/include)
    foreach(folder IN LISTS folders ITEMS ${root}/include)
      read_toolkit_version(${folder} version)
      if(version VERSION_GREATER_EQUAL 12 AND (NOT CULEHMER_CUDA_VERSION OR version STREQUAL CULEHMER_CUDA_VERSION))
        file(REAL_PATH ${folder} folder)  # /usr/local/cuda may later lead to another toolkit
        set(TOOLKIT_VERSION ${version} PARENT_SCOPE)
        set(TOOLKIT_INCLUDE_DIR ${folder} PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
endfunction()

if(NOT CULEHMER_CUDA_VERSION STREQUAL "none")
  find_toolkit()
  if(TOOLKIT_VERSION)
    message(STATUS "CUDA Toolkit ${TOOLKIT_VERSION} in ${TOOLKIT_INCLUDE_DIR}")
  elseif(CULEHMER_CUDA_VERSION)
    message(FATAL_ERROR "There is no CUDA Toolkit ${CULEHMER_CUDA_VERSION} here (12.1 and later will do). "
      "'make toolkit CUDA_VERSION=${CULEHMER_CUDA_VERSION}' fetches it, or name its folder in CUDA_PATH.")
  else()
    message(WARNING "No CUDA Toolkit 12 or later was found: this build will run on the CPU only. "
      "On a machine with a card, 'make run' fetches what is missing.")
  endif()
endif()

# Where the program looks first at run time. A cross build's toolkit has libraries for the wrong machine.
if(TOOLKIT_VERSION AND NOT CMAKE_CROSSCOMPILING)
  get_filename_component(TOOLKIT_LIBRARY_DIR ${TOOLKIT_INCLUDE_DIR}/../lib ABSOLUTE)
endif()
