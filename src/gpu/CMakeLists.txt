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
    card_name.cpp
    kernel_cache.cpp
    kernel_source.cpp
    library_search.cpp
    memory_test.cpp
    rationed_device.cpp
    sensors.cpp
    watchdog.cpp
  USES culehmer_common culehmer_platform)

# Only these files see the toolkit, so that a change of toolkit compiles nothing else again.
if(TOOLKIT_VERSION)
  set(cuda_sources
    cuda/compiler.cpp
    cuda/context.cpp
    cuda/cuda_device.cpp
    cuda/cufft_plan.cpp
    cuda/driver.cpp
    cuda/kernel_images.cpp
    cuda/library.cpp
    cuda/modules.cpp
    cuda/recording.cpp)
  if(MSVC)
    set(TOOLKIT_FLAGS /external:W0 /external:I${TOOLKIT_INCLUDE_DIR})
  elseif(NOT TOOLKIT_INCLUDE_DIR STREQUAL /usr/include)
    set(TOOLKIT_FLAGS -isystem${TOOLKIT_INCLUDE_DIR})
  endif()
  set(TOOLKIT_FLAGS ${TOOLKIT_FLAGS} PARENT_SCOPE)
  target_sources(culehmer_gpu PRIVATE ${cuda_sources})
  set_source_files_properties(${cuda_sources} PROPERTIES COMPILE_OPTIONS "${TOOLKIT_FLAGS}")
  set_source_files_properties(cuda/library.cpp PROPERTIES COMPILE_DEFINITIONS
    CULEHMER_CUDA_LIBRARY_FOLDER="${TOOLKIT_LIBRARY_DIR}")
else()
  target_sources(culehmer_gpu PRIVATE no_cuda.cpp)
endif()
