#include "worker/trainer/ops/arrays.h"

#include <ATen/EmptyTensor.h>
#include <c10/core/impl/alloc_cpu.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <mutex>
#include <span>
#include <utility>

namespace fairsweep::trainer::ops {

namespace {

// A pass asks for the sizes that the last one freed. The block that was freed last is the likeliest
// to be in a cache, and malloc would take longer to find another.
class Pool final : public c10::Allocator {
 public:
  // Never destroyed, since static tensors may outlive it.
  static Pool& Shared() {
    static auto* const pool = new Pool;
    return *pool;
  }

  c10::DataPtr allocate(size_t bytes) override {
    // Four sizes to each doubling, so that passes of nearly one length share them.
    const size_t unit = std::max(kHeader, std::bit_floor(bytes) / 4);
    const size_t size = (bytes + unit - 1) / unit * unit;
    size_t* block = Reuse(size);
    if (block == nullptr) block = new (c10::alloc_cpu(kHeader + size)) size_t(size);
    return {reinterpret_cast<std::byte*>(block) + kHeader, block, Keep, at::kCPU};
  }

  void copy_data(void* to, const void* from, size_t bytes) const override {
    default_copy_data(to, from, bytes);
  }

 private:
  // It holds the block's size, and keeps the data on a line of the cache.
  static constexpr size_t kHeader = 64;
  static constexpr size_t kMostIdleBytes = size_t{24} << 20;
  static constexpr size_t kMostIdleBlocks = 512;

  using Block = std::pair<size_t, size_t*>;

  size_t* Reuse(size_t size) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(idle_.rbegin(), idle_.rend(), size, &Block::first);
    if (found == idle_.rend()) return nullptr;
    size_t* const block = found->second;
    idle_.erase(std::next(found).base());
    idle_bytes_ -= size;
    return block;
  }

  static void Keep(void* memory) {
    Pool& pool = Shared();
    auto* const block = static_cast<size_t*>(memory);
    const std::scoped_lock lock(pool.mutex_);
    pool.idle_bytes_ += pool.idle_.emplace_back(*block, block).first;
    for (; pool.idle_bytes_ > kMostIdleBytes || pool.idle_.size() > kMostIdleBlocks;
         pool.idle_.pop_front()) {
      pool.idle_bytes_ -= pool.idle_.front().first;
      c10::free_cpu(pool.idle_.front().second);
    }
  }

  std::mutex mutex_;
  std::deque<Block> idle_;  // Guarded by mutex_, as is their sum.
  size_t idle_bytes_ = 0;
};

}  // namespace

at::Tensor Empty(at::IntArrayRef sizes, at::ScalarType type) {
  // The pool would hide from ASan where an array ends.
  if (C10_ASAN_ENABLED != 0) return {at::detail::empty_cpu(sizes, type)};
  return {at::detail::empty_generic(
      sizes, &Pool::Shared(), c10::DispatchKeySet(c10::DispatchKey::CPU), type, std::nullopt)};
}

at::Tensor Filled(at::IntArrayRef sizes, float value) {
  at::Tensor filled = Empty(sizes);
  std::fill_n(Out(filled), filled.numel(), value);
  return filled;
}

at::Tensor CopyOf(const at::Tensor& x) {
  at::Tensor copy = EmptyLike(x);
  std::copy_n(In(x), x.numel(), Out(copy));
  return copy;
}

at::Tensor Indexes(const at::Tensor& indexes, int64_t limit) {
  at::Tensor dense = indexes.contiguous();
  const std::span<const int64_t> all(dense.const_data_ptr<int64_t>(), dense.numel());
  TORCH_CHECK_INDEX(std::ranges::all_of(all, [&](int64_t i) { return i >= 0 && i < limit; }),
                    "an index is out of range");
  return dense;
}

}  // namespace fairsweep::trainer::ops
