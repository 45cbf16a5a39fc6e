add_layer(loop
  SOURCES
    calculator.cpp
    meter.cpp
    recovery.cpp
    stopwatch.cpp
    test_loop.cpp
    user_link.cpp
  USES culehmer_engine)
