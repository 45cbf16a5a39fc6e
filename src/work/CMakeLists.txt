add_layer(work
  SOURCES
    added_work.cpp
    folder_files.cpp
    ll_numbers.cpp
    locks.cpp
    recorded_results.cpp
    refusals.cpp
    results.cpp
    work_fields.cpp
    work_file.cpp
    work_line.cpp
    work_queue.cpp
  USES culehmer_common culehmer_math culehmer_platform nlohmann_json::nlohmann_json)
