find_package(Boost REQUIRED COMPONENTS context)
find_library(FFTW_LIBRARY fftw3 REQUIRED)

# The host as a Device. It compiles kernels as the tests load them, with the stand-in intrinsics first on the path.
set(stand_in_root ${CMAKE_CURRENT_SOURCE_DIR}/include)
set(stand_in ${stand_in_root}/gpu/kernel/intrinsics.cuh ${CMAKE_CURRENT_SOURCE_DIR}/host_thread.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${stand_in})
foreach(file IN LISTS stand_in)
  file(MD5 ${file} digest)
  string(APPEND stand_in_digest ${digest})
endforeach()
string(JOIN " " host_kernel_command
  "'${CMAKE_CXX_COMPILER}' -std=c++20 -O1 -fno-strict-aliasing -shared -fPIC"
  "-I'${stand_in_root}' -I'${PROJECT_SOURCE_DIR}/src' -I'${PROJECT_SOURCE_DIR}'")

add_layer(engine_support
  SOURCES
    host_device.cpp
    host_grid.cpp
  USES culehmer_oracle Boost::context ${FFTW_LIBRARY})
set_source_files_properties(host_device.cpp PROPERTIES COMPILE_DEFINITIONS
  "CULEHMER_HOST_KERNEL_COMMAND=\"${host_kernel_command}\";CULEHMER_STAND_IN_DIGEST=\"${stand_in_digest}\";CULEHMER_HOST_KERNEL_FOLDER=\"${CMAKE_CURRENT_BINARY_DIR}/kernels\"")
if(CULEHMER_SANITIZE)
  # The sanitizers cannot follow a switch from one fiber's stack to another's.
  set_source_files_properties(host_grid.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all SKIP_PRECOMPILE_HEADERS ON)
endif()
