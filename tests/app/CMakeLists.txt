add_suite(app
  SOURCES
    card_commands_test.cpp
    interruption_test.cpp
    keys_test.cpp
    output_format_test.cpp
    program_test.cpp
    self_test_test.cpp
    settings_test.cpp
  USES culehmer_app culehmer_engine_support culehmer_test_support)
add_dependencies(app_tests culehmer)
