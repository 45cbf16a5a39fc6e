add_suite(run
  SOURCES
    finishing_test.cpp
  USES culehmer_run culehmer_test_support
  LINUX_SOURCES
    engine_chooser_test.cpp
  LINUX_USES culehmer_engine_support)
