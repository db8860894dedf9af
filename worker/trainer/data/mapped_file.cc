#include "worker/trainer/data/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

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

}  // namespace fairsweep::trainer
