# The real AutoPrimeNet, a real Slurm and a real shell. Each test says what it lacks, and skips.
set(CULEHMER_AUTOPRIMENET "" CACHE FILEPATH "AutoPrimeNet's autoprimenet.py, to test against")
find_package(Python3 COMPONENTS Interpreter)

function(add_unattended_test name script)
  if(Python3_FOUND)
    add_test(NAME Unattended.${name}
      COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} $<TARGET_FILE:culehmer> ${ARGN})
    set_tests_properties(Unattended.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
  endif()
endfunction()

add_unattended_test(AutoPrimeNet autoprimenet_test.py ${CULEHMER_AUTOPRIMENET})
add_unattended_test(Slurm slurm_test.py)
add_unattended_test(Terminal terminal_test.py)
