#pragma once

#include <span>
#include <string>

namespace fairsweep::findings {

// A metric's value to four significant digits.
std::string Figure(double value);

// For numbers that a remedy proposes, which nobody would write in full.
double RoundToDigits(double value, int significant_digits);

// A count to three digits: "60.8K".
std::string RoundCount(double count);

// The neighbours that a remedy proposes, on the usual ladder of 1e-4, 3e-4, 1e-3.
double RateBelow(double rate);
double RateAbove(double rate);

// "[1e-4, 3e-4]".
std::string RateList(std::span<const double> rates);

// A name as it must be written in a sweep file: quoted, unless YAML would read it as it stands.
std::string YamlText(const std::string& name);

}  // namespace fairsweep::findings
