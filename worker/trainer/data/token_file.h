#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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

// A mapped file that holds little-endian tokens, as wide as their vocabulary needs. Offsets are in
// bytes, and what is read must lie within the file.
class TokenFile {
 public:
  // Throws BadInput if the file cannot be read.
  TokenFile(const std::string& path, int64_t vocabulary);

  // Throws BadInput for an id past the vocabulary. Ids are checked here and not on opening, so that
  // a run on a large corpus reads only what it trains on.
  std::vector<int64_t> Tokens(int64_t offset, int64_t count) const;
  int64_t Uint32(int64_t offset) const;
  // Reads the whole file as tokens, unless no id of their width could be past the vocabulary.
  bool IsWithinVocabulary() const;

  std::span<const uint8_t> bytes() const { return file_.bytes(); }
  const std::string& path() const { return path_; }
  int64_t size() const { return std::ssize(file_.bytes()); }
  int64_t token_bytes() const { return token_bytes_; }

 private:
  std::string path_;
  MappedFile file_;
  int64_t vocabulary_;
  int64_t token_bytes_;
};

}  // namespace fairsweep::trainer
