add_layer(primality
  SOURCES
    ll_confirmation.cpp
    ll_history.cpp
    ll_loop.cpp
    ll_stepper.cpp
    lucas_lehmer.cpp
    supervisor.cpp
  USES culehmer_files)
