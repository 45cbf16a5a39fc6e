add_layer(cufftbench
  SOURCES
    choice/catalog.cpp
    choice/cudalucas_tables.cpp
    choice/round_off_limit.cpp
    choice/engine_choice.cpp
    choice/tuning_file.cpp
    measure/bench.cpp
    measure/measurement.cpp
    measure/race.cpp
    report/bench_files.cpp
    report/chart.cpp
    report/comparison.cpp
    report/comparison_output.cpp
    report/report.cpp
    search/contender.cpp
    search/plan_table.cpp
    search/search.cpp
  USES culehmer_common culehmer_engine nlohmann_json::nlohmann_json)
set_source_files_properties(report/report.cpp PROPERTIES COMPILE_DEFINITIONS
  "CULEHMER_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
