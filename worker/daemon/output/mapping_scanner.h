#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fairsweep {

// Takes one number from the front of `text`, as programs print it: 0.91, .5, 1e999, -nan(ind),
// 1.#INF, "0.91", [0.91], np.float32(0.91), tensor(0.91, device='cuda:0'). Anything that could mean
// another number, such as 91% or [0.9, 0.8], gives nothing and leaves `text` as it was.
std::optional<double> TakePrintedNumber(std::string_view& text);

// As a terminal shows it.
std::string WithoutColours(std::string_view line);

// The keys that may count steps, the finest first. All but "step" are metrics as well.
inline constexpr auto kStepKeys =
    std::to_array<std::string_view>({"step", "global_step", "iteration", "iter", "epoch"});

// The start of a line, fit for AttemptEnding.unread. Its keys share it.
using LineStart = std::shared_ptr<const std::string>;

// A key, and what stands after it.
struct PrintedMember {
  enum class Kind : uint8_t { kNumber, kNull, kNone, kUnreadable };

  std::string key;
  Kind kind = Kind::kUnreadable;
  double number = 0;
  // Set for a value in quotes, be it a number or not.
  std::optional<std::string> text;
  // It is a key of something within the mapping, as `loss` is in {"train": {"loss": 1}}.
  bool is_nested = false;
  LineStart line;
};

struct PrintedMapping {
  enum class End : uint8_t {
    kClosed,
    // It stops short, and `members` are those so far.
    kCut,
    // It has more keys than an attempt may have names, or its line is over the limit. Any key may
    // have been in it, and `members` is empty.
    kTooLarge,
  };

  // In the order printed.
  std::vector<PrintedMember> members;
  End end = End::kClosed;
  // If it is cut, what there is of the key that was to follow.
  std::string cut_key;
  // Its keys are in double quotes, and it has one line to itself.
  bool is_json_line = false;
  // Where it begins.
  LineStart line;
};

// Finds the mappings in a program's output: JSON, a Python dict and their like, amid any other text
// and over any number of lines. No syntax error hides a key, since one that is passed over would
// let an earlier value stand for it. Takes any bytes. Not thread-safe.
class MappingScanner {
 public:
  // The mappings that this line ends.
  std::vector<PrintedMapping> Scan(std::string_view line);

  // At the end of the output: the one that is still open, if any.
  std::vector<PrintedMapping> Finish();

 private:
  void BeginLine(std::string_view text);
  // Each of these takes what it has read from the front of `rest`.
  void Open(std::string_view& rest, size_t line_size);
  void Advance(std::string_view& rest);
  void TakeValue(std::string key, std::string_view& rest);
  bool TakeString(std::string_view& rest);

  void Add(PrintedMember member);
  void Close(PrintedMapping::End end);
  bool ExpectsValue() const;

  // How many strings deep the text lies.
  int depth_ = 0;
  LineStart line_;
  bool line_has_key_ = false;
  bool line_is_foreign_ = false;  // It does not begin as the next line of a mapping would.
  std::vector<PrintedMapping> ended_;

  // Of the open mapping.
  std::string brackets_;  // Those still to be closed. Empty if no mapping is open.
  PrintedMapping open_;
  char previous_ = 0;            // The last mark that was no white space.
  bool is_interrupted_ = false;  // By a foreign line, so that its later values cannot be trusted.
  bool may_be_cut_ = false;      // Its last value ran up to the end of a line.
};

}  // namespace fairsweep
