add_layer(work
  SOURCES
    added_work.cpp
    folder_files.cpp
    locks.cpp
    results.cpp
    results_index.cpp
    work_fields.cpp
    work_file.cpp
    work_line.cpp
  USES culehmer_common culehmer_math culehmer_platform nlohmann_json::nlohmann_json)
