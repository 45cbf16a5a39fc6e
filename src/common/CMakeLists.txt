add_layer(common
  SOURCES
    background_queue.cpp
    words.cpp)
target_compile_definitions(culehmer_common PUBLIC CULEHMER_VERSION="${PROJECT_VERSION}")
