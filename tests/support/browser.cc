#include "tests/support/browser.h"

#include <unistd.h>

#include "common/process/environment.h"
#include "tests/support/must.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

std::string NextLine(Process& process) {
  std::string line;
  for (char next = 0; TEMP_FAILURE_RETRY(read(process.out().get(), &next, 1)) == 1; line += next) {
    if (next == '\n') return line;
  }
  throw std::runtime_error("a helper of the test has ended");
}

Process StartTalking(Command command) {
  command.in = command.out = Stream::kPipe;
  command.err = Stream::kInherit;
  command.dies_with_parent = true;
  return Must(Process::Start(command));
}

Command UiCommand(const Cluster& cluster, Arguments arguments) {
  arguments.insert(arguments.begin(), {"ui", "--port", "0", "--no-browser"});
  return cluster.Cli(arguments);
}

}  // namespace

UiProcess::UiProcess(const Cluster& cluster, const Arguments& more)
    : process_(StartTalking(UiCommand(cluster, more))), address_(NextLine(process_)) {}

bool Firefox::IsInstalled() { return GetVariable("FAIRSWEEP_BROWSER").has_value(); }

Firefox::Firefox()
    : process_(
          StartTalking({.arguments = {GetVariable("FAIRSWEEP_BROWSER").value_or("") + "/bin/python",
                                      "-B", SourcePath("tests/browser/drive.py")}})) {}

Firefox::~Firefox() {
  process_.in() = {};
  process_.Wait(absl::Seconds(20));
}

nlohmann::json Firefox::Do(const nlohmann::json::array_t& order) {
  const std::string line = nlohmann::json(order).dump() + "\n";
  if (write(process_.in().get(), line.data(), line.size()) != std::ssize(line)) {
    throw std::runtime_error("the browser takes no more orders");
  }
  const nlohmann::json answer = nlohmann::json::parse(NextLine(process_));
  if (answer.contains("error")) throw std::runtime_error(line + answer["error"].get<std::string>());
  return answer["result"];
}

std::string Firefox::Text(const std::string& selector) {
  return Value(absl::StrCat("[...document.querySelectorAll(", nlohmann::json(selector).dump(),
                            ")].map(each => each.textContent).join('')"));
}

}  // namespace fairsweep
