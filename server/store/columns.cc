#include "server/store/columns.h"

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "common/rpc/convert.h"

namespace fairsweep::store {
namespace {

template <typename T>
void ReadObject(const pqxx::field_ref& json, google::protobuf::Map<std::string, T>& map) {
  if (json.is_null()) return;
  const nlohmann::json object = nlohmann::json::parse(json.view());
  for (const auto& [key, value] : object.items()) map[key] = value.template get<T>();
}

}  // namespace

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
