add_layer(math
  SOURCES
    lucas_sequence.cpp
    mersenne.cpp
    proof_layout.cpp
    prp_sequence.cpp
  USES GMP::GMP)
