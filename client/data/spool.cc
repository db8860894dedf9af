#include "client/data/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <string>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/process/environment.h"
#include "common/rpc/protocol.h"

namespace fairsweep::data {
namespace {

absl::Status Failure(const std::filesystem::path& folder) {
  const int error = errno;
  return absl::ErrnoToStatus(error, "cannot keep a temporary file in " + folder.string());
}

}  // namespace

absl::StatusOr<Spool> Spool::Create(std::filesystem::path folder) {
  if (folder.empty()) folder = GetVariable("TMPDIR").value_or("/tmp");
  // Network file systems lack O_TMPFILE.
  std::string name = folder / ".fairsweep-XXXXXX";
  Descriptor file(mkostemp(name.data(), O_CLOEXEC));
  if (!file.is_open() || unlink(name.c_str()) != 0) return Failure(folder);
  return Spool(std::move(folder), std::move(file));
}

std::filesystem::path Spool::path() const { return absl::StrCat("/proc/self/fd/", file_->get()); }

absl::Status Spool::Append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(file_->get(), bytes.data(), bytes.size()));
    if (count < 0) return Failure(folder_);
    bytes.remove_prefix(count);
    size_ += count;
  }
  return absl::OkStatus();
}

ByteSource Spool::Slice(int64_t begin, int64_t end) const {
  return [folder = folder_, file = file_, begin, end](const ByteSink& sink) {
    std::string buffer(kBlobPieceBytes, '\0');
    for (int64_t at = begin; at < end;) {
      const int64_t wanted = std::min<int64_t>(std::ssize(buffer), end - at);
      const ssize_t count = TEMP_FAILURE_RETRY(pread(file->get(), buffer.data(), wanted, at));
      if (count <= 0) return Failure(folder);
      RETURN_IF_ERROR(sink(std::string_view(buffer.data(), count)));
      at += count;
    }
    return absl::OkStatus();
  };
}

}  // namespace fairsweep::data
