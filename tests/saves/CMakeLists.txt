add_suite(saves
  SOURCES
    checkpoint_store_test.cpp
    finished_saves_test.cpp
  USES culehmer_run culehmer_test_support)
