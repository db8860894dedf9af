#include "worker/trainer/data/corpus.h"

#include "worker/trainer/data/random_stream.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

Corpus::Corpus(const std::string& path, int64_t context) : file_(path), context_(context) {
  if (std::ssize(file_.bytes()) <= context) {
    throw BadInput(path + " has " + std::to_string(file_.bytes().size()) +
                   " tokens, and one window takes " + std::to_string(context + 1));
  }
}

Windows Corpus::Sample(uint64_t seed, int64_t step, int64_t count) const {
  const RandomStream stream = RandomStream(seed).Fork("batches").Fork(step);
  const int64_t starts = std::ssize(file_.bytes()) - context_;
  Windows windows;
  windows.reserve(count * (context_ + 1));
  for (int64_t i = 0; i < count; ++i) Append(stream.Below(i, starts), windows);
  return windows;
}

int64_t Corpus::TileCount() const { return (std::ssize(file_.bytes()) - 1) / context_; }

Windows Corpus::Tiles(int64_t first, int64_t count, int64_t stride) const {
  Windows windows;
  windows.reserve(count * (context_ + 1));
  for (int64_t i = 0; i < count; ++i) Append((first + i * stride) * context_, windows);
  return windows;
}

void Corpus::Append(int64_t start, Windows& windows) const {
  const std::span<const uint8_t> tokens = file_.bytes().subspan(start, context_ + 1);
  windows.insert(windows.end(), tokens.begin(), tokens.end());
}

}  // namespace fairsweep::trainer
