#include "worker/trainer/training/hardware_names.h"

#include <dlfcn.h>

#include <array>
#include <fstream>

namespace fairsweep::trainer {
namespace {

template <typename... Arguments>
bool CallDriver(void* driver, const char* name, Arguments... arguments) {
  auto* const function = reinterpret_cast<int (*)(Arguments...)>(dlsym(driver, name));
  return function != nullptr && function(arguments...) == 0;
}

}  // namespace

std::string CpuName() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const size_t separator = line.find(": ");
    if (line.starts_with("model name") && separator != std::string::npos) {
      return line.substr(separator + 2);
    }
  }
  return "CPU";
}

std::string GpuName(int index) {
  // LibTorch tells the name only through CUDA's headers. Asking the driver at run time lets one
  // source build with or without them.
  static void* const kDriver = dlopen("libcuda.so.1", RTLD_LAZY);
  int device = 0;
  std::array<char, 256> name{};
  const bool known =
      kDriver != nullptr && CallDriver(kDriver, "cuInit", 0U) &&
      CallDriver(kDriver, "cuDeviceGet", &device, index) &&
      CallDriver(kDriver, "cuDeviceGetName", name.data(), static_cast<int>(name.size()), device);
  return known ? name.data() : "GPU";
}

}  // namespace fairsweep::trainer
