#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace fairsweep {

// Makes any bytes fit for protobuf and PostgreSQL: NUL and invalid UTF-8 become U+FFFD, and the
// result is cut between characters to at most `max_bytes`.
std::string ToStorableText(std::string_view bytes, size_t max_bytes);

// Whether `text` is valid UTF-8 with no control character, so that it prints on one line.
bool IsPrintable(std::string_view text);

// Users' text in quotes for a message: control characters escaped, and long text cut short.
std::string Quote(std::string_view text);

// "unknown key 'widht'; did you mean 'width'?", or with a list of `valid` if none is near.
std::string UnknownName(std::string_view what, std::string_view name,
                        std::span<const std::string> valid);

// "1 run", "2 runs".
std::string Plural(int64_t count, std::string_view noun);

}  // namespace fairsweep
