#include "server/access/credentials.h"

#include <grpc/credentials.h>
#include <grpc/slice.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include <span>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "common/rpc/secret_files.h"
#include "server/access/gate.h"

namespace fairsweep {
namespace {

std::string_view View(const grpc_slice& slice) {
  return {reinterpret_cast<const char*>(GRPC_SLICE_START_PTR(slice)), GRPC_SLICE_LENGTH(slice)};
}

std::string_view Header(std::span<const grpc_metadata> headers, std::string_view key) {
  for (const grpc_metadata& header : headers) {
    if (View(header.key) == key) return View(header.value);
  }
  return "";
}

grpc_server_credentials* Transport(const std::optional<TlsIdentity>& tls) {
  if (!tls) return grpc_insecure_server_credentials_create();
  grpc_ssl_pem_key_cert_pair pair{tls->key.c_str(), tls->certificate.c_str()};
  return grpc_ssl_server_credentials_create(nullptr, &pair, 1, /*force_client_auth=*/0, nullptr);
}

// gRPC's C++ layer offers a metadata processor with TLS only; its core offers one on any port.
class Credentials final : public grpc::ServerCredentials {
 public:
  // With no gate, only the calls that need no token pass.
  Credentials(Gate* gate, const std::optional<TlsIdentity>& tls)
      : grpc::ServerCredentials(Transport(tls)) {
    grpc_server_credentials_set_auth_metadata_processor(c_creds(),
                                                        {.process = Process, .state = gate});
  }

 private:
  static void Process(void* gate, grpc_auth_context*, const grpc_metadata* metadata, size_t count,
                      grpc_process_auth_metadata_done_cb done, void* call) {
    const std::span headers(metadata, count);
    const std::string_view method = Header(headers, ":path");
    const auto answer = [=](const absl::Status& status) {
      done(call, nullptr, 0, nullptr, 0, static_cast<grpc_status_code>(status.code()),
           std::string(status.message()).c_str());
    };
    if (gate != nullptr) {
      static_cast<Gate*>(gate)->Check(method, Header(headers, "authorization"), answer);
    } else {
      answer(IsOpen(method) ? absl::OkStatus()
                            : absl::PermissionDeniedError("this port serves only health checks"));
    }
  }
};

std::shared_ptr<Credentials> MakeCredentials(Gate* gate, const std::optional<TlsIdentity>& tls) {
  // The core must be up before its first object is made.
  const grpc::internal::GrpcLibrary library;
  return std::make_shared<Credentials>(gate, tls);
}

// Null if the text holds no such object, or it needs a passphrase.
template <typename T>
std::unique_ptr<T, void (*)(T*)> Parse(const std::string& pem,
                                       T* (*read)(BIO*, T**, pem_password_cb*, void*),
                                       void (*free)(T*)) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> source(BIO_new_mem_buf(pem.c_str(), -1),
                                                         BIO_free);
  return {read(source.get(), nullptr, [](char*, int, int, void*) { return -1; }, nullptr), free};
}

}  // namespace

absl::StatusOr<TlsIdentity> TlsIdentity::Load(const std::filesystem::path& certificate_file,
                                              const std::filesystem::path& key_file) {
  TlsIdentity identity;
  ASSIGN_OR_RETURN(identity.certificate, ReadPemFile(certificate_file, "CERTIFICATE"));
  ASSIGN_OR_RETURN(identity.key, ReadPemFile(key_file, "PRIVATE KEY"));
  // gRPC would only say that it cannot listen.
  const auto certificate = Parse(identity.certificate, PEM_read_bio_X509, X509_free);
  const auto key = Parse(identity.key, PEM_read_bio_PrivateKey, EVP_PKEY_free);
  if (!certificate || !key || X509_check_private_key(certificate.get(), key.get()) != 1) {
    return absl::InvalidArgumentError(
        absl::StrCat(key_file.string(), " is not the unencrypted key of the certificate in ",
                     certificate_file.string()));
  }
  return identity;
}

std::shared_ptr<grpc::ServerCredentials> GatedCredentials(Gate& gate,
                                                          const std::optional<TlsIdentity>& tls) {
  return MakeCredentials(&gate, tls);
}

std::shared_ptr<grpc::ServerCredentials> HealthOnlyCredentials() {
  return MakeCredentials(nullptr, std::nullopt);
}

}  // namespace fairsweep
