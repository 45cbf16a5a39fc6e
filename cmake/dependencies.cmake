find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

# GMP's C++ wrapper is linked statically where it can be, so that the program needs only libgmp to run.
find_path(GMP_INCLUDE_DIR gmpxx.h REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(GMPXX_LIBRARY NAMES libgmpxx.a gmpxx REQUIRED)
add_library(GMP::GMP INTERFACE IMPORTED)
target_include_directories(GMP::GMP INTERFACE ${GMP_INCLUDE_DIR})
target_link_libraries(GMP::GMP INTERFACE ${GMPXX_LIBRARY} ${GMP_LIBRARY})

# For text in UTF-16 and Latin-1. Its own CMake files name their target differently from release to release.
find_path(UTF8_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
add_library(Utf8::Utf8 INTERFACE IMPORTED)
target_include_directories(Utf8::Utf8 INTERFACE ${UTF8_INCLUDE_DIR})

# add_hash_library(NAME HEADER LIBRARY [ITS NAME IN VCPKG]): static where it can be, like GMP's wrapper.
function(add_hash_library name header library)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY NAMES lib${library}.a ${library} ${ARGN} REQUIRED)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(${name} INTERFACE ${${name}_LIBRARY})
endfunction()

# The first is for proofs, and the others for the saves of PRPLL and gpuowl.
add_hash_library(Nettle nettle/sha3.h nettle)
add_hash_library(Zlib zlib.h z zlib)
add_hash_library(Blake2 blake2.h b2 libb2)
