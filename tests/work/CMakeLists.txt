add_suite(work
  SOURCES
    added_work_test.cpp
    locks_test.cpp
    results_index_test.cpp
    results_test.cpp
    work_file_test.cpp
    work_line_test.cpp
  USES culehmer_kinds culehmer_test_support)
