#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace fairsweep {

// Reads a finite number as people write it: "3e-4", "1E-3", "2000k", "1.5M", "2B", "1_000", "5%".
// K, M and B are powers of ten. Every spelling of a number gives the same double.
absl::StatusOr<double> ParseReal(std::string_view text);

// As ParseReal, for a whole number. Plain digits are exact over all of int64_t.
absl::StatusOr<int64_t> ParseInteger(std::string_view text);

double RoundToDigits(double value, int significant_digits);

// The shortest text that reads back exactly, as learning rates are written: "0.1", "3e-4".
std::string FormatReal(double value);

// Exact, with a suffix where two decimals are enough: "16M", "1.5K", "65536".
std::string FormatCount(int64_t count);

// From 1 byte up: "16KB", "1.5 MiB", "16384". KB is 1,000 and KiB 1,024.
absl::StatusOr<int64_t> ParseBytes(std::string_view text);

// Exact, as ParseBytes reads it: "16KB", "16KiB", "16001B".
std::string FormatBytes(int64_t bytes);

// To three digits: "15.9 KB", and "4.32e5".
std::string RoundBytes(int64_t bytes);
std::string RoundFlops(double flops);

// "61,880".
std::string FormatThousands(int64_t count);

}  // namespace fairsweep
