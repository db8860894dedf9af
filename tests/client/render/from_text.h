#pragma once

#include <google/protobuf/text_format.h>

#include <string_view>

#include "absl/log/check.h"

namespace fairsweep {

// A message from protobuf's text format.
template <typename Message>
Message FromText(std::string_view text) {
  Message message;
  CHECK(google::protobuf::TextFormat::ParseFromString(text, &message));
  return message;
}

}  // namespace fairsweep
