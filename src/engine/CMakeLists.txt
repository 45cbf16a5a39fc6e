add_layer(engine
  SOURCES
    gmp/gmp_engine.cpp
  USES culehmer_math)
