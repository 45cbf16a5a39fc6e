# A script: writes OUTPUT, a source file that holds the text of HEADERS, which are paths below ROOT.
set(arrays "")
set(entries "")
set(index 0)
foreach(header IN LISTS HEADERS)
  # As bytes, since MSVC limits the length of a string literal.
  file(READ ${ROOT}/${header} hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  string(APPEND arrays "constexpr char kText${index}[] = {${bytes} 0};\n")
  string(APPEND entries "    {\"${header}\", {kText${index}, sizeof kText${index} - 1}},\n")
  math(EXPR index "${index} + 1")
endforeach()

file(WRITE ${OUTPUT} "#include \"gpu/kernel_source.h\"
namespace culehmer::gpu {
namespace {
${arrays}constexpr EmbeddedHeader kHeaders[] = {
${entries}};
}  // namespace
std::span<const EmbeddedHeader> embeddedHeaders() { return kHeaders; }
}  // namespace culehmer::gpu
")
