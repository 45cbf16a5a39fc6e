add_layer(primality
  SOURCES
    ll/ll_confirmation.cpp
    ll/ll_history.cpp
    ll/ll_loop.cpp
    ll/ll_stepper.cpp
    ll/lucas_lehmer.cpp
    loop/meter.cpp
    loop/recovery.cpp
    loop/user_link.cpp
    proof/calculator.cpp
    proof/proof.cpp
    proof/proving.cpp
    proof/term_chain.cpp
    prp/gerbicz_stepper.cpp
    prp/prp.cpp
    prp/prp_loop.cpp
  USES culehmer_saves)
