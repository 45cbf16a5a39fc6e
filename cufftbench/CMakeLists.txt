add_layer(cufftbench
  SOURCES
    engine_chooser.cpp
  USES culehmer_engine)
