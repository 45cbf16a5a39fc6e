add_layer(saves
  SOURCES
    finished_saves.cpp
    peek.cpp
    save_files.cpp
    save_listing.cpp
    test_files.cpp
  USES culehmer_math)
