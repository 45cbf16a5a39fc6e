add_layer(platform
  SOURCES
    posix/locations.cpp
    posix/shared_library.cpp
  USES ${CMAKE_DL_LIBS})
