#pragma once

#include <google/protobuf/map.h>
#include <google/protobuf/message.h>
#include <google/protobuf/timestamp.pb.h>

#include <map>
#include <pqxx/pqxx>
#include <stdexcept>
#include <string>
#include <string_view>

#include "common/rpc/convert.h"
#include "fairsweep/v1/report.pb.h"
#include "fairsweep/v1/run.pb.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/token_service.pb.h"
#include "fairsweep/v1/worker_service.pb.h"

namespace fairsweep::store {

// Between the API's types and columns. Readers throw on what no release of the server would store.

// An enum's value is stored as its name in lower case, without the prefix.
template <typename Enum>
std::string ToColumn(Enum value) {
  return EnumWords(value, '_');
}

template <typename Enum>
Enum FromColumn(const pqxx::field_ref& column) {
  static const auto* const known = [] {
    auto* values = new std::map<std::string, Enum, std::less<>>;
    const google::protobuf::EnumDescriptor& type = *google::protobuf::GetEnumDescriptor<Enum>();
    for (int i = 0; i < type.value_count(); ++i) {
      const auto value = static_cast<Enum>(type.value(i)->number());
      values->emplace(ToColumn(value), value);
    }
    return values;
  }();
  const auto found = known->find(column.view());
  if (found == known->end()) {
    throw std::runtime_error("unknown value in the database: " + column.as<std::string>());
  }
  return found->second;
}

// From the columns sha256, size_bytes and shared.
v1::Blob ToBlob(const pqxx::row_ref& row);

// From a row for each file, with those columns, path and step.
v1::Checkpoint ToCheckpoint(const pqxx::result& rows);

// From the columns trained_on, numerics_version and kernels.
v1::Hardware ToHardware(const pqxx::row_ref& row);

// From extract(epoch FROM ...).
google::protobuf::Timestamp ToTimestamp(const pqxx::field_ref& seconds);

void ReadMessage(const pqxx::field_ref& json, google::protobuf::Message& message);

// From a JSON object, or NULL.
void ReadMap(const pqxx::field_ref& json, google::protobuf::Map<std::string, std::string>& map);
void ReadMap(const pqxx::field_ref& json, google::protobuf::Map<std::string, double>& map);

}  // namespace fairsweep::store
