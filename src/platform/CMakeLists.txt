set(sources
  child_process.cpp
  desktop.cpp
  disk_reservation.cpp
  durable_file.cpp
  held_file.cpp
  keyboard.cpp
  local_time.cpp
  locations.cpp
  path_text.cpp
  shared_library.cpp
  shell_command.cpp
  stop_signals.cpp
  terminal.cpp
  utf8_output.cpp)
list(TRANSFORM sources PREPEND ${PLATFORM_FOLDER}/)
add_layer(platform SOURCES ${sources} USES ${CMAKE_DL_LIBS})

if(WIN32)
  # A linker takes no resource from a static library, so each program gets the manifest as a source.
  target_sources(culehmer_platform INTERFACE
    $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${CMAKE_CURRENT_SOURCE_DIR}/windows/utf8.$<IF:$<BOOL:${MSVC}>,manifest,rc>>)
endif()
