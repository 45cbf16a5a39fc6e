#include "common/io/sealed_record.h"

#include <gmock/gmock.h>

namespace culehmer {
namespace {

using testing::ThrowsMessage;

TEST(SealedRecord, KeepsItsMembersAndAnyBytes) {
  const std::string body("\n\xFF\0}", 4);
  const std::string bytes = sealRecord("sample-1", {{"count", UINT64_MAX}, {"text", "a\n\"b"}}, body);
  const Record record = openRecord(bytes, "sample-1");
  EXPECT_EQ(record.get<std::uint64_t>("count"), UINT64_MAX);
  EXPECT_EQ(record.get<std::string>("text"), "a\n\"b");
  EXPECT_EQ(record.body, body);
  for (const std::string member : {"text", "absent"}) {
    EXPECT_THAT([&] { return record.get<int>(member); },
                ThrowsMessage<InputError>("has no proper " + member));
  }
}

TEST(SealedRecord, IsRefusedIfCutShortAlteredOrOfAnotherFormat) {
  const std::string bytes = sealRecord("sample-1", {{"count", 5}}, "body");
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string altered = bytes;
    altered[i] ^= 1;
    EXPECT_THROW(openRecord(altered, "sample-1"), InputError) << i;
    EXPECT_THROW(openRecord(bytes.substr(0, i), "sample-1"), InputError) << i;
  }
  EXPECT_THAT([&] { openRecord(bytes, "sample"); }, ThrowsMessage<InputError>("is not in the format sample"));
}

}  // namespace
}  // namespace culehmer
