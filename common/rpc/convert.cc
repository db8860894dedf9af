#include "common/rpc/convert.h"

#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>

#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/base/text.h"

namespace fairsweep {

using google::protobuf::util::TimeUtil;

absl::Duration FromProto(const google::protobuf::Duration& duration) {
  return absl::Seconds(duration.seconds()) + absl::Nanoseconds(duration.nanos());
}

absl::Time FromProto(const google::protobuf::Timestamp& time) {
  return absl::FromUnixSeconds(time.seconds()) + absl::Nanoseconds(time.nanos());
}

google::protobuf::Duration ToProto(absl::Duration duration) {
  return TimeUtil::NanosecondsToDuration(absl::ToInt64Nanoseconds(duration));
}

google::protobuf::Timestamp ToProto(absl::Time time) {
  return TimeUtil::NanosecondsToTimestamp(absl::ToUnixNanos(time));
}

std::string ToJson(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.always_print_fields_with_no_presence = true;
  options.preserve_proto_field_names = true;
  std::string json;
  // Fails only for a Struct that holds NaN or a Value of no kind, which the planner refuses.
  CHECK_OK(google::protobuf::util::MessageToJsonString(message, &json, options));
  return json;
}

absl::Status FromJson(std::string_view json, google::protobuf::Message& message) {
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  return google::protobuf::util::JsonStringToMessage(json, &message, options);
}

absl::Status FromGrpc(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}

grpc::Status ToGrpc(const absl::Status& status) {
  // The message travels percent-encoded in a header, and clients refuse headers over 8 KiB.
  constexpr size_t kMaxMessageBytes = 2000;
  return {static_cast<grpc::StatusCode>(status.code()),
          ToStorableText(status.message(), kMaxMessageBytes)};
}

std::string EnumWords(const google::protobuf::EnumDescriptor& type, int value, char space) {
  const google::protobuf::EnumValueDescriptor* named = type.FindValueByNumber(value);
  if (named == nullptr) return "unknown";  // From a later release's server.
  const std::string_view prefix = absl::StripSuffix(type.value(0)->name(), "UNSPECIFIED");
  std::string words = absl::AsciiStrToLower(absl::StripPrefix(named->name(), prefix));
  std::ranges::replace(words, '_', space);
  return words;
}

absl::StatusOr<int> ParseEnum(const google::protobuf::EnumDescriptor& type, std::string_view what,
                              std::string_view word) {
  const std::string plain = absl::StrReplaceAll(
      absl::AsciiStrToLower(absl::StripAsciiWhitespace(word)), {{"_", "-"}, {" ", "-"}});
  std::vector<std::string> names;
  for (int i = 1; i < type.value_count(); ++i) {
    const int value = type.value(i)->number();
    names.push_back(EnumWords(type, value, '-'));
    if (names.back() == plain || absl::EqualsIgnoreCase(word, type.value(i)->name())) return value;
  }
  return absl::InvalidArgumentError(UnknownName(what, word, names));
}

}  // namespace fairsweep
