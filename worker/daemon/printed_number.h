#pragma once

#include <optional>
#include <string_view>

namespace fairsweep {

// Takes one number from the front of `text`, as programs print it: 0.91, .5, 1e999, -nan(ind),
// 1.#INF, "0.91", [0.91], np.float32(0.91), tensor(0.91, device='cuda:0'). Anything that could mean
// another number, such as 91% or [0.9, 0.8], gives nothing and leaves `text` as it was.
std::optional<double> TakePrintedNumber(std::string_view& text);

}  // namespace fairsweep
