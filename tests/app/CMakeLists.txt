add_suite(app
  SOURCES
    interruption_test.cpp
    keys_test.cpp
    output_format_test.cpp
    program_test.cpp
    self_test_test.cpp
    settings_test.cpp
  USES culehmer_app culehmer_test_support)
add_dependencies(app_tests culehmer)
