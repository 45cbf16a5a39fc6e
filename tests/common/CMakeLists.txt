add_suite(common
  SOURCES
    background_queue_test.cpp
    patience_test.cpp
    sealed_record_test.cpp
    text_test.cpp
  USES culehmer_common)
