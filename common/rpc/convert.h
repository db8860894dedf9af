#pragma once

#include <google/protobuf/duration.pb.h>
#include <google/protobuf/message.h>
#include <google/protobuf/timestamp.pb.h>
#include <grpcpp/support/status.h>

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/base/status_macros.h"

namespace fairsweep {

absl::Duration FromProto(const google::protobuf::Duration& duration);
absl::Time FromProto(const google::protobuf::Timestamp& time);
google::protobuf::Duration ToProto(absl::Duration duration);
google::protobuf::Timestamp ToProto(absl::Time time);

// Protobuf's JSON form, with the proto's field names and with defaults included.
std::string ToJson(const google::protobuf::Message& message);

// Ignores fields that a later release added.
absl::Status FromJson(std::string_view json, google::protobuf::Message& message);

// Abseil and gRPC share their status codes.
absl::Status FromGrpc(const grpc::Status& status);
grpc::Status ToGrpc(const absl::Status& status);

// An enum's value without its prefix: OUTCOME_WITHIN_NOISE is "within noise".
std::string EnumWords(const google::protobuf::EnumDescriptor& type, int value, char space);
template <typename Enum>
std::string EnumWords(Enum value, char space = ' ') {
  return EnumWords(*google::protobuf::GetEnumDescriptor<Enum>(), value, space);
}

// The reverse, in any letter case, with '_' or '-', or with the prefix. An error is
// InvalidArgument, and names the nearest word for `what`.
absl::StatusOr<int> ParseEnum(const google::protobuf::EnumDescriptor& type, std::string_view what,
                              std::string_view word);
template <typename Enum>
absl::StatusOr<Enum> ParseEnum(std::string_view what, std::string_view word) {
  ASSIGN_OR_RETURN(const int value,
                   ParseEnum(*google::protobuf::GetEnumDescriptor<Enum>(), what, word));
  return static_cast<Enum>(value);
}

}  // namespace fairsweep
