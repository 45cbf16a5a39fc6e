add_layer(saves
  SOURCES
    checkpoint_store.cpp
    finished_saves.cpp
    save_listing.cpp
    test_files.cpp
  USES culehmer_math)
