add_layer(run
  SOURCES
    finishing.cpp
    work_queue.cpp
    work_settings.cpp
  USES culehmer_cufftbench culehmer_primality culehmer_work)
