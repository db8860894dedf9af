#include "client/input/encoding.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <string_view>

namespace fairsweep {
namespace {

template <typename Unit>
std::string Serialize(std::basic_string_view<Unit> units, bool big_endian) {
  std::string bytes;
  for (const Unit unit : units) {
    for (size_t i = 0; i < sizeof(Unit); ++i) {
      bytes.push_back(static_cast<char>(unit >> (8 * (big_endian ? sizeof(Unit) - 1 - i : i))));
    }
  }
  return bytes;
}

std::string Utf16(std::u16string_view units, bool big_endian = false) {
  return Serialize(units, big_endian);
}

// Also checks that the same comes of it when it arrives a byte at a time.
std::string Decoded(const std::string& bytes) {
  const auto source = [&](const ByteSink& sink) {
    absl::Status status;
    for (size_t i = 0; i < bytes.size() && status.ok(); ++i) status = sink({&bytes[i], 1});
    return status;
  };
  std::string text;
  EXPECT_EQ(DecodeText(source,
                       [&](std::string_view piece) {
                         text.append(piece);
                         return absl::OkStatus();
                       }),
            absl::OkStatus());
  EXPECT_EQ(DecodeText(bytes).value(), text);
  return text;
}

TEST(EncodingTest, DropsTheMarkAndCarriageReturnsOfLineEnds) {
  EXPECT_EQ(Decoded("\xEF\xBB\xBFone\r\ntwo\r\n"), "one\ntwo\n");
  EXPECT_EQ(Decoded("one\rtwo\r"), "one\rtwo\r");
  EXPECT_EQ(Decoded("\r\r\n\n"), "\r\n\n");
  EXPECT_EQ(Decoded("\xEF\xBB"), "\xEF\xBB");
  EXPECT_EQ(Decoded(""), "");
}

TEST(EncodingTest, ReadsWideEncodingsInEitherOrder) {
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(Decoded(Utf16(u"\uFEFFé 学😀\r\n", big_endian)), "é 学😀\n");
    EXPECT_EQ(Decoded(Utf16(u"\uFEFF学習", big_endian)), "学習");
    EXPECT_EQ(Decoded(Utf16(u"name: é😀\r\n", big_endian)), "name: é😀\n");
    EXPECT_EQ(Decoded(Utf16(u"Жили были дед и баба\r\n", big_endian)), "Жили были дед и баба\n");
    EXPECT_EQ(Decoded(Serialize<char32_t>(U"\uFEFFa😀\r\n", big_endian)), "a😀\n");
  }
}

TEST(EncodingTest, ReadsUtf16WithLittleAsciiOrAControlCharacter) {
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(Decoded(Utf16(u"\uFEFFring\a\n", big_endian)), "ring\a\n");
    EXPECT_EQ(Decoded(Utf16(u"Результаты опытов\n", big_endian)), "Результаты опытов\n");
    EXPECT_EQ(Decoded(Utf16(u"id,модель,потеря\n", big_endian)), "id,модель,потеря\n");
    EXPECT_EQ(Decoded(Utf16(u"# 比较两个模型\n", big_endian)), "# 比较两个模型\n");
    EXPECT_EQ(Decoded(Utf16(u"一个模型\n两个模型\n", big_endian)), "一个模型\n两个模型\n");
    EXPECT_EQ(Decoded(Utf16(u"Hi\n", big_endian)), "Hi\n");
    EXPECT_EQ(Decoded(Utf16(u"a\n", big_endian)), "a\n");
  }
}

TEST(EncodingTest, RefusesUtf16ThatWasCutShort) {
  EXPECT_THAT(DecodeText(Utf16(u"\uFEFFOnce upon a time") + "x").status().message(),
              testing::HasSubstr("UTF-16 but damaged"));
}

TEST(EncodingTest, LeavesOtherBytesAlone) {
  const std::string latin1 = "caf\xE9 au lait\n";
  EXPECT_EQ(Decoded(latin1), latin1);
  const std::string stray_nul = std::string(100, 'a') + '\n' + '\0' + std::string(100, 'b');
  EXPECT_EQ(Decoded(stray_nul), stray_nul);
  const std::string token_ids = Utf16(u"\x20\x41\x07\x300\x02\x20");
  EXPECT_EQ(Decoded(token_ids), token_ids);
}

TEST(EncodingTest, LeavesBinaryDataAloneEvenBehindWhatLooksLikeAMark) {
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  std::string bytes = "\r\n";
  while (bytes.size() < 100'000) bytes.push_back(static_cast<char>(random()));
  EXPECT_EQ(Decoded(bytes), bytes);
  EXPECT_EQ(Decoded("\xFF\xFE" + bytes), "\xFF\xFE" + bytes);
}

TEST(EncodingTest, FindsTheFirstByteThatIsNotText) {
  EXPECT_EQ(FindNonText("é学"), std::string_view::npos);
  EXPECT_EQ(FindNonText("é\xE9 "), 2U);
  EXPECT_EQ(FindNonText({"a\0", 2}), 1U);
}

}  // namespace
}  // namespace fairsweep
