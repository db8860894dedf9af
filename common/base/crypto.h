#pragma once

#include <openssl/types.h>

#include <memory>
#include <string>
#include <string_view>

namespace fairsweep {

// SHA-256 of content that arrives in pieces.
class Sha256 {
 public:
  Sha256();

  void Update(std::string_view data);

  // The digest in lower-case hexadecimal. Call it once, last.
  std::string Finish();

 private:
  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context_;
};

std::string Sha256Hex(std::string_view data);
std::string HmacSha256Hex(std::string_view key, std::string_view data);

// Whether `text` is all lower-case hexadecimal digits.
bool IsHex(std::string_view text);

// Whether `text` has the form that Sha256Hex returns.
bool IsSha256Hex(std::string_view text);

// 128 unpredictable bits in hexadecimal: a token, a request id or a worker id.
std::string RandomId();

}  // namespace fairsweep
