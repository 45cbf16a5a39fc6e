add_layer(math
  SOURCES
    lucas_sequence.cpp
    mersenne.cpp
    numbers.cpp
    proof_layout.cpp
    prp_sequence.cpp
    term_seal.cpp
  USES culehmer_common GMP::GMP)
