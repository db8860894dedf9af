#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// A few kilobytes of English.
const std::string& SampleText();

// A spec from protobuf's JSON form. If that has no name it gets "test", and if no data, SampleText
// for both training and validation. With no `lr` it keeps to the default rate.
v1::SweepSpec Spec(std::string_view json);

// Tiny transformers named "w8", "w12" and so on after their widths, trained for 8 steps, followed
// by `more` fields.
v1::SweepSpec TinySpec(const std::vector<int>& widths, int seeds, std::string_view more = "");

// The fields of the example in docs/reference/sweep-file.md, followed by `more`.
v1::SweepSpec ShapesSpec(std::string_view more = "");

}  // namespace fairsweep
