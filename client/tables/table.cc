#include "client/tables/table.h"

#include <algorithm>
#include <span>

namespace fairsweep::tables {

std::string_view Rows::At(size_t row, size_t column) const {
  const size_t first = rows_[row].first_field;
  const size_t last = row + 1 < rows_.size() ? rows_[row + 1].first_field : fields_.size();
  const std::span<const Field> fields = std::span(fields_).subspan(first, last - first);
  const auto found = std::ranges::lower_bound(fields, column, {}, &Field::column);
  return found != fields.end() && found->column == column ? TextOf(*found) : "";
}

void Rows::ForEachField(absl::FunctionRef<void(std::string_view)> visit) const {
  for (const Field& field : fields_) visit(TextOf(field));
}

void Rows::Set(size_t column, std::string_view text) {
  if (text.empty()) return;
  fields_.push_back(
      {text_.size(), static_cast<uint32_t>(text.size()), static_cast<uint32_t>(column)});
  text_.append(text);
}

std::string_view Rows::TextOf(const Field& field) const {
  return std::string_view(text_).substr(field.offset, field.size);
}

}  // namespace fairsweep::tables
