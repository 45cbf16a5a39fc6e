add_suite(math
  SOURCES
    term_seal_test.cpp
    lucas_sequence_test.cpp
    mersenne_test.cpp
    proof_layout_test.cpp
  USES culehmer_math culehmer_test_support)
