add_suite(loop
  SOURCES
    batch_sizer_test.cpp
    meter_test.cpp
  USES culehmer_loop culehmer_engine)
