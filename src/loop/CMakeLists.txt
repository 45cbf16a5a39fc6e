add_layer(loop
  SOURCES
    calculator.cpp
    meter.cpp
    recovery.cpp
    test_loop.cpp
    user_link.cpp
  USES culehmer_engine)
