add_layer(files
  SOURCES
    checkpoint.cpp
    checkpoint_store.cpp
    disk.cpp
    error_counts.cpp
    finishing.cpp
    numbers.cpp
    results.cpp
    text_file.cpp
    work_file.cpp
    work_line.cpp
  USES culehmer_common culehmer_math culehmer_platform nlohmann_json::nlohmann_json)
