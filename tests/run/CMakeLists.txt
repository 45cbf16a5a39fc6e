add_suite(run
  SOURCES
    finishing_test.cpp
  USES culehmer_run culehmer_test_support)
