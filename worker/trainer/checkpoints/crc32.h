#pragma once

#include <cstdint>
#include <string_view>

namespace fairsweep::trainer {

// zlib's CRC-32. To continue a sum over more bytes, pass it as `so_far`.
uint32_t Crc32(std::string_view bytes, uint32_t so_far = 0);

}  // namespace fairsweep::trainer
