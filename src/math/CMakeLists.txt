add_layer(math
  SOURCES
    mersenne.cpp
  USES GMP::GMP)
