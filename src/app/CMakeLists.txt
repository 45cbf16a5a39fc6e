add_layer(app
  SOURCES
    commands/bench.cpp
    commands/compare.cpp
    commands/info.cpp
    commands/known_residues.cpp
    commands/launch.cpp
    commands/memory_test.cpp
    commands/pause.cpp
    commands/self_test.cpp
    commands/status.cpp
    commands/trial.cpp
    commands/verify.cpp
    commands/work.cpp
    events/event_command.cpp
    events/events.cpp
    options/command_line.cpp
    options/help.cpp
    options/ini_file.cpp
    options/options.cpp
    options/settings.cpp
    options/values.cpp
    pause.cpp
    role.cpp
    ui/console.cpp
    ui/display.cpp
    ui/display_lines.cpp
    ui/keys.cpp
    ui/output_format.cpp
    ui/screen.cpp
    ui/status_json.cpp
    ui/status_text.cpp
    worker_context.cpp
  USES culehmer_run CLI11::CLI11)

add_executable(culehmer main.cpp)
target_link_libraries(culehmer PRIVATE culehmer_app)
