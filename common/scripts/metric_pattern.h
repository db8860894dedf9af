#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"

struct pcre2_real_code_8;

namespace fairsweep {

// A pattern of `read_metrics`. Its group only marks where the number starts: all of the number is
// read, with its sign and exponent, and so is "nan". Thread-safe.
class MetricPattern {
 public:
  struct Reading {
    enum class Kind : uint8_t { kNothing, kNumber, kUnreadable };
    Kind kind = Kind::kNothing;
    double number = 0;
  };

  // InvalidArgument: it is no regular expression, or has not exactly one group.
  static absl::StatusOr<MetricPattern> Compile(std::string_view pattern);

  // Takes any bytes. A line that could mean several numbers is unreadable.
  Reading Read(std::string_view line) const;

 private:
  // The first has the group match a number that its author's would, or one that is not finite. Only
  // a line with no such match gets the second, which takes any number.
  std::array<std::shared_ptr<const pcre2_real_code_8>, 2> codes_;
  // Takes only "nan" and the like, which a greedy pattern would pass over for the next number.
  std::shared_ptr<const pcre2_real_code_8> word_;
  bool expects_comma_ = false;
};

}  // namespace fairsweep
