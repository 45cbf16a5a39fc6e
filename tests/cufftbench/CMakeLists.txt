add_suite(cufftbench
  SOURCES
    bench_test.cpp
    catalog_test.cpp
    comparison_test.cpp
    engine_chooser_test.cpp
    tuning_file_test.cpp
  USES culehmer_cufftbench culehmer_engine_support culehmer_test_support)

add_suite(card
  SOURCES
    card_test.cpp
  USES culehmer_cufftbench culehmer_oracle)
