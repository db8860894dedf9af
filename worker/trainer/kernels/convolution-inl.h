// Convolutions along time, in each channel alone: a short causal one, and a circular one.
#if defined(FAIRSWEEP_KERNELS_CONVOLUTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_CONVOLUTION_INL_H
#undef FAIRSWEEP_KERNELS_CONVOLUTION_INL_H
#else
#define FAIRSWEEP_KERNELS_CONVOLUTION_INL_H
#endif

#include <algorithm>

#include "worker/trainer/kernels/matrix-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

// So many positions share each load of a tap.
inline constexpr int64_t kPositionsAtOnce = 8;

// Some positions of a sequence in whole vectors, with zeros for those outside it. They stay in the
// first cache from lag to lag, and need no care at the ends.
class Stretch {
 public:
  static constexpr int64_t kPositions = 32;

  // Reads kPositions + `more` of them, from `first` on.
  Strided Read(Rows shape, const float* x, int64_t first, int64_t more) {
    const int64_t step = PaddedStep(shape.channels);
    const int64_t count = kPositions + more;
    const bool is_within = first >= 0 && first + count <= shape.rows;
    if (is_within && step == shape.channels) return {x + first * step, step};
    float* copy = is_within ? scratch_.Take(count * step) : scratch_.Zeros(count * step);
    const int64_t start = std::max<int64_t>(first, 0);
    CopyRows({std::min(first + count, shape.rows) - start, shape.channels},
             x + start * shape.channels, shape.channels, copy + (start - first) * step, step);
    return {copy, step};
  }

 private:
  Scratch scratch_;
};

// y[t] = Σ taps[k] · x[t + k], for the rows of `shape`. The taps' step may be negative.
inline void Correlate(Rows shape, int64_t width, Strided x, Strided taps, Gradient y) {
  ForEachBlock(shape.rows, kPositionsAtOnce, [&](int64_t first, int64_t count) HWY_ATTR {
    ForEachVector(shape.channels, [&](int64_t i, auto lanes) HWY_ATTR {
      Registers<Vector, kPositionsAtOnce> sums;
      HWY_UNROLL(8) for (Vector& sum : sums) sum = Zero();
      for (int64_t k = 0; k < width; ++k) {
        const Vector tap = Load(taps.data + k * taps.step + i);
        const float* from = x.data + (first + k) * x.step + i;
        HWY_UNROLL(8) for (int64_t t = 0; t < kPositionsAtOnce; ++t) {
          sums[t] = hn::MulAdd(tap, Load(from + t * x.step), sums[t]);
        }
      }
      HWY_UNROLL(8) for (int64_t t = 0; t < kPositionsAtOnce; ++t) {
        if (t < count) Put(sums[t], lanes, y, (first + t) * shape.channels + i);
      }
    });
  });
}

inline Strided ByTap(Rows shape, const float* taps) {
  static thread_local Scratch scratch;
  const int64_t step = PaddedStep(shape.rows);
  float* by_tap = scratch.Take(shape.channels * step);
  Transpose(shape, taps, shape.channels, by_tap, step);
  return {by_tap, step};
}

inline void Convolution(Sequences shape, int64_t width, const float* x, const float* taps,
                        float* y) {
  static thread_local Stretch inputs;
  const auto [batch, time, size] = shape;
  const Strided by_tap = ByTap({size, width}, taps);
  for (int64_t start = 0; start < batch * time * size; start += time * size) {
    for (int64_t t = 0; t < time; t += Stretch::kPositions) {
      Correlate({std::min(Stretch::kPositions, time - t), size}, width,
                inputs.Read({time, size}, x + start, t - width + 1, width - 1), by_tap,
                {y + start + t * size});
    }
  }
}

inline void ConvolutionBackward(Sequences shape, int64_t width, const float* x, const float* taps,
                                const float* d_y, Gradient d_x, float* d_taps) {
  static thread_local Stretch inputs;
  static thread_local Stretch gradients;
  static thread_local Scratch scratch;
  const auto [batch, time, size] = shape;
  const Strided by_tap = ByTap({size, width}, taps);
  const int64_t step = by_tap.step;
  float* const totals = scratch.Zeros(width * step);
  for (int64_t start = 0; start < batch * time * size; start += time * size) {
    for (int64_t t = 0; t < time; t += Stretch::kPositions) {
      const Strided d = gradients.Read({time, size}, d_y + start, t, width - 1);
      Correlate({std::min(Stretch::kPositions, time - t), size}, width, d,
                {by_tap.data + (width - 1) * step, -step}, {d_x.data + start + t * size, d_x.adds});
      const float* here = inputs.Read({time, size}, x + start, t, 0).data;
      for (int64_t i = 0; i < size; i += kLanes) {
        for (int64_t lag = 0; lag < width; ++lag) {
          Registers<Vector, 4> sums = {Zero(), Zero(), Zero(), Zero()};
          for (int64_t at = i; at < Stretch::kPositions * step;) {
            HWY_UNROLL(4) for (Vector& sum : sums) {
              sum = hn::MulAdd(Load(here + at), Load(d.data + lag * step + at), sum);
              at += step;
            }
          }
          float* total = totals + (width - 1 - lag) * step + i;
          const Vector sum = hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3]));
          Store(hn::Add(sum, Load(total)), total);
        }
      }
    }
  }
  for (int64_t i = 0; i < size * width; ++i) d_taps[i] += totals[i % width * step + i / width];
}

// For each channel, a circular convolution is a product of [batch, time] with a matrix whose rows
// are one row shifted. The lanes go along time.
class Circulant {
 public:
  Circulant(Sequences shape, int64_t period, const int64_t* lengths)
      : shape_(shape), period_(period), lengths_(lengths) {}

  // To [channels, batch, time], with a vector's room after the last.
  float* Read(const float* x, Scratch& scratch) const {
    float* signals = scratch.Take(shape_.channels * positions() + kLanes);
    Transpose({positions(), shape_.channels}, x, shape_.channels, signals, positions());
    return signals;
  }
  void Write(const float* signals, float* y) const {
    Transpose({shape_.channels, positions()}, signals, positions(), y, shape_.channels);
  }

  float* WithoutPadding(float* signals) const {
    for (int64_t row = 0; row < shape_.channels * shape_.batch; ++row) {
      float* signal = signals + row * shape_.time;
      std::fill(signal + lengths_[row % shape_.batch], signal + shape_.time, 0);
    }
    return signals;
  }

  // With a `sense` of -1, time runs backwards.
  float* Apply(const float* signals, const float* response, int64_t sense) const {
    static thread_local Scratch lags;
    static thread_local Scratch results;
    const auto [batch, time, channels] = shape_;
    float* const middle = lags.Take(2 * time + kLanes) + time;
    float* const result = results.Take(channels * positions());
    for (int64_t channel = 0; channel < channels; ++channel, response += period_) {
      for (int64_t lag = 1 - time; lag < time; ++lag) middle[sense * lag] = response[Place(lag)];
      const int64_t at = channel * positions();
      Multiply({batch, time, time, {signals + at, time, 1}, {middle, -1}, result + at, time});
    }
    return result;
  }

  void AddGradient(const float* signals, const float* d_results, float* d_response) const {
    static thread_local Scratch scratch;
    const auto [batch, time, channels] = shape_;
    float* const pairs = scratch.Take(time * time);
    for (int64_t at = 0; at < channels * positions(); at += positions(), d_response += period_) {
      Multiply({time, batch, time, {signals + at, 1, time}, {d_results + at, time}, pairs, time});
      for (int64_t from = 0; from < time; ++from) {
        AddInto(from, pairs + from * time, d_response + period_ - from);
        AddInto(time - from, pairs + from * time + from, d_response);
      }
    }
  }

 private:
  int64_t positions() const { return shape_.batch * shape_.time; }
  int64_t Place(int64_t lag) const { return lag < 0 ? lag + period_ : lag; }

  Sequences shape_;
  int64_t period_;
  const int64_t* lengths_;
};

inline void Circulation(Sequences shape, int64_t period, const int64_t* lengths, const float* x,
                        const float* response, float* y) {
  static thread_local Scratch inputs;
  const Circulant matrix(shape, period, lengths);
  matrix.Write(matrix.Apply(matrix.WithoutPadding(matrix.Read(x, inputs)), response, 1), y);
}

inline void CirculationBackward(Sequences shape, int64_t period, const int64_t* lengths,
                                const float* x, const float* response, const float* d_y, float* d_x,
                                float* d_response) {
  static thread_local Scratch inputs;
  static thread_local Scratch gradients;
  const Circulant matrix(shape, period, lengths);
  const float* d_results = matrix.Read(d_y, gradients);
  matrix.Write(matrix.WithoutPadding(matrix.Apply(d_results, response, -1)), d_x);
  matrix.AddGradient(matrix.WithoutPadding(matrix.Read(x, inputs)), d_results, d_response);
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
