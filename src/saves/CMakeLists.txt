add_layer(saves
  SOURCES
    cert_start.cpp
    checkpoint.cpp
    checkpoint_store.cpp
    progress_file.cpp
    proof_file.cpp
    proof_store.cpp
    prp_checkpoint.cpp
    prp_store.cpp
    save_files.cpp
  USES culehmer_common culehmer_math culehmer_platform)
