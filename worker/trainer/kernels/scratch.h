#pragma once

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <cstdint>
#include <new>

namespace fairsweep::trainer::kernels {

// Working memory that a kernel keeps from call to call, so that it is allocated once and stays in
// the cache. It is aligned for any vector.
class Scratch {
 public:
  // Holds whatever it held, or zeros if it had to grow.
  float* Take(int64_t size) {
    if (size > size_) {
      memory_ = hwy::AllocateAligned<float>(size);
      if (!memory_) throw std::bad_alloc();
      size_ = size;
      std::fill_n(memory_.get(), size, 0);
    }
    return memory_.get();
  }

  float* Zeros(int64_t size) {
    float* memory = Take(size);
    std::fill_n(memory, size, 0);
    return memory;
  }

 private:
  hwy::AlignedFreeUniquePtr<float[]> memory_;  // NOLINT(modernize-avoid-c-arrays)
  int64_t size_ = 0;
};

}  // namespace fairsweep::trainer::kernels
