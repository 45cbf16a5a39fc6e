add_suite(gpu
  SOURCES
    kernel_cache_test.cpp
    memory_test_test.cpp
    $<$<BOOL:${CULEHMER_HAS_CUDA}>:compiler_test.cpp>
  USES culehmer_engine_support culehmer_test_support)
