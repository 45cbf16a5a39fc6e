add_layer(common
  SOURCES
    clock_time.cpp
    error_counts.cpp
    hashes.cpp
    io/disk.cpp
    io/sealed_record.cpp
    io/text_file.cpp
    text.cpp
  USES culehmer_platform Blake2 Nettle nlohmann_json::nlohmann_json Utf8::Utf8 Zlib)
target_compile_definitions(culehmer_common PUBLIC CULEHMER_VERSION="${PROJECT_VERSION}")
