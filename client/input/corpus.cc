#include "client/input/corpus.h"

#include <cstdint>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/input/encoding.h"
#include "common/base/files.h"
#include "common/rpc/protocol.h"

namespace fairsweep {

absl::StatusOr<std::string> ReadCorpus(const std::filesystem::path& path) {
  const auto refuse = [&](std::string_view cause) {
    return absl::InvalidArgumentError(absl::StrCat(path.string(), " ", cause));
  };
  const std::string too_large =
      absl::StrCat("is larger than the ", kMaxBlobBytes >> 30, " GiB that a corpus may hold");

  // ReadFile reports whatever keeps these two from answering.
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(path, ignored);
  if (is_directory(status)) {
    return refuse("is a folder, which is not supported in this release; join its files into one");
  }
  if (is_other(status)) return refuse("is not a regular file");
  if (is_regular_file(status) && std::cmp_greater(file_size(path, ignored), kMaxBlobBytes)) {
    return refuse(too_large);
  }

  absl::StatusOr<std::string> bytes = ReadFile(path);
  if (!bytes.ok()) return absl::InvalidArgumentError(bytes.status().message());
  absl::StatusOr<std::string> tokens = DecodeText(*std::move(bytes));
  if (!tokens.ok()) return refuse(tokens.status().message());
  if (tokens->empty()) return refuse("is empty");
  // UTF-16 can grow on its way to UTF-8.
  if (std::cmp_greater(tokens->size(), kMaxBlobBytes)) return refuse(too_large);
  return tokens;
}

}  // namespace fairsweep
