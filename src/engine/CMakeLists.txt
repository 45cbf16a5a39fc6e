add_layer(engine
  SOURCES
    cufft/cufft_engine.cpp
    cufft/cufft_family.cpp
    cufft/cufft_lengths.cpp
    dwt/dwt_engine.cpp
    dwt/precise_powers.cpp
    dwt/weights.cpp
    dwt/word_layout.cpp
    family.cpp
    fused/fused_engine.cpp
    fused/fused_family.cpp
    fused/fused_sources.cpp
    fused/plans/hints.cpp
    fused/plans/plans.cpp
    fused/root_tables.cpp
    gmp/gmp_engine.cpp
  USES culehmer_gpu culehmer_math)
