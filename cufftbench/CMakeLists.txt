add_layer(cufftbench
  SOURCES
    bench.cpp
    bench_files.cpp
    built_in_ratings.cpp
    catalog.cpp
    chart.cpp
    comparison.cpp
    comparison_output.cpp
    cudalucas_tables.cpp
    engine_chooser.cpp
    measurement.cpp
    method.cpp
    report.cpp
    round_off_limit.cpp
    tuning_file.cpp
  USES culehmer_common culehmer_engine culehmer_files nlohmann_json::nlohmann_json)
set_source_files_properties(report.cpp PROPERTIES COMPILE_DEFINITIONS
  "CULEHMER_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
