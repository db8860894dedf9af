#include <iostream>
#include <string>
#include <string_view>

#include "worker/trainer/program/commands.h"
#include "worker/trainer/protocol/reporter.h"
#include "worker/trainer/system/process.h"

namespace {

constexpr std::string_view kUsage =
    R"(Trains fairsweep's runs, and prints their metrics as JSON lines.

usage: fairsweep-trainer RUN.json     train one run
       fairsweep-trainer              train one run for each line of standard input
       fairsweep-trainer --describe   print the numerics version and the devices
       fairsweep-trainer --version    print the release

With RUN.json:
  FAIRSWEEP_CHECKPOINT_DIR   a folder for checkpoints and the final weights; Ctrl-C then saves one
  FAIRSWEEP_RESUME_FROM      a checkpoint to carry on from

FAIRSWEEP_KERNELS picks the CPU's kernels: avx512, avx2, sse2, neon, or plain for LibTorch's own.

Exit status: 0 done, 1 the run failed, 2 bad usage or input.

Example:
  cat > run.json <<'END'
  {"family": "routed", "options": {"layers": 4, "width": 64},
   "recipe": {"steps": 20, "batch": 32, "lr": 3e-3},
   "data": {"train": {"path": "train.txt"}, "valid": {"path": "valid.txt"}}}
  END
  fairsweep-trainer run.json
)";

}  // namespace

int main(int argc, char** argv) {
  namespace trainer = fairsweep::trainer;
  trainer::RetainFreedMemory();
  trainer::VolunteerForOutOfMemoryKill();
  trainer::SurviveFileSizeLimit();
  trainer::Reporter reporter(std::cout);
  if (argc < 2) {
    trainer::ExitWhenOrphaned();
    return trainer::Serve(std::cin, reporter);
  }
  const std::string argument = argv[1];
  if (argument == "--help" || argument == "-h") {
    std::cout << kUsage;
    return trainer::kExitDone;
  }
  if (argument == "--version") {
    std::cout << "fairsweep-trainer " FAIRSWEEP_VERSION "\n";
    return trainer::kExitDone;
  }
  if (argc == 2 && argument == "--describe") return trainer::Describe(reporter);
  if (argc == 2 && !argument.starts_with('-')) return trainer::TrainFromFile(argument, reporter);
  std::cerr << kUsage;
  return trainer::kExitBadInput;
}
