#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

namespace fairsweep::trainer {

// A file of `size` tokens that count 0, 1, 2 and so on, so that a token tells where it was read.
class CountingFile {
 public:
  explicit CountingFile(int size) : path_(::testing::TempDir() + "tokens-XXXXXX") {
    close(mkstemp(path_.data()));
    std::ofstream file(path_, std::ios::binary);
    for (int i = 0; i < size; ++i) file.put(static_cast<char>(i));
  }
  ~CountingFile() { std::filesystem::remove(path_); }

  CountingFile(const CountingFile&) = delete;
  CountingFile& operator=(const CountingFile&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace fairsweep::trainer
