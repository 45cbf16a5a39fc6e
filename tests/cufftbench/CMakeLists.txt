add_suite(cufftbench
  SOURCES
    comparison_test.cpp
    tuning_file_test.cpp
  USES culehmer_cufftbench culehmer_test_support
  LINUX_SOURCES
    bench_test.cpp
    catalog_test.cpp
    search_test.cpp
  LINUX_USES culehmer_engine_support)

# As one test, since some need the card to themselves, and hundreds would each start only to skip.
add_suite(card WHOLE
  SOURCES
    bit_flips_test.cpp
    card_test.cpp
    every_length_test.cpp
    spectra_on_card_test.cpp
  USES culehmer_cufftbench culehmer_oracle culehmer_test_support
  LINUX_SOURCES
    program_on_card_test.cpp)

if(NOT WIN32)
  add_library(stray_kernel MODULE stray_kernel.cpp)
  target_link_libraries(stray_kernel PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
  add_dependencies(card_tests stray_kernel culehmer)
  set_source_files_properties(program_on_card_test.cpp PROPERTIES COMPILE_DEFINITIONS
    CULEHMER_STRAY_KERNEL="$<TARGET_FILE:stray_kernel>")
endif()
