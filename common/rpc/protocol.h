#pragma once

#include <cstddef>
#include <cstdint>

namespace fairsweep {

// What both ends of the protos rely on. The protos' comments state the same figures.

inline constexpr int kWorkerProtocolVersion = 1;

inline constexpr int64_t kMaxBlobBytes = int64_t{1} << 30;
inline constexpr size_t kBlobPieceBytes = size_t{1} << 20;

inline constexpr size_t kMaxMetricNameBytes = 128;
inline constexpr size_t kMaxLogLineBytes = size_t{8} << 10;
inline constexpr size_t kMaxErrorBytes = size_t{8} << 10;

}  // namespace fairsweep
