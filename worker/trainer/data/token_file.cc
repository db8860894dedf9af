#include "worker/trainer/data/token_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "common/architectures/conventions.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {
namespace {

int64_t LittleEndian(std::span<const uint8_t> bytes) {
  int64_t value = 0;
  for (size_t i = 0; i < bytes.size(); ++i) value |= int64_t{bytes[i]} << (8 * i);
  return value;
}

}  // namespace

MappedFile::MappedFile(const std::string& path) {
  // This comes first because it refuses a pipe, on which open() would block.
  std::error_code error;
  size_ = std::filesystem::file_size(path, error);
  if (error) throw BadInput("cannot read " + path + ": " + error.message());
  if (size_ == 0) return;  // mmap refuses an empty range.

  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    error.assign(errno, std::generic_category());
    throw BadInput("cannot read " + path + ": " + error.message());
  }
  address_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
  error.assign(errno, std::generic_category());
  close(descriptor);
  if (address_ == MAP_FAILED) throw std::system_error(error, "cannot map " + path);
}

MappedFile::~MappedFile() {
  if (address_ != nullptr) munmap(address_, size_);
}

TokenFile::TokenFile(const std::string& path, int64_t vocabulary)
    : path_(path), file_(path), vocabulary_(vocabulary), token_bytes_(TokenBytes(vocabulary)) {}

std::vector<int64_t> TokenFile::Tokens(int64_t offset, int64_t count) const {
  std::vector<int64_t> tokens(count);
  for (int64_t& token : tokens) {
    token = LittleEndian(file_.bytes().subspan(offset, token_bytes_));
    if (token >= vocabulary_) {
      throw BadInput(path_ + " has the token " + std::to_string(token) + " at byte " +
                     std::to_string(offset) + ", and the vocabulary ends at " +
                     std::to_string(vocabulary_ - 1));
    }
    offset += token_bytes_;
  }
  return tokens;
}

bool TokenFile::IsWithinVocabulary() const {
  if (vocabulary_ >= int64_t{1} << (8 * token_bytes_)) return true;
  for (int64_t offset = 0; offset + token_bytes_ <= size(); offset += token_bytes_) {
    if (LittleEndian(bytes().subspan(offset, token_bytes_)) >= vocabulary_) return false;
  }
  return true;
}

int64_t TokenFile::Uint32(int64_t offset) const {
  return LittleEndian(file_.bytes().subspan(offset, sizeof(uint32_t)));
}

}  // namespace fairsweep::trainer
