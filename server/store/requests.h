#pragma once

#include <google/protobuf/message.h>

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "server/store/database.h"

namespace fairsweep::store {

// Calls `mutate`, which fills `response`, unless a request with this id has been carried out; then
// it fills `response` with that one's reply. With an empty id it always calls `mutate`.
// AlreadyExists: the id was used for a different request.
absl::Status MutateOnce(Transaction& tx, const std::string& request_id,
                        const google::protobuf::Message& request,
                        google::protobuf::Message& response,
                        absl::FunctionRef<absl::Status()> mutate);

// Forgets the requests of over a week ago.
void ForgetOldRequests(Transaction& tx);

}  // namespace fairsweep::store
