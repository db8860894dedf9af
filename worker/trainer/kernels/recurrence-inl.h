// Linear recurrences along time, in each channel alone.
#if defined(FAIRSWEEP_KERNELS_RECURRENCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_RECURRENCE_INL_H
#undef FAIRSWEEP_KERNELS_RECURRENCE_INL_H
#else
#define FAIRSWEEP_KERNELS_RECURRENCE_INL_H
#endif

#include "worker/trainer/kernels/activations-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

// Each vector's steps form one chain. Taking so many of one before the next lets the processor
// overlap the chains, and reads memory nearly in order.
inline constexpr int64_t kStepsAtOnce = 8;

inline void Recurrence(Sequences shape, const float* x, const float* decay, const float* gain,
                       float* y) {
  static thread_local Scratch scratch;
  const int64_t size = shape.channels;
  for (int64_t sequence = 0; sequence < shape.batch; ++sequence) {
    float* const states = scratch.Zeros(RoundUp(size, kLanes));
    ForEachBlock(shape.time, kStepsAtOnce, [&](int64_t /*first*/, int64_t steps) HWY_ATTR {
      ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
        const Vector a = lanes.Load(decay + i);
        const Vector g = lanes.Load(gain + i);
        Vector state = Load(states + i);
        for (int64_t at = i; at < steps * size; at += size) {
          state = hn::MulAdd(a, state, lanes.Load(x + at));
          lanes.Store(hn::Mul(g, state), y + at);
        }
        Store(state, states + i);
      });
      x += steps * size;
      y += steps * size;
    });
  }
}

// With u[t] = Σ decay^k · d_y[t + k] and w = du/d(decay), which both follow from one pass
// backwards, the gradients are gain · u, Σ x · u and gain · Σ x · w. So no state of the forward
// pass is needed.
inline void RecurrenceBackward(Sequences shape, const float* x, const float* decay,
                               const float* gain, const float* d_y, Gradient d_x, float* d_decay,
                               float* d_gain) {
  static thread_local Scratch scratch;
  const int64_t size = shape.channels;
  for (int64_t sequence = shape.batch; sequence > 0; --sequence) {
    float* const states = scratch.Zeros(2 * RoundUp(size, kLanes));
    ForEachBlock(shape.time, kStepsAtOnce, [&](int64_t done, int64_t steps) HWY_ATTR {
      const int64_t last = (sequence * shape.time - done - 1) * size;
      ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
        const Vector a = lanes.Load(decay + i);
        const Vector g = lanes.Load(gain + i);
        Vector u = Load(states + 2 * i);
        Vector w = Load(states + 2 * i + kLanes);
        Vector x_u = Zero();
        Vector x_w = Zero();
        for (int64_t at = last + i, left = steps; left > 0; --left, at -= size) {
          w = hn::MulAdd(a, w, u);
          u = hn::MulAdd(a, u, lanes.Load(d_y + at));
          const Vector input = lanes.Load(x + at);
          x_u = hn::MulAdd(input, u, x_u);
          x_w = hn::MulAdd(input, w, x_w);
          Put(hn::Mul(g, u), lanes, d_x, at);
        }
        Store(u, states + 2 * i);
        Store(w, states + 2 * i + kLanes);
        lanes.Store(hn::Add(x_u, lanes.Load(d_gain + i)), d_gain + i);
        lanes.Store(hn::MulAdd(g, x_w, lanes.Load(d_decay + i)), d_decay + i);
      });
    });
  }
}

inline void GatedRecurrence(const Gated& arrays, float* h) {
  const Sequences shape = arrays.shape;
  const int64_t length = shape.time * shape.channels;
  for (int64_t start = 0; start < shape.batch * length; start += length) {
    ForEachVector(shape.channels, [&](int64_t i, auto lanes) HWY_ATTR {
      Vector state = Zero();
      for (int64_t at = start + i; at < start + length; at += shape.channels) {
        const Vector admitted =
            hn::Mul(Sigmoid(lanes.Load(arrays.input + at)), lanes.Load(arrays.x + at));
        state = hn::MulAdd(Sigmoid(lanes.Load(arrays.forget + at)), state, admitted);
        lanes.Store(state, h + at);
      }
    });
  }
}

inline void GatedRecurrenceBackward(const Gated& arrays, const float* h, const float* d_h,
                                    Gradient d_x, Gradient d_forget, Gradient d_input) {
  const Sequences shape = arrays.shape;
  const int64_t length = shape.time * shape.channels;
  const auto slope = [](Vector sigmoid)
                         HWY_ATTR { return hn::NegMulAdd(sigmoid, sigmoid, sigmoid); };
  for (int64_t start = 0; start < shape.batch * length; start += length) {
    ForEachVector(shape.channels, [&](int64_t i, auto lanes) HWY_ATTR {
      Vector d = Zero();
      for (int64_t at = start + length - shape.channels + i; at >= start; at -= shape.channels) {
        const Vector kept = Sigmoid(lanes.Load(arrays.forget + at));
        const Vector admitted = Sigmoid(lanes.Load(arrays.input + at));
        const Vector before =
            at < start + shape.channels ? Zero() : lanes.Load(h + at - shape.channels);
        d = hn::Add(d, lanes.Load(d_h + at));
        Put(hn::Mul(d, admitted), lanes, d_x, at);
        Put(hn::Mul(hn::Mul(d, lanes.Load(arrays.x + at)), slope(admitted)), lanes, d_input, at);
        Put(hn::Mul(hn::Mul(d, before), slope(kept)), lanes, d_forget, at);
        d = hn::Mul(d, kept);
      }
    });
  }
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
