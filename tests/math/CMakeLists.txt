add_suite(math
  SOURCES
    mersenne_test.cpp
  USES culehmer_math)
