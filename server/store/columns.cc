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

template <typename State>
State ToState(bool (*parse)(std::string_view, State*), std::string_view prefix,
              std::string_view column) {
  State state{};
  if (!parse(absl::StrCat(prefix, absl::AsciiStrToUpper(column)), &state)) {
    throw std::runtime_error(absl::StrCat("unknown value in the database: ", column));
  }
  return state;
}

template <typename T>
void ReadObject(const pqxx::field_ref& json, google::protobuf::Map<std::string, T>& map) {
  if (json.is_null()) return;
  const nlohmann::json object = nlohmann::json::parse(json.view());
  for (const auto& [key, value] : object.items()) map[key] = value.template get<T>();
}

}  // namespace

std::string ToColumn(v1::RunState state) {
  return absl::AsciiStrToLower(absl::StripPrefix(v1::RunState_Name(state), kRunPrefix));
}

std::string ToColumn(v1::AttemptState state) {
  return absl::AsciiStrToLower(absl::StripPrefix(v1::AttemptState_Name(state), kAttemptPrefix));
}

v1::RunState ToRunState(std::string_view column) {
  return ToState(v1::RunState_Parse, kRunPrefix, column);
}

v1::AttemptState ToAttemptState(std::string_view column) {
  return ToState(v1::AttemptState_Parse, kAttemptPrefix, column);
}

std::string ToColumn(v1::Role role) {
  return absl::AsciiStrToLower(absl::StripPrefix(v1::Role_Name(role), kRolePrefix));
}

v1::Role ToRole(std::string_view column) { return ToState(v1::Role_Parse, kRolePrefix, column); }

v1::Blob ToBlob(const pqxx::row_ref& row) {
  v1::Blob blob;
  blob.set_sha256(row["sha256"].view());
  blob.set_size_bytes(row["size_bytes"].as<int64_t>());
  return blob;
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
