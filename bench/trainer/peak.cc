// Prints how many fp32 operations a second this core does in nothing but fused multiply-adds, on
// vectors of LANES numbers. peak.py compiles it.
#include <algorithm>
#include <chrono>
#include <cstdio>

#ifndef LANES
#define LANES 4
#endif

using Vector = float __attribute__((vector_size(LANES * sizeof(float))));

int main() {
  constexpr int kChains = 12;  // More than any processor has in flight, and few enough registers.
  constexpr int kTurns = 2'000'000;
  static volatile float opaque = 0.5F;
  double best = 0;
  for (int trial = 0; trial < 20; ++trial) {
    const Vector half = Vector{} + opaque;
    Vector sums[kChains];  // NOLINT(modernize-avoid-c-arrays)
    for (Vector& sum : sums) sum = Vector{} + opaque;
    const auto start = std::chrono::steady_clock::now();
    for (int turn = 0; turn < kTurns; ++turn) {
#pragma GCC unroll 12
      for (Vector& sum : sums) sum = sum * half + half;
    }
    for (const Vector& sum : sums) {
      for (int lane = 0; lane < LANES; ++lane) opaque = sum[lane] / 2;
    }
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    best = std::max(best, 2.0 * LANES * kChains * kTurns / took.count());
  }
  std::printf("%g\n", best);
}
