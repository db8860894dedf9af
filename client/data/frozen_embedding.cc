#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <limits>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/data/prepare.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep::data {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

static_assert(std::endian::native == std::endian::little);

constexpr int64_t kLengthBytes = 8;
constexpr int64_t kMaxHeaderBytes = 100'000'000;  // The format's own limit.

template <typename T>
T Load(const char* bytes) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

float FromBfloat(const char* bytes) {
  return std::bit_cast<float>(uint32_t{Load<uint16_t>(bytes)} << 16U);
}

float FromHalf(const char* bytes) {
  const int bits = Load<uint16_t>(bytes);
  const int exponent = bits / 0x400 % 0x20;
  if (exponent == 0x1F) return std::numeric_limits<float>::quiet_NaN();
  const int significand = bits % 0x400 + (exponent > 0 ? 0x400 : 0);
  const float size = std::ldexp(static_cast<float>(significand), std::max(exponent, 1) - 25);
  return bits >= 0x8000 ? -size : size;
}

struct NumberType {
  const char* name;
  int64_t bytes;
  float (*read)(const char*);
};
constexpr std::array<NumberType, 3> kTypes{
    {{"F32", 4, Load<float>}, {"F16", 2, FromHalf}, {"BF16", 2, FromBfloat}}};

struct Matrix {
  NumberType type;
  int64_t rows;
  int64_t columns;
  // In the file.
  int64_t offset;
};

absl::Status Refuse(const fs::path& file, const auto&... words) {
  return absl::InvalidArgumentError(absl::StrCat(file.string(), " ", words...));
}

absl::StatusOr<std::string> ReadAt(const fs::path& file, int64_t offset, int64_t size) {
  std::ifstream in(file, std::ios::binary);
  if (!in) return absl::ErrnoToStatus(errno, "cannot read " + file.string());
  std::string bytes(size, '\0');
  if (!in.seekg(offset).read(bytes.data(), size)) return Refuse(file, "is cut short");
  return bytes;
}

// Nothing unless `entry` has a list of two sizes under `key`.
std::optional<std::array<int64_t, 2>> PairAt(const Json& entry, const char* key) {
  const auto list = entry.find(key);
  const auto is_size = [](const Json& n) {
    return n.is_number_unsigned() && n.get<int64_t>() >= 0;
  };
  if (list == entry.end() || !list->is_array() || list->size() != 2 ||
      !std::ranges::all_of(*list, is_size)) {
    return std::nullopt;
  }
  return list->get<std::array<int64_t, 2>>();
}

absl::StatusOr<Matrix> FindEmbedding(const fs::path& file) {
  ASSIGN_OR_RETURN(const std::string start, ReadAt(file, 0, kLengthBytes));
  if (start == "version ") return Refuse(file, "is only Git LFS's pointer; run `git lfs pull`");
  const auto header_bytes = Load<int64_t>(start.data());
  if (header_bytes < 0 || header_bytes > kMaxHeaderBytes) {
    return Refuse(file, "is not a safetensors file");
  }
  ASSIGN_OR_RETURN(const std::string text, ReadAt(file, kLengthBytes, header_bytes));
  const Json header = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!header.is_object()) {
    return Refuse(file, "is not a safetensors file, or has a damaged header");
  }
  auto entry = header.find("wte.weight");
  if (entry == header.end()) entry = header.find("transformer.wte.weight");
  if (entry == header.end()) {
    return Refuse(file, "has no tensor 'wte.weight' or 'transformer.wte.weight', as GPT-2's has");
  }
  const auto shape = PairAt(*entry, "shape");
  const auto span = PairAt(*entry, "data_offsets");
  const auto dtype = entry->find("dtype");
  if (!shape || std::ranges::min(*shape) == 0 || !span || dtype == entry->end() ||
      !dtype->is_string()) {
    return Refuse(file, "does not describe ", Quote(entry.key()), " as a matrix");
  }
  const auto* type = std::ranges::find(kTypes, dtype->get<std::string>(), &NumberType::name);
  if (type == kTypes.end()) {
    return Refuse(file, "holds the embedding as ", Quote(dtype->get<std::string>()),
                  ", not F32, F16 or BF16");
  }
  const auto [rows, columns] = *shape;
  const auto [begin, end] = *span;
  // Divided, since a product of such numbers could overflow.
  if (const int64_t bytes = end - begin;
      bytes / type->bytes / rows != columns || bytes != type->bytes * rows * columns) {
    return Refuse(file, "is damaged: the embedding's size does not match its shape");
  }
  if (std::error_code ignored; std::cmp_greater(end, file_size(file, ignored))) {
    return Refuse(file, "is cut short");
  }
  return Matrix{*type, rows, columns, kLengthBytes + header_bytes + begin};
}

absl::Status ReadAsFloats(const fs::path& file, const Matrix& matrix, const ByteSink& sink) {
  constexpr int64_t kPiece = kBlobPieceBytes / sizeof(float);
  const int64_t count = matrix.rows * matrix.columns;
  const int64_t size = matrix.type.bytes;
  for (int64_t first = 0; first < count; first += kPiece) {
    std::vector<float> values(std::min(kPiece, count - first));
    ASSIGN_OR_RETURN(const std::string bytes,
                     ReadAt(file, matrix.offset + first * size, std::ssize(values) * size));
    for (int64_t i = 0; i < std::ssize(values); ++i) {
      values[i] = matrix.type.read(&bytes[i * size]);
      if (std::isfinite(values[i])) continue;
      return Refuse(file, "is damaged: row ", (first + i) / matrix.columns,
                    " of the embedding holds an infinity or a NaN");
    }
    RETURN_IF_ERROR(
        sink({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)}));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::FrozenEmbedding> StageFrozenEmbedding(const fs::path& place, Staging& staging) {
  std::error_code ignored;  // Reading reports it.
  const fs::path file = is_directory(place, ignored) ? place / "model.safetensors" : place;
  if (is_other(file, ignored)) return Refuse(file, "is not a regular file");
  ASSIGN_OR_RETURN(const Matrix matrix, FindEmbedding(file));
  v1::FrozenEmbedding embedding;
  embedding.set_vocabulary(matrix.rows);
  embedding.set_width(matrix.columns);
  ASSIGN_OR_RETURN(*embedding.mutable_blob(), staging.Add([file, matrix](const ByteSink& sink) {
    return ReadAsFloats(file, matrix, sink);
  }));
  return embedding;
}

}  // namespace fairsweep::data
