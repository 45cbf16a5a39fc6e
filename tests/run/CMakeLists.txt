add_suite(run
  SOURCES
    finishing_test.cpp
    forecast_test.cpp
    launcher_test.cpp
    work_queue_test.cpp
    worker_pool_test.cpp
  USES culehmer_run culehmer_test_support
  LINUX_SOURCES
    card_room_test.cpp
    card_trouble_test.cpp
    card_tuning_test.cpp
    engine_chooser_test.cpp
  LINUX_USES culehmer_engine_support)
