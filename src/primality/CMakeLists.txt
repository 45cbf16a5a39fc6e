add_layer(primality
  SOURCES
    calculator.cpp
    gerbicz_stepper.cpp
    ll_confirmation.cpp
    ll_history.cpp
    ll_loop.cpp
    ll_stepper.cpp
    lucas_lehmer.cpp
    meter.cpp
    proof.cpp
    proving.cpp
    prp.cpp
    prp_loop.cpp
    recovery.cpp
    supervisor.cpp
    term_chain.cpp
  USES culehmer_files)
