add_suite(primality
  SOURCES
    batch_sizer_test.cpp
    checksums_test.cpp
    faults_test.cpp
    gmp_engine_test.cpp
    lucas_lehmer_test.cpp
    proof_power_test.cpp
    proof_test.cpp
    prp_faults_test.cpp
    prp_test.cpp
    resume_test.cpp
    seal_test.cpp
    take_over_test.cpp
    term_trouble_test.cpp
  LINUX_SOURCES
    full_disk_test.cpp
  USES culehmer_primality culehmer_test_support)
