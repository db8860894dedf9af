#include "server/store/requests.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "common/base/crypto.h"
#include "common/rpc/convert.h"
#include "server/store/columns.h"
#include "server/store/transaction.h"

namespace fairsweep::store {
namespace {

// Waits here if the same request is in progress elsewhere.
constexpr Query kReserveRequest{"reserve_request", R"sql(
  INSERT INTO requests (id, fingerprint) VALUES ($1, $2) ON CONFLICT DO NOTHING)sql"};
constexpr Query kRecall{"recall_request",
                        "SELECT fingerprint, response FROM requests WHERE id = $1"};
constexpr Query kRemember{"remember_request", "UPDATE requests SET response = $2 WHERE id = $1"};
constexpr Query kForgetRequests{"forget_requests", R"sql(
  DELETE FROM requests WHERE created_at < now() - interval '7 days')sql"};

std::string Fingerprint(const google::protobuf::Message& request) {
  // Not through JSON, which cannot hold all that an unchecked request may.
  std::string bytes(request.GetTypeName());
  {
    google::protobuf::io::StringOutputStream target(&bytes);
    google::protobuf::io::CodedOutputStream stream(&target);
    stream.SetSerializationDeterministic(true);
    request.SerializeToCodedStream(&stream);
  }
  return Sha256Hex(bytes);
}

}  // namespace

absl::Status MutateOnce(Transaction& tx, const std::string& request_id,
                        const google::protobuf::Message& request,
                        google::protobuf::Message& response,
                        absl::FunctionRef<absl::Status()> mutate) {
  response.Clear();
  if (request_id.empty()) return mutate();
  const std::string fingerprint = Fingerprint(request);
  if (tx.Run(kReserveRequest, request_id, fingerprint).affected_rows() == 1) {
    RETURN_IF_ERROR(mutate());
    tx.Run(kRemember, request_id, ToJson(response));
    return absl::OkStatus();
  }
  const pqxx::result earlier = tx.Run(kRecall, request_id);
  if (earlier.one_row_ref()["fingerprint"].view() != fingerprint) {
    return absl::AlreadyExistsError("this request_id was used for a different request");
  }
  ReadMessage(earlier[0]["response"], response);
  return absl::OkStatus();
}

void ForgetOldRequests(Transaction& tx) { tx.Run(kForgetRequests); }

}  // namespace fairsweep::store
