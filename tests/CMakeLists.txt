find_package(GTest REQUIRED)
include(GoogleTest)

# Test bodies are half of all that is compiled, and gain nothing from the optimizer.
set(CULEHMER_TEST_FLAGS "" CACHE STRING "More compiler flags for the tests' own sources, such as -O0")
add_library(test_options INTERFACE)
target_compile_options(test_options INTERFACE ${CULEHMER_TEST_FLAGS})

add_precompiled(test_headers HEADERS ${COMMON_HEADERS} <gmock/gmock.h> USES GMP::GMP GTest::gmock test_options)

# add_suite(name SOURCES ... USES ... [LINUX_SOURCES ...] [LINUX_USES ...]) makes the test program <name>_tests.
# With WHOLE it is one test to CTest.
# For Linux only are the tests that send signals, and those that run kernels on the host.
function(add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 SUITE "WHOLE" "" "SOURCES;USES;LINUX_SOURCES;LINUX_USES")
  if(NOT WIN32)
    list(APPEND SUITE_SOURCES ${SUITE_LINUX_SOURCES})
    list(APPEND SUITE_USES ${SUITE_LINUX_USES})
  endif()
  add_executable(${name}_tests ${SUITE_SOURCES})
  target_link_libraries(${name}_tests PRIVATE
    culehmer_options test_options GTest::gmock GTest::gtest_main ${SUITE_USES})
  use_precompiled(${name}_tests test_headers)
  if(SUITE_WHOLE)
    add_test(NAME ${name}_tests COMMAND ${name}_tests --gtest_brief=1)
    set_tests_properties(${name}_tests PROPERTIES TIMEOUT 7200 SKIP_REGULAR_EXPRESSION "needs a GPU: .*PASSED  . 0 tests")
  else()
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)
  endif()
endfunction()

add_subdirectory(cufftbench)
add_subdirectory(engine)
add_subdirectory(gpu)
add_subdirectory(math)

add_subdirectory(support)
add_subdirectory(app)
add_subdirectory(common)
add_subdirectory(fuzz)
add_subdirectory(kinds)
add_subdirectory(loop)
add_subdirectory(platform)
add_subdirectory(run)
add_subdirectory(saves)
add_subdirectory(work)
if(NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
  add_subdirectory(unattended)
endif()
