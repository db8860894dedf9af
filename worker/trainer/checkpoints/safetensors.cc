#include "worker/trainer/checkpoints/safetensors.h"

#include <bit>
#include <cstring>
#include <nlohmann/json.hpp>

#include "worker/trainer/protocol/fields.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie");

using Length = uint64_t;

void ReadTensor(const Field& entry, std::string_view data, const TensorView& tensor) {
  entry.Require("dtype").Choice({"F32"});
  const nlohmann::json shape = tensor.shape;
  if (const Field found = entry.Require("shape"); found.json() != shape) found.Refuse(shape.dump());
  const Field range = entry.Require("data_offsets");
  const std::vector<Field> offsets = range.Elements();
  if (offsets.size() != 2) range.Refuse("a list of two numbers");
  const auto size = static_cast<int64_t>(tensor.values.size_bytes());
  const int64_t begin = offsets[0].Integer(0, std::ssize(data) - size);
  offsets[1].Integer(begin + size, begin + size);
  std::memcpy(tensor.values.data(), &data[begin], size);
}

}  // namespace

SafetensorsFile::SafetensorsFile(const TensorViews& tensors,
                                 const std::map<std::string, std::string>& metadata) {
  nlohmann::json entries = nlohmann::json::object();
  if (!metadata.empty()) entries["__metadata__"] = metadata;
  size_t offset = 0;
  for (const auto& [name, tensor] : tensors) {
    const size_t size = tensor.values.size_bytes();
    entries[name] = {
        {"dtype", "F32"}, {"shape", tensor.shape}, {"data_offsets", {offset, offset + size}}};
    pieces_.emplace_back(reinterpret_cast<const char*>(tensor.values.data()), size);
    offset += size;
  }
  std::string json = entries.dump();
  json.resize((json.size() + 7) / 8 * 8, ' ');  // Readers that map the file want aligned values.
  const Length length = json.size();
  header_ = std::string(reinterpret_cast<const char*>(&length), sizeof(length)) + json;
  pieces_.insert(pieces_.begin(), header_);
}

void ReadSafetensors(std::string_view file, const TensorViews& tensors) {
  Length length = 0;
  if (file.size() < sizeof(length)) throw BadInput("a safetensors file has no header");
  std::memcpy(&length, file.data(), sizeof(length));
  file.remove_prefix(sizeof(length));
  if (length > file.size()) throw BadInput("a safetensors file ends within its header");
  const nlohmann::json header = ParseJson(file.substr(0, length), "a safetensors header");
  for (const auto& [name, tensor] : tensors) {
    ReadTensor(Field(header).Require(name), file.substr(length), tensor);
  }
}

}  // namespace fairsweep::trainer
