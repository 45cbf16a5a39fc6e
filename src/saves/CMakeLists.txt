add_layer(saves
  SOURCES
    cert_start.cpp
    finished_saves.cpp
    floor_file.cpp
    ll_checkpoint.cpp
    progress_file.cpp
    proof_file.cpp
    proof_publishing.cpp
    proof_store.cpp
    prp_checkpoint.cpp
    save_files.cpp
    term_folders.cpp
    test_files.cpp
  USES culehmer_common culehmer_math culehmer_platform)
