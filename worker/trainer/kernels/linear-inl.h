// A linear layer, and one that ends in the loss.
#if defined(FAIRSWEEP_KERNELS_LINEAR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_LINEAR_INL_H
#undef FAIRSWEEP_KERNELS_LINEAR_INL_H
#else
#define FAIRSWEEP_KERNELS_LINEAR_INL_H
#endif

#include <algorithm>
#include <type_traits>

#include "worker/trainer/kernels/bf16-inl.h"
#include "worker/trainer/kernels/matrix-inl.h"
#include "worker/trainer/kernels/softmax-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

// So many rows of a panel of the right matrix stay in the first cache.
inline constexpr int64_t kDepthBlock = 128;
// So many rows of the activations stay in the second from panel to panel. Any tile's height
// divides it.
inline constexpr int64_t kRowBlock = 120;

template <typename Element>
void MultiplyInBlocks(const Product& whole) {
  // Of about one depth, so that none is too shallow to pay for its sums.
  const int64_t blocks = RoundUp(whole.depth, kDepthBlock) / kDepthBlock;
  ForEachBlock(whole.depth, RoundUp(whole.depth, blocks) / blocks, [&](int64_t k, int64_t depth) {
    Product block = whole.Adding(k > 0);
    block.depth = depth;
    if (k > 0) block.upcoming = {};
    block.left.data += k * whole.left.column_step;
    block.right.data += k * whole.right.step;
    Multiply<Element>(block);
  });
}

// The last few columns of a product, which would leave most of a vector idle. Each gets a quarter
// of the lanes instead, and those take as many steps of the depth at once.
class LastColumns {
 public:
  // Returns how many columns it takes on, which may be none.
  int64_t Load(Rows shape, Strided right) {
    count_ = shape.channels % kLanes;
    if (kSteps < 2 || count_ > kColumns || shape.rows % kSteps != 0) count_ = 0;
    if (count_ == 0) return 0;
    right_ = right_memory_.Zeros(shape.rows * kColumns);
    for (int64_t k = 0; k < shape.rows; ++k) {
      for (int64_t column = 0; column < count_; ++column) {
        right_[k / kSteps * kLanes + column * kSteps + k % kSteps] =
            right.data[k * right.step + shape.channels - count_ + column];
      }
    }
    return count_;
  }

  // `rest` is what is left of a product from these columns on.
  void Apply(const Product& rest) {
    if (count_ == 0) return;
    float* const parts = parts_.Take(RoundUp(rest.rows, kSteps) * kLanes);
    MultiplyPanel<std::conditional_t<kSteps == 4, FloatQuads, FloatPairs>, 1>(
        {rest.rows,
         rest.depth / kSteps,
         kLanes,
         {rest.left.data, rest.left.row_step, kSteps},
         {right_, kLanes},
         parts,
         kLanes});
    for (int64_t row = 0; row < rest.rows; row += kSteps) {
      Store(JoinNeighbours<kSteps>(parts + row * kLanes), parts + row * kColumns);
    }
    constexpr hn::CappedTag<float, kColumns> kFew;
    const auto [addend, addend_step] = rest.addend;
    const int64_t count = count_;
    float* to = rest.result;
    for (int64_t row = 0; row < rest.rows; ++row, to += rest.result_step) {
      auto sum = hn::LoadU(kFew, parts + row * kColumns);
      if (addend != nullptr) sum = hn::Add(sum, hn::LoadN(kFew, addend + row * addend_step, count));
      count == kColumns ? hn::StoreU(sum, kFew, to) : hn::StoreN(sum, kFew, to, count);
    }
  }

 private:
  static constexpr int64_t kColumns = 4;
  static constexpr int64_t kSteps = std::max<int64_t>(kLanes / kColumns, 1);

  int64_t count_ = 0;
  float* right_ = nullptr;
  Scratch right_memory_;
  Scratch parts_;
};

// Multiplies blocks of rows by a layer's weight, or by its transpose.
template <typename Element>
class Multiplier {
 public:
  void Load(const Layer& layer, bool transposes) {
    const Rows weight{layer.out, layer.shape.channels};
    shape_ = transposes ? Rows{weight.channels, weight.rows} : weight;
    const int64_t step = PaddedStep(shape_.channels);
    float* copy = copy_.Take(shape_.rows * step);
    if (transposes) {
      Transpose(weight, layer.weight, weight.channels, copy, step);
    } else {
      CopyRows(weight, layer.weight, weight.channels, copy, step);
    }
    right_ = {copy, step};
    if constexpr (std::is_same_v<Element, Floats>) {
      whole_columns_ = shape_.channels - last_columns_.Load(shape_, right_);
    } else {
      right_ = PairRows<Element>(shape_, right_, paired_);
    }
  }

  void Apply(int64_t rows, const float* x, Strided addend, float* y, Strided upcoming = {}) {
    const auto [depth, columns] = shape_;
    Product product{rows, depth, columns, {x, depth, 1}, right_, y, columns, addend, upcoming};
    if constexpr (std::is_same_v<Element, Floats>) {
      Product most = product;
      most.columns = whole_columns_;
      MultiplyInBlocks<Floats>(most);
      last_columns_.Apply(product.From(0, whole_columns_));
    } else {
      const Strided left = PairColumns<Element>({rows, depth}, x, left_);
      product.left = {left.data, left.step, 1};
      product.depth = (depth + 1) / 2;
      MultiplyInBlocks<Element>(product);
    }
  }

 private:
  Rows shape_{};
  Strided right_;
  int64_t whole_columns_ = 0;
  LastColumns last_columns_;
  Scratch copy_;
  Scratch paired_;
  Scratch left_;
};

// Sums a weight's gradient over blocks of rows.
template <typename Element>
class WeightGradient {
 public:
  void Begin(const Layer& layer) {
    const int64_t in = layer.shape.channels;
    // The lanes go along whichever side wastes fewer of them.
    is_transposed_ = layer.out * RoundUp(in, kLanes) > in * RoundUp(layer.out, kLanes);
    shape_ = is_transposed_ ? Rows{in, layer.out} : Rows{layer.out, in};
    step_ = PaddedStep(shape_.channels);
    sums_ = sum_memory_.Take(shape_.rows * step_);
    is_begun_ = false;
  }

  // `rows_after` is how many more rows both arrays have.
  void Add(int64_t rows, int64_t rows_after, const float* x, const float* d_y) {
    Strided left{is_transposed_ ? x : d_y, shape_.rows};
    Strided right{is_transposed_ ? d_y : x, shape_.channels};
    if constexpr (!std::is_same_v<Element, Floats>) {
      left = PairRows<Element>({rows, left.step}, left, left_);
      right = PairRows<Element>({rows, right.step}, right, right_);
      rows = (rows + 1) / 2;
    } else if (right.step % kLanes != 0 && rows_after * right.step < kLanes) {
      // The last row's vectors would pass the array's end.
      float* copy = right_.Take(rows * step_);
      CopyRows({rows, right.step}, right.data, right.step, copy, step_);
      right = {copy, step_};
    }
    const Product product{shape_.rows, rows, shape_.channels, {left.data, 1, left.step}, right,
                          sums_,       step_};
    Multiply<Element>(product.Adding(std::exchange(is_begun_, true)));
  }

  void AddTo(float* d_weight) {
    Rows shape = shape_;
    Strided sums{sums_, step_};
    if (is_transposed_) {
      shape = {shape_.channels, shape_.rows};
      float* turned = left_.Take(shape.rows * PaddedStep(shape.channels));
      Transpose(shape_, sums_, step_, turned, PaddedStep(shape.channels));
      sums = {turned, PaddedStep(shape.channels)};
    }
    for (int64_t row = 0; row < shape.rows; ++row) {
      AddInto(shape.channels, sums.data + row * sums.step, d_weight + row * shape.channels);
    }
  }

 private:
  bool is_transposed_ = false;
  bool is_begun_ = false;
  Rows shape_{};
  int64_t step_ = 0;
  float* sums_ = nullptr;
  Scratch sum_memory_;
  Scratch left_;
  Scratch right_;
};

// Takes the rows a block at a time through all that is wanted of a layer, while they are in the
// cache. `d_y_of` gives a block's gradient.
template <typename Element, typename GradientOf>
void Backpropagate(const Layer& layer, const GradientOf& d_y_of, Gradient d_x, float* d_weight) {
  static thread_local Multiplier<Element> weight;
  static thread_local WeightGradient<Element> gradient;
  const int64_t in = layer.shape.channels;
  if (d_x.data != nullptr) weight.Load(layer, /*transposes=*/false);
  if (d_weight != nullptr) gradient.Begin(layer);
  ForEachBlock(layer.shape.rows, kRowBlock, [&](int64_t row, int64_t rows) {
    const float* d_y = d_y_of(row, rows);
    if (d_x.data != nullptr) {
      float* to = d_x.data + row * in;
      weight.Apply(rows, d_y, {d_x.adds ? to : nullptr, in}, to, {layer.x + row * in, in});
    }
    if (d_weight != nullptr) {
      gradient.Add(rows, layer.shape.rows - row - rows, layer.x + row * in, d_y);
    }
  });
  if (d_weight != nullptr) gradient.AddTo(d_weight);
}

template <typename Element>
Multiplier<Element>& Transposed(const Layer& layer) {
  static thread_local Multiplier<Element> weight;
  weight.Load(layer, /*transposes=*/true);
  return weight;
}

inline void Linear(const Layer& layer, Strided addend, float* y) {
  WithElementOf(layer, [&]<typename Element>(Element) {
    Multiplier<Element>& weight = Transposed<Element>(layer);
    ForEachBlock(layer.shape.rows, kRowBlock, [&](int64_t row, int64_t rows) {
      const float* first = addend.data == nullptr ? nullptr : addend.data + row * addend.step;
      weight.Apply(rows, layer.x + row * layer.shape.channels, {first, addend.step},
                   y + row * layer.out);
    });
  });
}

inline void LinearBackward(const Layer& layer, const float* d_y, Gradient d_x, float* d_weight) {
  WithElementOf(layer, [&]<typename Element>(Element) {
    const auto d_y_of = [&](int64_t row, int64_t /*rows*/) { return d_y + row * layer.out; };
    Backpropagate<Element>(layer, d_y_of, d_x, d_weight);
  });
}

inline double LinearCrossEntropy(const Layer& layer, const int64_t* targets, float* d_x,
                                 float* d_weight) {
  static thread_local Scratch scratch;
  float* logits = scratch.Take(kRowBlock * layer.out + kLanes);
  float* d_logits = d_x != nullptr || d_weight != nullptr ? logits : nullptr;
  double loss = 0;
  WithElementOf(layer, [&]<typename Element>(Element) {
    Multiplier<Element>& weight = Transposed<Element>(layer);
    const auto d_y_of = [&](int64_t row, int64_t rows) {
      weight.Apply(rows, layer.x + row * layer.shape.channels, {}, logits);
      loss += CrossEntropy({rows, layer.out}, logits, targets + row, d_logits);
      return d_logits;
    };
    Backpropagate<Element>(layer, d_y_of, {d_x}, d_weight);
  });
  return loss;
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
