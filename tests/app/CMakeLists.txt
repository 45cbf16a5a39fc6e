add_suite(app
  SOURCES
    assignments_test.cpp
    display_test.cpp
    factoring_test.cpp
    local_trouble_test.cpp
    made_up_kind_test.cpp
    output_format_test.cpp
    program_test.cpp
    prp_program_test.cpp
    released_folder_test.cpp
    self_test_test.cpp
    settings_test.cpp
    shared_folder_test.cpp
    status_test.cpp
    takeover_test.cpp
    watching_test.cpp
  USES culehmer_app culehmer_test_support
  LINUX_SOURCES
    card_commands_test.cpp
    dangling_link_test.cpp
    events_test.cpp
    interruption_test.cpp
    keys_test.cpp
    lost_card_test.cpp
    many_workers_test.cpp
    readings_test.cpp
    workers_test.cpp
  LINUX_USES culehmer_engine_support)
add_dependencies(app_tests culehmer)

if(NOT WIN32)
  add_library(mock_nvml MODULE mock_nvml.cpp)
  add_dependencies(app_tests mock_nvml)
  set_source_files_properties(readings_test.cpp PROPERTIES COMPILE_DEFINITIONS CULEHMER_MOCK_NVML="$<TARGET_FILE:mock_nvml>")
endif()
