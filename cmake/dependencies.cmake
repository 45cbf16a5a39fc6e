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
