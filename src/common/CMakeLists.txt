add_layer(common
  SOURCES
    background_queue.cpp
    hashes.cpp
    words.cpp
  USES Nettle::Nettle)
target_compile_definitions(culehmer_common PUBLIC CULEHMER_VERSION="${PROJECT_VERSION}")
