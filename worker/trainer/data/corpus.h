#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "worker/trainer/data/dataset.h"
#include "worker/trainer/data/token_file.h"

namespace fairsweep::trainer {

// Running text, read as windows of context + 1 tokens. All but a window's last token are inputs,
// and all but its first are targets.
class Corpus final : public Dataset {
 public:
  // Throws BadInput if the file cannot be read or is shorter than a window.
  Corpus(const std::string& path, const DataShape& shape);

  // Windows drawn uniformly, with replacement.
  Batch Sample(uint64_t seed, int64_t step, int64_t count) const override;

  // The windows that start at multiples of the context: no token is a target twice.
  int64_t size() const override { return (tokens_ - 1) / context_; }
  Sequence Pick(int64_t index, int64_t count) const override;

  double MeanLength() const override { return static_cast<double>(context_); }

  // Where the windows of Sample() start, in tokens.
  std::vector<int64_t> SampleStarts(uint64_t seed, int64_t step, int64_t count) const;
  std::vector<int64_t> Window(int64_t start) const;
  const TokenFile& file() const { return file_; }

 private:
  Sequence SequenceAt(int64_t start) const;

  TokenFile file_;
  int64_t tokens_;
  int64_t context_;
};

}  // namespace fairsweep::trainer
