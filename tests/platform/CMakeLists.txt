add_suite(platform
  SOURCES
    platform_test.cpp
  USES culehmer_run culehmer_platform culehmer_test_support)
if(WIN32)
  target_sources(platform_tests PRIVATE windows_test.cpp)
endif()
add_dependencies(platform_tests culehmer)
