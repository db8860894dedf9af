#include "worker/trainer/program/commands.h"

#include <c10/util/Exception.h>

#include <cerrno>
#include <fstream>
#include <functional>
#include <new>
#include <sstream>
#include <system_error>

#include "worker/trainer/protocol/run.h"
#include "worker/trainer/training/device.h"
#include "worker/trainer/training/train.h"

namespace fairsweep::trainer {
namespace {

std::string CauseOf(const c10::Error& error) {
  const std::string what = error.what_without_backtrace();
  // The CPU allocator has no exception of its own, and wraps its message in a failed assertion.
  const size_t allocation = what.find("you tried to allocate");
  if (allocation == std::string::npos) return what.substr(0, what.find('\n'));
  return "out of memory: " + what.substr(allocation, what.find('.', allocation) - allocation);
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
    reporter.Error("out of memory");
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

void TrainToEnd(const std::string& json, Reporter& reporter) {
  Train(ParseRun(json), reporter);
  reporter.Done();
}

}  // namespace

int Describe(Reporter& reporter) {
  return ReportingErrors(reporter, [&] { reporter.Describe(DescribeDevices()); });
}

int TrainFromFile(const std::string& path, Reporter& reporter) {
  return ReportingErrors(reporter, [&] { TrainToEnd(ReadFile(path), reporter); });
}

int Serve(std::istream& input, Reporter& reporter) {
  for (std::string line; std::getline(input, line);) {
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    ReportingErrors(reporter, [&] { TrainToEnd(line, reporter); });
  }
  return kExitDone;
}

}  // namespace fairsweep::trainer
