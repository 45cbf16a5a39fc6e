add_suite(gpu
  SOURCES
    card_name_test.cpp
    kernel_cache_test.cpp
    library_search_test.cpp
    watchdog_test.cpp
  USES culehmer_test_support
  LINUX_SOURCES
    memory_test_test.cpp
    rationed_device_test.cpp
  LINUX_USES culehmer_engine_support)

if(TOOLKIT_VERSION)
  add_suite(compiler
    SOURCES compiler_stop_test.cpp compiler_test.cpp
    USES culehmer_engine
    LINUX_SOURCES compiler_search_test.cpp)
  set_source_files_properties(compiler_search_test.cpp compiler_stop_test.cpp compiler_test.cpp PROPERTIES
    COMPILE_OPTIONS "${TOOLKIT_FLAGS}" COMPILE_DEFINITIONS CULEHMER_MOCK_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
endif()

# add_mock_nvrtc(FILE MAJOR MINOR OLDEST_CAPABILITY), in a folder that is on no search path.
function(add_mock_nvrtc file major minor capability)
  add_library(mock-${file} SHARED mock_nvrtc.cpp)
  target_compile_definitions(mock-${file} PRIVATE MAJOR=${major} MINOR=${minor} OLDEST_CAPABILITY=${capability})
  set_target_properties(mock-${file} PROPERTIES OUTPUT_NAME ${file} PREFIX "" SUFFIX "")
  add_dependencies(compiler_tests mock-${file})
endfunction()

if(TOOLKIT_VERSION AND NOT WIN32)
  add_mock_nvrtc(nvrtc-old.so 12 99 50)
  add_mock_nvrtc(libnvrtc-builtins.so.12.99 12 99 50)
  add_mock_nvrtc(nvrtc-new.so 13 99 75)
  add_mock_nvrtc(libnvrtc-builtins.so.13.99 13 99 75)
  add_mock_nvrtc(nvrtc-alone.so 13 98 75)

  add_library(mock_driver SHARED mock_driver.cpp)
  target_include_directories(mock_driver PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(mock_driver PROPERTIES OUTPUT_NAME libcuda.so.1 PREFIX "" SUFFIX "")
  add_suite(driver SOURCES driver_test.cpp USES culehmer_app)
  add_dependencies(driver_tests mock_driver)
  set_source_files_properties(driver_test.cpp mock_driver.cpp PROPERTIES
    COMPILE_OPTIONS "${TOOLKIT_FLAGS}" COMPILE_DEFINITIONS CULEHMER_MOCK_DRIVER="$<TARGET_FILE:mock_driver>")
endif()
