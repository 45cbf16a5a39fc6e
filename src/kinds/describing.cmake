# The files in which each kind describes itself to the rest of the program.
target_sources(culehmer_kinds PRIVATE
  cert/cert_kind.cpp
  kind.cpp
  ll/ll_kind.cpp
  ll/ll_line.cpp
  prp/prp_kind.cpp)
target_link_libraries(culehmer_kinds PUBLIC culehmer_work)
