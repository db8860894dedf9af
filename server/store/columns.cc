#include "server/store/columns.h"

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/rpc/convert.h"

namespace fairsweep::store {
namespace {

constexpr std::string_view kRunPrefix = "RUN_STATE_";
constexpr std::string_view kAttemptPrefix = "ATTEMPT_STATE_";
constexpr std::string_view kRolePrefix = "ROLE_";

std::string WithoutPrefix(std::string_view name, std::string_view prefix) {
  return absl::AsciiStrToLower(absl::StripPrefix(name, prefix));
}

template <typename Enum>
Enum ToEnum(bool (*parse)(std::string_view, Enum*), std::string_view prefix,
            std::string_view column) {
  Enum value{};
  if (!parse(absl::StrCat(prefix, absl::AsciiStrToUpper(column)), &value)) {
    throw std::runtime_error(absl::StrCat("unknown value in the database: ", column));
  }
  return value;
}

template <typename T>
void ReadObject(const pqxx::field_ref& json, google::protobuf::Map<std::string, T>& map) {
  if (json.is_null()) return;
  const nlohmann::json object = nlohmann::json::parse(json.view());
  for (const auto& [key, value] : object.items()) map[key] = value.template get<T>();
}

}  // namespace

std::string ToColumn(v1::SweepState state) {
  return WithoutPrefix(v1::SweepState_Name(state), "SWEEP_STATE_");
}

std::string ToColumn(v1::RunState state) {
  return WithoutPrefix(v1::RunState_Name(state), kRunPrefix);
}

std::string ToColumn(v1::AttemptState state) {
  return WithoutPrefix(v1::AttemptState_Name(state), kAttemptPrefix);
}

std::string ToColumn(v1::Outcome outcome) {
  return WithoutPrefix(v1::Outcome_Name(outcome), "OUTCOME_");
}

std::string ToColumn(v1::Role role) { return WithoutPrefix(v1::Role_Name(role), kRolePrefix); }

v1::RunState ToRunState(std::string_view column) {
  return ToEnum(v1::RunState_Parse, kRunPrefix, column);
}

v1::AttemptState ToAttemptState(std::string_view column) {
  return ToEnum(v1::AttemptState_Parse, kAttemptPrefix, column);
}

v1::Role ToRole(std::string_view column) { return ToEnum(v1::Role_Parse, kRolePrefix, column); }

v1::Blob ToBlob(const pqxx::row_ref& row) {
  v1::Blob blob;
  blob.set_sha256(row["sha256"].view());
  blob.set_size_bytes(row["size_bytes"].as<int64_t>());
  blob.set_shared(row["shared"].as<bool>());
  return blob;
}

v1::Checkpoint ToCheckpoint(const pqxx::result& rows) {
  v1::Checkpoint checkpoint;
  for (const auto row : rows) {
    checkpoint.set_step(row["step"].as<int64_t>());
    (*checkpoint.mutable_files())[row["path"].view()] = ToBlob(row);
  }
  return checkpoint;
}

v1::Hardware ToHardware(const pqxx::row_ref& row) {
  v1::Hardware hardware;
  hardware.set_device_kind(row["trained_on"].view());
  hardware.set_numerics_version(row["numerics_version"].as<int>());
  hardware.set_kernels(row["kernels"].view());
  return hardware;
}

google::protobuf::Timestamp ToTimestamp(const pqxx::field_ref& seconds) {
  return ToProto(absl::FromUnixMicros(std::llround(seconds.as<double>() * 1e6)));
}

void ReadMessage(const pqxx::field_ref& json, google::protobuf::Message& message) {
  if (const absl::Status read = FromJson(json.view(), message); !read.ok()) {
    throw std::runtime_error(absl::StrCat("unreadable JSON in the database: ", read.message()));
  }
}

void ReadMap(const pqxx::field_ref& json, google::protobuf::Map<std::string, std::string>& map) {
  ReadObject(json, map);
}

void ReadMap(const pqxx::field_ref& json, google::protobuf::Map<std::string, double>& map) {
  ReadObject(json, map);
}

}  // namespace fairsweep::store
