#pragma once

#include <cstddef>
#include <cstdint>

// libFuzzer's entry point. Takes any bytes, and aborts if an invariant does not hold for them.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);
