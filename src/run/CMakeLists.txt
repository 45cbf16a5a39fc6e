add_layer(run
  SOURCES
    card.cpp
    engine_chooser.cpp
    finishing.cpp
    jobs.cpp
    work_loop.cpp
    work_settings.cpp
    worker.cpp
  USES culehmer_cufftbench culehmer_primality culehmer_work)
