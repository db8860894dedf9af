#pragma once

namespace fairsweep {

// Part of every run's hash. Raise it when the same run would mean something else: another
// initialisation, batch order, formula or schedule. Changes of rounding alone do not count.
inline constexpr int kNumericsVersion = 1;

}  // namespace fairsweep
