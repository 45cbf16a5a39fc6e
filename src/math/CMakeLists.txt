add_layer(math
  SOURCES
    lucas_sequence.cpp
    mersenne.cpp
  USES GMP::GMP)
