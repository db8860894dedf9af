#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace fairsweep::ui {

// The address of a view. All that a reader has chosen is in its query, so that it can be reloaded
// or passed on, and no update can lose it.
struct Place {
  using Query = std::map<std::string, std::string, std::less<>>;

  // Empty or unset if the query lacks it, or has something else there.
  std::string Text(std::string_view name) const;
  std::optional<int64_t> Count(std::string_view name) const;

  // Another page, by a path such as "sweeps/3".
  std::string Link(std::string_view other_path, const Query& other_query = {}) const;
  // This page with some of its query changed. An empty value is left out.
  std::string With(Query changes) const;

  // "/SECRET/".
  std::string root;
  std::string path;
  Query query;
};

std::string PercentEncode(std::string_view text);

}  // namespace fairsweep::ui
