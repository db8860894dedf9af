// The safetensors format, for fp32: the header's length, a JSON header, then the values.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fairsweep::trainer {

// Row-major values in the host's memory, which someone else owns.
struct TensorView {
  std::vector<int64_t> shape;
  std::span<float> values;
};
using TensorViews = std::map<std::string, TensorView>;

// A file's bytes, without a copy of the values: `tensors` must outlive it. Equal tensors and
// metadata give equal bytes.
class SafetensorsFile {
 public:
  explicit SafetensorsFile(const TensorViews& tensors,
                           const std::map<std::string, std::string>& metadata = {});

  SafetensorsFile(const SafetensorsFile&) = delete;
  SafetensorsFile& operator=(const SafetensorsFile&) = delete;

  std::span<const std::string_view> pieces() const { return pieces_; }

 private:
  std::string header_;
  std::vector<std::string_view> pieces_;
};

// Fills in `tensors` from a file's bytes. Throws BadInput unless it has each, in the same shape.
void ReadSafetensors(std::string_view file, const TensorViews& tensors);

}  // namespace fairsweep::trainer
