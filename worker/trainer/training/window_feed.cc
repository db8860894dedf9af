#include "worker/trainer/training/window_feed.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>

#include <vector>

#include "worker/trainer/training/device.h"

namespace fairsweep::trainer {

WindowFeed::WindowFeed(const Run& run, const Corpus& corpus, at::Device device, int64_t room)
    : corpus_(&corpus), seed_(run.seed), batch_(run.recipe.batch), length_(run.recipe.context + 1) {
  const TokenFile& file = corpus.file();
  // A short run would spend longer on sending a large corpus than on sending all of its windows.
  const double streamed = static_cast<double>(run.recipe.steps) *
                          static_cast<double>(batch_ * length_) * sizeof(int64_t);
  // Only the host can tell where a bad id lies.
  if (file.size() <= room && static_cast<double>(file.size()) <= streamed &&
      file.IsWithinVocabulary()) {
    // LibTorch has no read-only tensors.
    tokens_ = at::from_blob(const_cast<uint8_t*>(file.bytes().data()),
                            {file.size() / file.token_bytes(), file.token_bytes()}, at::kByte)
                  .to(device);
  }
  loaded_ = at::empty({batch_, resident() ? 1 : length_}, at::device(device).dtype(at::kLong));
}

void WindowFeed::Load(int64_t step) {
  const std::vector<int64_t> starts = corpus_->SampleStarts(seed_, step, batch_);
  std::vector<int64_t> windows;
  if (!resident()) {
    for (const int64_t start : starts) {
      const std::vector<int64_t> window = corpus_->Window(start);
      windows.insert(windows.end(), window.begin(), window.end());
    }
  }
  const at::Tensor staged = Staged(resident() ? starts : windows, loaded_.device());
  loaded_.copy_(staged.view_as(loaded_), /*non_blocking=*/true);
}

at::Tensor WindowFeed::Windows() const {
  if (!resident()) return loaded_;
  const at::Tensor places = loaded_.add(at::arange(length_, loaded_.options())).flatten();
  const at::Tensor bytes = tokens_.index_select(0, places).view({batch_, length_, -1});
  at::Tensor windows = bytes.select(-1, 0).to(at::kLong);
  for (int64_t i = 1; i < bytes.size(-1); ++i) {
    windows.add_(bytes.select(-1, i).to(at::kLong), /*alpha=*/int64_t{1} << (8 * i));
  }
  return windows;
}

}  // namespace fairsweep::trainer
