#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>

#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

class TemporaryFile {
 public:
  explicit TemporaryFile(const std::string& bytes) : path_(::testing::TempDir() + "tokens-XXXXXX") {
    close(mkstemp(path_.data()));
    std::ofstream(path_, std::ios::binary) << bytes;
  }
  ~TemporaryFile() { std::filesystem::remove(path_); }

  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

inline std::string LittleEndian(int64_t value, int width) {
  std::string bytes;
  for (int i = 0; i < width; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

// `size` tokens of `width` bytes that count up, so that a token tells where it was read.
inline std::string Counting(int size, int width = 1, int64_t first = 0) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += LittleEndian(first + i, width);
  return bytes;
}

inline auto IsRefusedWith(const std::string& cause) {
  return ::testing::ThrowsMessage<BadInput>(::testing::HasSubstr(cause));
}

}  // namespace fairsweep::trainer
