add_layer(oracle SOURCES gmp_oracle.cpp USES culehmer_engine GTest::gtest)

if(NOT WIN32)
  add_subdirectory(host)
endif()

add_suite(engine
  SOURCES
    gmp_operations_test.cpp
    word_layout_test.cpp
  USES culehmer_oracle
  LINUX_SOURCES
    checksums_test.cpp
    digits_test.cpp
    early_loads_test.cpp
    host_engines_test.cpp
    kernel_parts_test.cpp
    modular_field_test.cpp
    plans_test.cpp
    proposals_test.cpp
    spectra_test.cpp
    tripling_test.cpp
  LINUX_USES culehmer_engine_support)
target_include_directories(engine_tests BEFORE PRIVATE host/include)
