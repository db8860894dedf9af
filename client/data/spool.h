#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "client/input/encoding.h"
#include "common/process/descriptor.h"

namespace fairsweep::data {

// A temporary file with no name, so that nothing stays behind however the process ends.
class Spool {
 public:
  // With an empty `folder`, in the system's temporary one.
  static absl::StatusOr<Spool> Create(std::filesystem::path folder = {});

  int64_t size() const { return size_; }

  // Opens it from this process, for as long as it lives.
  std::filesystem::path path() const;

  absl::Status Append(std::string_view bytes);

  // The bytes from `begin` up to `end`. The source keeps the file alive.
  ByteSource Slice(int64_t begin, int64_t end) const;

 private:
  Spool(std::filesystem::path folder, Descriptor file)
      : folder_(std::move(folder)), file_(std::make_shared<Descriptor>(std::move(file))) {}

  std::filesystem::path folder_;
  std::shared_ptr<const Descriptor> file_;
  int64_t size_ = 0;
};

}  // namespace fairsweep::data
