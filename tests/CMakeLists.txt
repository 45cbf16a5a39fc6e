find_package(GTest REQUIRED)
include(GoogleTest)

# add_suite(name SOURCES ... USES ...) makes the test program <name>_tests.
function(add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 SUITE "" "" "SOURCES;USES")
  add_executable(${name}_tests ${SUITE_SOURCES})
  target_link_libraries(${name}_tests PRIVATE culehmer_options GTest::gmock GTest::gtest_main ${SUITE_USES})
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)
endfunction()

add_subdirectory(cufftbench)
add_subdirectory(engine)
add_subdirectory(gpu)
add_subdirectory(math)

add_subdirectory(support)
add_subdirectory(app)
add_subdirectory(common)
add_subdirectory(files)
add_subdirectory(fuzz)
add_subdirectory(primality)
