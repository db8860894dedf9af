#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "client/tables/table.h"

namespace fairsweep::tables {

// A name's words in lower case, joined by '_': "Val Loss" and "val/loss" are "val_loss".
std::string NameKey(std::string_view name);

// NameKey without a tracker's prefix: "params.LR", "params_lr" and "config/lr" are "lr".
std::string BareKey(std::string_view name);

// Those of its BareKey: "val", "loss" and "se" for "metrics.Val Loss (SE)".
std::vector<std::string> WordsOf(std::string_view name);

// The columns that `name` means: those spelled just so, else those with its NameKey, else those
// that have it behind a tracker's prefix, else those that have it before a unit in brackets.
std::vector<size_t> MatchColumns(std::span<const std::string> columns, std::string_view name);

// The one column that `name` means. Errors come from ErrorAt.
absl::StatusOr<size_t> FindColumn(const Table& table, std::string_view name);

// How many of `wanted` mean one of `columns`.
int CountMatches(std::span<const std::string> columns, std::span<const std::string> wanted);

}  // namespace fairsweep::tables
