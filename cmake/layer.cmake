# What every target shares: the include roots, fmt and the warnings.
add_library(culehmer_options INTERFACE)
target_include_directories(culehmer_options INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
target_link_libraries(culehmer_options INTERFACE fmt::fmt-header-only Threads::Threads)
if(MSVC)
  target_compile_options(culehmer_options INTERFACE /W4 /utf-8 $<$<BOOL:${CULEHMER_WERROR}>:/WX>)
else()
  target_compile_options(culehmer_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion $<$<BOOL:${CULEHMER_WERROR}>:-Werror>)
endif()
if(CULEHMER_SANITIZE)
  target_compile_options(culehmer_options INTERFACE -fsanitize=${CULEHMER_SANITIZE} -fno-sanitize-recover=all -g1)
  target_compile_definitions(culehmer_options INTERFACE _GLIBCXX_ASSERTIONS)
  target_link_options(culehmer_options INTERFACE -fsanitize=${CULEHMER_SANITIZE})
endif()

# add_layer(name SOURCES ... USES ...) makes the static library culehmer_<name>.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "" "SOURCES;USES")
  add_library(culehmer_${name} STATIC ${LAYER_SOURCES})
  target_link_libraries(culehmer_${name} PUBLIC culehmer_options ${LAYER_USES})
endfunction()
