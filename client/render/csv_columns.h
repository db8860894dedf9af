// The columns that end a CSV export, which `import` reads back. See docs/reference/cli.md.
#pragma once

#include <array>
#include <string_view>

namespace fairsweep::csv_columns {

inline constexpr std::string_view kLastStep = "run_last_step";
inline constexpr std::string_view kBestValue = "run_best_value";
inline constexpr std::string_view kBestStep = "run_best_step";
inline constexpr std::string_view kReplaced = "run_replaced";
inline constexpr std::string_view kUnlike = "run_unlike";
// These two are on every row, so that they outlast a filter.
inline constexpr std::string_view kGoal = "sweep_goal";
inline constexpr std::string_view kLookCount = "sweep_look_count";
// A part of the SweepSpec, in JSON. It can be long, so only the first row has it.
inline constexpr std::string_view kDesign = "sweep_design";

inline constexpr std::array kAll{kLastStep, kBestValue, kBestStep,  kReplaced,
                                 kUnlike,   kGoal,      kLookCount, kDesign};

}  // namespace fairsweep::csv_columns
