#pragma once

#include <google/protobuf/duration.pb.h>
#include <google/protobuf/message.h>
#include <google/protobuf/timestamp.pb.h>

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/time/time.h"

namespace fairsweep {

absl::Duration FromProto(const google::protobuf::Duration& duration);
absl::Time FromProto(const google::protobuf::Timestamp& time);
google::protobuf::Duration ToProto(absl::Duration duration);
google::protobuf::Timestamp ToProto(absl::Time time);

// Protobuf's JSON form, with the proto's field names and with defaults included.
std::string ToJson(const google::protobuf::Message& message);

// Ignores fields that a later release added.
absl::Status FromJson(std::string_view json, google::protobuf::Message& message);

}  // namespace fairsweep
