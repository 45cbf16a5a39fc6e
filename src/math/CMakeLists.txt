add_layer(math
  SOURCES
    checksum.cpp
    lucas_seal.cpp
    lucas_sequence.cpp
    mersenne.cpp
    numbers.cpp
    proof_layout.cpp
    prp_sequence.cpp
  USES culehmer_common GMP::GMP)
