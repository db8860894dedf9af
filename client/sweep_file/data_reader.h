#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "client/data/sources.h"
#include "client/data/staging.h"
#include "client/input/node.h"
#include "client/sweep_file/places.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// Tokenizes and stages what a sweep file's `data` names. Nothing if it has no such key. Errors come
// from ErrorAt.
absl::StatusOr<std::optional<v1::Data>> ReadData(const Node& root, const Places& places,
                                                 data::Staging& staging,
                                                 const data::Notify& notify);

}  // namespace fairsweep
