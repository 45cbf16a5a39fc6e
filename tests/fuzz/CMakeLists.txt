# Each target is a libFuzzer program where CULEHMER_SANITIZE names fuzzer-no-link. In any other build it
# only replays its seeds, as a test, so that it cannot rot.
function(add_fuzzer name)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
  if(CULEHMER_SANITIZE MATCHES "fuzzer")
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(${name}_fuzzer PRIVATE culehmer_fuzz_replay)
  endif()
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
  add_test(NAME Fuzz.${name} COMMAND ${name}_fuzzer ${seeds})
endfunction()

add_layer(fuzz_replay SOURCES replay.cpp USES culehmer_common)

add_fuzzer(checkpoint culehmer_kinds)
add_fuzzer(owl_save culehmer_kinds)
add_fuzzer(proof culehmer_kinds)
add_fuzzer(settings culehmer_app)
add_fuzzer(tuning culehmer_cufftbench)
add_fuzzer(work_file culehmer_kinds)
