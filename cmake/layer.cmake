add_library(culehmer_fmt STATIC ${CMAKE_CURRENT_LIST_DIR}/fmt.cpp)
target_include_directories(culehmer_fmt SYSTEM PUBLIC $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_options(culehmer_fmt PRIVATE $<$<BOOL:${MSVC}>:/utf-8>)

# What every target shares: the include roots, fmt and the warnings.
add_library(culehmer_options INTERFACE)
target_include_directories(culehmer_options INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
target_link_libraries(culehmer_options INTERFACE culehmer_fmt Threads::Threads)
if(MSVC)
  target_compile_options(culehmer_options INTERFACE /W4 /utf-8 /Zc:preprocessor $<$<BOOL:${CULEHMER_WERROR}>:/WX>)
else()
  target_compile_options(culehmer_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion $<$<BOOL:${CULEHMER_WERROR}>:-Werror>)
endif()
if(CULEHMER_SANITIZE)
  target_compile_options(culehmer_options INTERFACE -fsanitize=${CULEHMER_SANITIZE} -fno-sanitize-recover=all -g1)
  target_compile_definitions(culehmer_options INTERFACE _GLIBCXX_ASSERTIONS)
  target_link_options(culehmer_options INTERFACE -fsanitize=${CULEHMER_SANITIZE})
endif()

# add_precompiled(name HEADERS ... USES ...) compiles headers once, for use_precompiled(target name).
function(add_precompiled name)
  cmake_parse_arguments(PARSE_ARGV 1 PRECOMPILED "" "" "HEADERS;USES")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} STATIC ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE culehmer_options ${PRECOMPILED_USES})
  target_precompile_headers(${name} PRIVATE ${PRECOMPILED_HEADERS})
endfunction()

function(use_precompiled target name)
  target_precompile_headers(${target} REUSE_FROM ${name})
endfunction()

set(COMMON_HEADERS <algorithm> <chrono> <filesystem> <fstream> <functional> <future> <map> <optional> <random>
  <span> <sstream> <fmt/format.h> <gmpxx.h>)
add_precompiled(common_headers HEADERS ${COMMON_HEADERS} USES GMP::GMP)

# Only these layers have loops over a whole residue. The rest compiles much sooner with less optimization.
# Each level needs precompiled headers of its own.
if(CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_CXX_FLAGS_RELEASE MATCHES -O3)
  string(REPLACE -O3 -O1 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  set(OPTIMIZED_LAYERS common engine)
  add_precompiled(optimized_headers HEADERS ${COMMON_HEADERS} USES GMP::GMP)
  target_compile_options(optimized_headers PRIVATE -O3)
  add_dependencies(common_headers optimized_headers) # for the linter, which builds only the headers
endif()

# add_layer(name SOURCES ... USES ...) makes the static library culehmer_<name>.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "" "SOURCES;USES")
  add_library(culehmer_${name} STATIC ${LAYER_SOURCES})
  target_link_libraries(culehmer_${name} PUBLIC culehmer_options ${LAYER_USES})
  if(CULEHMER_UNITY AND NOT CMAKE_CURRENT_SOURCE_DIR MATCHES "/tests/[a-z/]+$")
    set_target_properties(culehmer_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS LAYER_SOURCES)
      get_filename_component(folder ${source} DIRECTORY)
      string(MAKE_C_IDENTIFIER "${name}_${folder}" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endif()
  if(name IN_LIST OPTIMIZED_LAYERS)
    target_compile_options(culehmer_${name} PRIVATE -O3)
    use_precompiled(culehmer_${name} optimized_headers)
  else()
    use_precompiled(culehmer_${name} common_headers)
  endif()
endfunction()
