#include "client/data/download.h"

#include <curl/curl.h>
#include <sys/stat.h>

#include <array>
#include <memory>
#include <optional>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/environment.h"

namespace fairsweep::data {
namespace {

constexpr const char* kProtocols = "http,https";

struct Transfer {
  const ByteSink* sink;
  absl::Status written;
};

size_t Receive(char* bytes, size_t /*one*/, size_t count, void* argument) {
  Transfer& transfer = *static_cast<Transfer*>(argument);
  transfer.written = (*transfer.sink)({bytes, count});
  return transfer.written.ok() ? count : CURL_WRITEFUNC_ERROR;
}

absl::Status Fetch(const std::string& url, const ByteSink& sink) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> owner(curl_easy_init(),
                                                                  &curl_easy_cleanup);
  CURL* curl = owner.get();
  if (curl == nullptr) return absl::InternalError("libcurl did not start");
  Transfer transfer{&sink};
  std::array<char, CURL_ERROR_SIZE> cause{};
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, kProtocols);
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, kProtocols);
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
  curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "fairsweep");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  // A large file takes any time, so only a stall ends it.
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 30L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 60L);
  if (const std::optional<std::string> authorities = GetVariable("SSL_CERT_FILE")) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, authorities->c_str());
  }
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, cause.data());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, &Receive);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  const CURLcode result = curl_easy_perform(curl);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, nullptr);  // It ends before the handle does.
  if (result == CURLE_OK || !transfer.written.ok()) return transfer.written;
  return absl::UnavailableError(absl::StrCat(
      "cannot download ", url, ": ", cause[0] == '\0' ? curl_easy_strerror(result) : cause.data()));
}

}  // namespace

absl::StatusOr<std::filesystem::path> CachePath(std::string_view folder, std::string_view name) {
  ASSIGN_OR_RETURN(const std::filesystem::path cache, XdgFolder("XDG_CACHE_HOME", ".cache"));
  return cache / folder / name;
}

absl::Status WriteToCache(const std::filesystem::path& file, const ByteSource& content) {
  std::error_code ignored;  // The write reports it.
  create_directories(file.parent_path(), ignored);
  return WriteFileAtomically(file, content, S_IRUSR);
}

absl::StatusOr<std::filesystem::path> Download(const std::string& url, const std::string& sha256,
                                               const Notify& notify) {
  if (!IsPrintable(url) || (!absl::StartsWithIgnoreCase(url, "http://") &&
                            !absl::StartsWithIgnoreCase(url, "https://"))) {
    return absl::InvalidArgumentError(Quote(url) + " is not an http:// or https:// address");
  }
  if (!IsSha256Hex(sha256)) {
    return absl::InvalidArgumentError("sha256 must be the 64 digits that `sha256sum FILE` prints");
  }
  ASSIGN_OR_RETURN(std::filesystem::path file, CachePath("downloads", sha256));
  if (std::error_code ignored; exists(file, ignored)) return file;
  notify("downloading " + url);
  RETURN_IF_ERROR(WriteToCache(file, [&](const ByteSink& sink) {
    Sha256 hash;
    RETURN_IF_ERROR(Fetch(url, [&](std::string_view piece) {
      hash.Update(piece);
      return sink(piece);
    }));
    const std::string found = hash.Finish();
    if (found == sha256) return absl::OkStatus();
    return absl::DataLossError(absl::StrCat(url, " has the SHA-256 ", found, ", not ", sha256));
  }));
  return file;
}

}  // namespace fairsweep::data
