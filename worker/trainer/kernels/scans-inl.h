// What runs along time in each channel alone: the convolution and the recurrence.
#if defined(FAIRSWEEP_KERNELS_SCANS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_SCANS_INL_H
#undef FAIRSWEEP_KERNELS_SCANS_INL_H
#else
#define FAIRSWEEP_KERNELS_SCANS_INL_H
#endif

#include <algorithm>

#include "worker/trainer/kernels/matrix-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

// y[t] = Σ taps[lag] · x[t - lag], where time runs forwards if `direction` is 1 and backwards if
// -1.
inline void Convolve(Sequences shape, int64_t width, int64_t direction, const float* x,
                     const float* taps, float* y) {
  static thread_local Scratch scratch;
  const int64_t size = shape.channels;
  const int64_t step = PaddedStep(size);
  float* by_tap = scratch.Take(width * step);
  Transpose({size, width}, taps, width, by_tap, step);
  const float* current_tap = by_tap + (width - 1) * step;
  for (int64_t sequence = 0; sequence < shape.batch; ++sequence) {
    for (int64_t t = 0; t < shape.time; ++t, x += size, y += size) {
      const int64_t lags = std::min(width, direction > 0 ? t + 1 : shape.time - t);
      ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
        Vector sum = Zero();
        for (int64_t lag = 0; lag < lags; ++lag) {
          sum = hn::MulAdd(Load(current_tap - lag * step + i),
                           lanes.Load(x - direction * lag * size + i), sum);
        }
        lanes.Store(sum, y + i);
      });
    }
  }
}

inline void Convolution(Sequences shape, int64_t width, const float* x, const float* taps,
                        float* y) {
  Convolve(shape, width, 1, x, taps, y);
}

inline void ConvolutionBackward(Sequences shape, int64_t width, const float* x, const float* taps,
                                const float* d_y, float* d_x, float* d_taps) {
  static thread_local Scratch scratch;
  Convolve(shape, width, -1, d_y, taps, d_x);
  const int64_t size = shape.channels;
  const int64_t step = PaddedStep(size);
  float* by_tap = scratch.Zeros(width * step);
  constexpr int64_t kTimeBlock = 32;  // It stays in the first cache from lag to lag.
  for (int64_t sequence = 0; sequence < shape.batch;
       ++sequence, x += shape.time * size, d_y += shape.time * size) {
    for (int64_t first = 0; first < shape.time; first += kTimeBlock) {
      const int64_t end = std::min(first + kTimeBlock, shape.time);
      for (int64_t lag = 0; lag < width; ++lag) {
        ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
          Vector sum = Zero();
          for (int64_t t = std::max(first, lag); t < end; ++t) {
            sum = hn::MulAdd(lanes.Load(d_y + t * size + i), lanes.Load(x + (t - lag) * size + i),
                             sum);
          }
          float* total = by_tap + (width - 1 - lag) * step + i;
          Store(hn::Add(sum, Load(total)), total);
        });
      }
    }
  }
  Transpose({width, size}, by_tap, step, d_taps, width);
}

inline void Recurrence(Sequences shape, const float* x, const float* decay, const float* gain,
                       float* y) {
  const int64_t size = shape.channels;
  for (int64_t sequence = 0; sequence < shape.batch;
       ++sequence, x += shape.time * size, y += shape.time * size) {
    ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
      const Vector a = lanes.Load(decay + i);
      const Vector g = lanes.Load(gain + i);
      Vector state = Zero();
      for (int64_t at = i; at < shape.time * size; at += size) {
        state = hn::MulAdd(a, state, lanes.Load(x + at));
        lanes.Store(hn::Mul(g, state), y + at);
      }
    });
  }
}

// With u[t] = Σ decay^k · d_y[t + k] and w = du/d(decay), which both follow from one pass
// backwards, the gradients are gain · u, Σ x · u and gain · Σ x · w. So no state of the forward
// pass is needed.
inline void RecurrenceBackward(Sequences shape, const float* x, const float* decay,
                               const float* gain, const float* d_y, float* d_x, float* d_decay,
                               float* d_gain) {
  const int64_t size = shape.channels;
  std::fill_n(d_decay, size, 0);
  std::fill_n(d_gain, size, 0);
  for (int64_t sequence = 0; sequence < shape.batch; ++sequence) {
    const int64_t start = sequence * shape.time * size;
    ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
      const Vector a = lanes.Load(decay + i);
      const Vector g = lanes.Load(gain + i);
      Vector u = Zero();
      Vector w = Zero();
      Vector x_u = Zero();
      Vector x_w = Zero();
      for (int64_t at = start + (shape.time - 1) * size + i; at >= start; at -= size) {
        w = hn::MulAdd(a, w, u);
        u = hn::MulAdd(a, u, lanes.Load(d_y + at));
        const Vector input = lanes.Load(x + at);
        x_u = hn::MulAdd(input, u, x_u);
        x_w = hn::MulAdd(input, w, x_w);
        lanes.Store(hn::Mul(g, u), d_x + at);
      }
      lanes.Store(hn::Add(x_u, lanes.Load(d_gain + i)), d_gain + i);
      lanes.Store(hn::MulAdd(g, x_w, lanes.Load(d_decay + i)), d_decay + i);
    });
  }
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
