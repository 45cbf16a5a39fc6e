add_suite(cufftbench
  SOURCES
    comparison_test.cpp
    tuning_file_test.cpp
  USES culehmer_cufftbench culehmer_test_support
  LINUX_SOURCES
    bench_test.cpp
    catalog_test.cpp
  LINUX_USES culehmer_engine_support)

add_suite(card
  SOURCES
    card_test.cpp
    every_length_test.cpp
  USES culehmer_cufftbench culehmer_oracle)
