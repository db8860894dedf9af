#include "client/tokenizers/bert_characters.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <span>

#include "absl/strings/ascii.h"

namespace fairsweep::tokenizers {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

// The library takes its categories from Unicode 8 and its decompositions from Unicode 9, so to it
// these later marks, punctuation, format characters and composites are letters.
constexpr auto kAfterUnicode8 = std::to_array<Range>(
    {{0x61D, 0x61D},     {0x7FD, 0x7FD},     {0x890, 0x891},     {0x897, 0x89F},
     {0x8CA, 0x8E2},     {0x9FD, 0x9FE},     {0xA76, 0xA76},     {0xAFA, 0xAFF},
     {0xB55, 0xB55},     {0xC04, 0xC04},     {0xC3C, 0xC3C},     {0xC77, 0xC77},
     {0xC84, 0xC84},     {0xD00, 0xD00},     {0xD3B, 0xD3C},     {0xD81, 0xD81},
     {0xEBA, 0xEBA},     {0xECE, 0xECE},     {0x1715, 0x1715},   {0x180F, 0x180F},
     {0x1885, 0x1886},   {0x1ABF, 0x1ADD},   {0x1AE0, 0x1AEB},   {0x1B4E, 0x1B4F},
     {0x1B7D, 0x1B7F},   {0x1DF6, 0x1DFB},   {0x2E43, 0x2E4F},   {0x2E52, 0x2E5D},
     {0xA82C, 0xA82C},   {0xA8C5, 0xA8C5},   {0xA8FF, 0xA8FF},   {0xA9BD, 0xA9BD},
     {0x105C9, 0x105C9}, {0x105E4, 0x105E4}, {0x10D24, 0x10D27}, {0x10D69, 0x10D6E},
     {0x10EAB, 0x10EAD}, {0x10ED0, 0x10ED0}, {0x10EFA, 0x10EFF}, {0x10F46, 0x10F50},
     {0x10F55, 0x10F59}, {0x10F82, 0x10F89}, {0x11070, 0x11070}, {0x11073, 0x11074},
     {0x110C2, 0x110C2}, {0x110CD, 0x110CD}, {0x111CF, 0x111CF}, {0x1123E, 0x1123E},
     {0x11241, 0x11241}, {0x1133B, 0x1133B}, {0x11383, 0x11383}, {0x11385, 0x11385},
     {0x1138E, 0x1138E}, {0x11391, 0x11391}, {0x113BB, 0x113C0}, {0x113C5, 0x113C5},
     {0x113C7, 0x113C8}, {0x113CE, 0x113D0}, {0x113D2, 0x113D2}, {0x113D4, 0x113D5},
     {0x113D7, 0x113D8}, {0x113E1, 0x113E2}, {0x11438, 0x1143F}, {0x11442, 0x11444},
     {0x11446, 0x11446}, {0x1144B, 0x1144F}, {0x1145A, 0x1145B}, {0x1145D, 0x1145E},
     {0x11660, 0x1166C}, {0x116B9, 0x116B9}, {0x1182F, 0x11837}, {0x11839, 0x1183B},
     {0x11938, 0x11938}, {0x1193B, 0x1193E}, {0x11943, 0x11946}, {0x119D4, 0x119D7},
     {0x119DA, 0x119DB}, {0x119E0, 0x119E0}, {0x119E2, 0x119E2}, {0x11A01, 0x11A0A},
     {0x11A33, 0x11A38}, {0x11A3B, 0x11A47}, {0x11A51, 0x11A56}, {0x11A59, 0x11A5B},
     {0x11A8A, 0x11A96}, {0x11A98, 0x11A9C}, {0x11A9E, 0x11AA2}, {0x11B00, 0x11B09},
     {0x11B60, 0x11B60}, {0x11B62, 0x11B64}, {0x11B66, 0x11B66}, {0x11BE1, 0x11BE1},
     {0x11C30, 0x11C36}, {0x11C38, 0x11C3D}, {0x11C3F, 0x11C3F}, {0x11C41, 0x11C45},
     {0x11C70, 0x11C71}, {0x11C92, 0x11CA7}, {0x11CAA, 0x11CB0}, {0x11CB2, 0x11CB3},
     {0x11CB5, 0x11CB6}, {0x11D31, 0x11D36}, {0x11D3A, 0x11D3A}, {0x11D3C, 0x11D3D},
     {0x11D3F, 0x11D45}, {0x11D47, 0x11D47}, {0x11D90, 0x11D91}, {0x11D95, 0x11D95},
     {0x11D97, 0x11D97}, {0x11EF3, 0x11EF4}, {0x11EF7, 0x11EF8}, {0x11F00, 0x11F01},
     {0x11F36, 0x11F3A}, {0x11F40, 0x11F4F}, {0x11F5A, 0x11F5A}, {0x11FFF, 0x11FFF},
     {0x12FF1, 0x12FF2}, {0x13430, 0x13440}, {0x13447, 0x13455}, {0x1611E, 0x16129},
     {0x1612D, 0x1612F}, {0x16D68, 0x16D6A}, {0x16D6D, 0x16D6F}, {0x16E97, 0x16E9A},
     {0x16F4F, 0x16F4F}, {0x16FE2, 0x16FE2}, {0x16FE4, 0x16FE4}, {0x16FF0, 0x16FF1},
     {0x1CF00, 0x1CF2D}, {0x1CF30, 0x1CF46}, {0x1E000, 0x1E006}, {0x1E008, 0x1E018},
     {0x1E01B, 0x1E021}, {0x1E023, 0x1E024}, {0x1E026, 0x1E02A}, {0x1E08F, 0x1E08F},
     {0x1E130, 0x1E136}, {0x1E2AE, 0x1E2AE}, {0x1E2EC, 0x1E2EF}, {0x1E4EC, 0x1E4EF},
     {0x1E5EE, 0x1E5EF}, {0x1E5FF, 0x1E5FF}, {0x1E6E3, 0x1E6E3}, {0x1E6E6, 0x1E6E6},
     {0x1E6EE, 0x1E6EF}, {0x1E6F5, 0x1E6F5}, {0x1E944, 0x1E94A}, {0x1E95E, 0x1E95F}});

// Those of the above whose combining class it does know.
constexpr auto kUnicode9Marks = std::to_array<Range>({{0x8D4, 0x8E1},
                                                      {0x1DFB, 0x1DFB},
                                                      {0x11442, 0x11442},
                                                      {0x11446, 0x11446},
                                                      {0x11C3F, 0x11C3F},
                                                      {0x1E000, 0x1E006},
                                                      {0x1E008, 0x1E018},
                                                      {0x1E01B, 0x1E021},
                                                      {0x1E023, 0x1E024},
                                                      {0x1E026, 0x1E02A},
                                                      {0x1E944, 0x1E94A}});

// As the library has them, which starts Extension E late.
constexpr auto kChinese = std::to_array<Range>({{0x3400, 0x4DBF},
                                                {0x4E00, 0x9FFF},
                                                {0xF900, 0xFAFF},
                                                {0x20000, 0x2A6DF},
                                                {0x2A700, 0x2B81F},
                                                {0x2B920, 0x2CEAF},
                                                {0x2F800, 0x2FA1F}});

bool IsIn(std::span<const Range> sorted, char32_t code) {
  const auto range = std::ranges::lower_bound(sorted, code, {}, &Range::last);
  return range != sorted.end() && range->first <= code;
}

utf8proc_category_t CategoryInUnicode8(int32_t code) {
  if (code == 0x166D || code == 0x111C9) return UTF8PROC_CATEGORY_PO;
  if (code == 0x1734 || code == 0x1171E) return UTF8PROC_CATEGORY_MN;
  return utf8proc_category(code);
}

Role RoleOf(int32_t code) {
  if (code < 0x80 && absl::ascii_ispunct(code)) return Role::kAlone;
  const utf8proc_category_t category = CategoryInUnicode8(code);
  if (category == UTF8PROC_CATEGORY_MN) return Role::kAccent;
  if (category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO) return Role::kAlone;
  if (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP) return Role::kSpace;
  return Role::kLetter;
}

int CombiningClass(int32_t code) { return utf8proc_get_property(code)->combining_class; }

bool IsControl(int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
         category == UTF8PROC_CATEGORY_CO;
}

}  // namespace

absl::InlinedVector<BertCharacter, 4> NormalizeForBert(char32_t code) {
  const auto number = static_cast<int32_t>(code);
  if (code < 0x80 && absl::ascii_isalnum(code)) {
    return {{static_cast<char32_t>(absl::ascii_tolower(code)), Role::kLetter}};
  }
  if (code == ' ' || code == '\t' || code == '\n' || code == '\r') return {{' ', Role::kSpace}};
  if (IsIn(kAfterUnicode8, code)) {
    return {{code, Role::kLetter, IsIn(kUnicode9Marks, code) ? CombiningClass(number) : 0}};
  }
  if (code == 0xFFFD || IsControl(number)) return {};

  std::array<int32_t, 4> parts{};  // Unicode's longest canonical decomposition.
  const auto count = utf8proc_decompose_char(number, parts.data(), std::ssize(parts),
                                             UTF8PROC_DECOMPOSE, /*last_boundclass=*/nullptr);
  absl::InlinedVector<BertCharacter, 4> normal;
  for (const int32_t part : std::span(parts).first(std::min(count, std::ssize(parts)))) {
    normal.push_back({static_cast<char32_t>(utf8proc_tolower(part)),
                      IsIn(kChinese, code) ? Role::kAlone : RoleOf(part), CombiningClass(part)});
  }
  return normal;
}

}  // namespace fairsweep::tokenizers
