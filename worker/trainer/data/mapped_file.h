#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace fairsweep::trainer {

// A file mapped for reading, so that all of a machine's trainers share one copy of a corpus.
class MappedFile {
 public:
  // Throws BadInput if `path` is not a regular file that can be read.
  explicit MappedFile(const std::string& path);
  ~MappedFile();

  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  std::span<const uint8_t> bytes() const { return {static_cast<const uint8_t*>(address_), size_}; }
  std::string_view text() const { return {static_cast<const char*>(address_), size_}; }

 private:
  void* address_ = nullptr;
  size_t size_ = 0;
};

}  // namespace fairsweep::trainer
