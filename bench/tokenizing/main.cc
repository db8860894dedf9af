// Tokenizes a file once, and prints the count of tokens and the CPU seconds that it took. Reading,
// decoding and checking the text are timed, and loading the vocabulary is not.

#include <ctime>
#include <iostream>
#include <memory>
#include <string_view>

#include "client/input/text_file.h"
#include "client/tokenizers/gpt2.h"
#include "client/tokenizers/wordpiece.h"
#include "common/base/status_macros.h"

namespace fairsweep::tokenizers {
namespace {

absl::StatusOr<std::unique_ptr<Tokenizer>> Load(std::string_view kind, const char* place) {
  if (kind == "wordpiece") return LoadWordPiece(place);
  ASSIGN_OR_RETURN(const auto files, FindGpt2Files(place));
  return LoadGpt2(files);
}

absl::Status Measure(std::string_view kind, const char* place, const char* text) {
  ASSIGN_OR_RETURN(const auto tokenizer, Load(kind, place));
  const std::clock_t start = std::clock();
  Tokens tokens;
  RETURN_IF_ERROR(ReadUtf8File(text, [&](std::string_view piece) {
    tokenizer->Feed(piece, tokens);
    return absl::OkStatus();
  }));
  tokenizer->Finish(tokens);
  std::cout << tokens.size() << ' ' << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC
            << '\n';
  return absl::OkStatus();
}

}  // namespace
}  // namespace fairsweep::tokenizers

int main(int argc, char** argv) {
  const absl::Status status = argc == 4
                                  ? fairsweep::tokenizers::Measure(argv[1], argv[2], argv[3])
                                  : absl::InvalidArgumentError("usage: wordpiece|gpt2 PLACE TEXT");
  if (!status.ok()) std::cerr << status.message() << '\n';
  return status.ok() ? 0 : 1;
}
