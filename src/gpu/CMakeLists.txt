# Kernels are compiled at run time, so the program carries every .cuh file under src/.
file(GLOB_RECURSE headers RELATIVE ${PROJECT_SOURCE_DIR}/src CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.cuh)
list(TRANSFORM headers PREPEND ${PROJECT_SOURCE_DIR}/src/ OUTPUT_VARIABLE header_paths)
set(embed_script ${PROJECT_SOURCE_DIR}/cmake/cuda_embed.cmake)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_headers.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/src "-DHEADERS=${headers}" -DOUTPUT=${embedded}
          -P ${embed_script}
  DEPENDS ${header_paths} ${embed_script}
  COMMENT "Embedding the kernels' source"
  VERBATIM)

add_layer(gpu
  SOURCES
    ${embedded}
    kernel_cache.cpp
    kernel_source.cpp
    memory_test.cpp
  USES culehmer_platform)

# Only the toolkit's headers are needed to build: its libraries are loaded at run time.
option(CULEHMER_CUDA "Build the GPU engines, if there is a CUDA Toolkit" ON)
if(CULEHMER_CUDA)
  find_package(CUDAToolkit 12 QUIET)
endif()
if(CUDAToolkit_FOUND)
  message(STATUS "CUDA Toolkit ${CUDAToolkit_VERSION} in ${CUDAToolkit_BIN_DIR}")
  target_sources(culehmer_gpu PRIVATE
    cuda/compiler.cpp
    cuda/context.cpp
    cuda/cuda_device.cpp
    cuda/cufft_plan.cpp
    cuda/driver.cpp
    cuda/library.cpp
    cuda/recording.cpp)
  target_include_directories(culehmer_gpu SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_definitions(culehmer_gpu PRIVATE CULEHMER_CUDA_LIBRARY_FOLDER="${CUDAToolkit_LIBRARY_DIR}")
  set(CULEHMER_HAS_CUDA TRUE PARENT_SCOPE)
else()
  message(WARNING "No CUDA Toolkit 12 or later is in use: this build will run on the CPU only")
  target_sources(culehmer_gpu PRIVATE no_cuda.cpp)
endif()
