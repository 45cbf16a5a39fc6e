add_layer(run
  SOURCES
    card.cpp
    card_tuning.cpp
    crew.cpp
    engine_chooser.cpp
    finishing.cpp
    finishing_note.cpp
    forced_length.cpp
    held_proofs.cpp
    jobs.cpp
    launcher.cpp
    primes.cpp
    recorder.cpp
    work_loop.cpp
    work_settings.cpp
    worker.cpp
  USES culehmer_cufftbench culehmer_primality culehmer_work)
