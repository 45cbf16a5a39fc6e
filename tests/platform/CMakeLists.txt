add_suite(platform
  SOURCES
    platform_test.cpp
  USES culehmer_run culehmer_platform culehmer_test_support)
add_dependencies(platform_tests culehmer)
