// Stands in for libFuzzer: runs a fuzzer once on each file that it is given.
#include <iostream>
#include <span>
#include <string>

#include "absl/log/check.h"
#include "common/base/files.h"
#include "tests/fuzz/fuzzer.h"

int main(int argc, char** argv) {
  QCHECK_GT(argc, 1) << "usage: " << argv[0] << " INPUT...";
  for (const char* path : std::span(argv + 1, argv + argc)) {
    std::cerr << path << '\n';
    const std::string input = fairsweep::ReadFile(path).value();
    LLVMFuzzerTestOneInput(reinterpret_cast<const uint8_t*>(input.data()), input.size());
  }
}
