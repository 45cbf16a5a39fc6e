add_layer(platform
  SOURCES
    posix/durable_file.cpp
    posix/keyboard.cpp
    posix/local_time.cpp
    posix/locations.cpp
    posix/shared_library.cpp
    posix/stop_signals.cpp
  USES ${CMAKE_DL_LIBS})
