#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "worker/trainer/data/mapped_file.h"

namespace fairsweep::trainer {

// Windows of context + 1 tokens, one after another. All but a window's last token are inputs, and
// all but its first are targets.
using Windows = std::vector<int64_t>;

// A file of tokens, one byte each, read as windows.
class Corpus {
 public:
  // Throws BadInput if the file cannot be read or is shorter than a window.
  Corpus(const std::string& path, int64_t context);

  // The batch of one step: windows drawn uniformly, with replacement. The model plays no part, so
  // every cell with this seed sees the same data.
  Windows Sample(uint64_t seed, int64_t step, int64_t count) const;

  // Tiles are the windows that start at multiples of the context: no token is a target twice.
  int64_t TileCount() const;
  // Tiles number first, first + stride and so on, which must all exist.
  Windows Tiles(int64_t first, int64_t count, int64_t stride) const;

 private:
  void Append(int64_t start, Windows& windows) const;

  MappedFile file_;
  int64_t context_;
};

}  // namespace fairsweep::trainer
