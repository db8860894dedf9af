#include "worker/trainer/program/commands.h"

#include <c10/util/Exception.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <new>
#include <sstream>
#include <string_view>
#include <system_error>

#include "worker/trainer/ops/fused.h"
#include "worker/trainer/protocol/run.h"
#include "worker/trainer/system/process.h"
#include "worker/trainer/training/device.h"
#include "worker/trainer/training/train.h"

namespace fairsweep::trainer {
namespace {

std::string CauseOf(const c10::Error& error) {
  const std::string what = error.what_without_backtrace();
  // The CPU allocator has no exception of its own, and wraps its message in a failed assertion.
  constexpr std::string_view kBeforeSize = "you tried to allocate ";
  const size_t found = what.find(kBeforeSize);
  if (found == std::string::npos) return what.substr(0, what.find('\n'));
  const size_t size = found + kBeforeSize.size();
  return "out of memory: the system refused the trainer another " +
         what.substr(size, what.find('.', size) - size);
}

// The one place where exceptions become error lines.
int ReportingErrors(Reporter& reporter, const std::function<void()>& work) {
  try {
    work();
    return kExitDone;
  } catch (const BadInput& error) {
    reporter.Error(error.what());
    return kExitBadInput;
  } catch (const c10::Error& error) {
    reporter.Error(CauseOf(error));
  } catch (const std::bad_alloc&) {
    reporter.Error("out of memory: the system refused the trainer any more");
  } catch (const std::exception& error) {
    reporter.Error(error.what());
  }
  return kExitFailed;
}

std::string ReadFile(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw BadInput("cannot read " + path + ": " + std::generic_category().message(errno));
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

void DefaultFromEnvironment(std::string& setting, const char* variable) {
  const char* const value = std::getenv(variable);
  if (setting.empty() && value != nullptr) setting = value;
}

Run ReadRunByHand(const std::string& path) {
  Run run = ParseRun(ReadFile(path));
  DefaultFromEnvironment(run.checkpoints.folder, "FAIRSWEEP_CHECKPOINT_DIR");
  DefaultFromEnvironment(run.checkpoints.resume_from, "FAIRSWEEP_RESUME_FROM");
  run.checkpoints.remove_previous = true;
  return run;
}

void ChooseKernelsFromEnvironment() {
  std::string name;
  DefaultFromEnvironment(name, "FAIRSWEEP_KERNELS");
  if (name.empty() || ops::fused::ChooseKernels(name)) return;
  std::string cause = "FAIRSWEEP_KERNELS is '" + name + "', but this processor has only";
  for (const std::string& known : ops::fused::KernelNames()) cause += " '" + known + "'";
  throw BadInput(cause);
}

int TrainToEnd(const std::function<Run()>& read_run, Reporter& reporter) {
  StopRequest stop;  // Outlives the error line, which may tell why no checkpoint was written.
  return ReportingErrors(reporter, [&] {
    ChooseKernelsFromEnvironment();
    const Run run = read_run();
    const Ending ending = Train(run, reporter, stop);
    if (ending == Ending::kHalted) {
      reporter.Halted(run.halt_at.value_or(0));
    } else if (ending != Ending::kStopped) {
      reporter.Done();
    }
  });
}

}  // namespace

int Describe(Reporter& reporter) {
  return ReportingErrors(reporter, [&] {
    ChooseKernelsFromEnvironment();
    reporter.Describe(DescribeDevices());
  });
}

int TrainFromFile(const std::string& path, Reporter& reporter) {
  return TrainToEnd([&] { return ReadRunByHand(path); }, reporter);
}

int Serve(std::istream& input, Reporter& reporter) {
  for (std::string line; std::getline(input, line);) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    TrainToEnd([&] { return ParseRun(line); }, reporter);
  }
  return kExitDone;
}

}  // namespace fairsweep::trainer
