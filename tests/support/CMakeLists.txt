add_layer(test_support
  SOURCES
    faulty_engines.cpp
    folder.cpp
    owl_writer.cpp
    program.cpp
    ${PLATFORM_FOLDER}/program.cpp
    reference.cpp
  USES culehmer_engine culehmer_kinds)
target_include_directories(culehmer_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(culehmer_test_support PRIVATE
  CULEHMER_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CULEHMER_PROGRAM="$<TARGET_FILE:culehmer>")
