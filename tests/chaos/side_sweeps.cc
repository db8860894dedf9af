#include "tests/chaos/side_sweeps.h"

#include "absl/strings/str_cat.h"
#include "common/base/files.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

constexpr std::string_view kCommand = R"py(import json, math, os, random, sys, time
name, seed, rate, steps = sys.argv[1:]
folder = os.environ["FAIRSWEEP_CHECKPOINT_DIR"]
resume = os.environ.get("FAIRSWEEP_RESUME_FROM")
done, loss = json.load(open(resume + "/state")) if resume else (0, 3.0)
for step in range(done + 1, int(steps) + 1):
    time.sleep(0.12 / int(steps))
    noise = random.Random(f"{name} {seed} {rate} {step}").gauss(0, 0.02)
    loss = (loss + math.log10(float(rate) / 0.01) ** 2 + 0.04 * (name == "b")) / 2 + noise
    os.mkdir(f"{folder}/{step}")
    with open(f"{folder}/{step}/state", "w") as state:
        json.dump([step, loss], state)
    print(json.dumps({"step": step, "val_loss": loss}))
    print(json.dumps({"step": step, "checkpoint": str(step)}))
)py";

std::string CommandsSweep(std::string_view name) {
  std::string text = absl::StrCat("name: ", name, "\narchitectures:\n");
  for (const char* side : {"a", "b"}) {
    absl::StrAppend(&text, "  ", side, ": {command: ['", ToolPath("python"), "', -S, side.py, ",
                    side, ", '{seed}', '{lr}', 4], files: [side.py]}\n");
  }
  return text + "grid: {lr: [0.01, 0.03]}\nbracket: true\nseeds: {min: 2, max: 4}\n";
}

}  // namespace

SideSweeps::SideSweeps(const Cluster& cluster) : cluster_(cluster) {
  const TempFolder& folder = cluster.folder();
  folder.Write("side.py", kCommand);
  folder.Write("steered.yaml", CommandsSweep("steered"));
  folder.Write("tuned.yaml",
               absl::StrCat(R"(name: tuned
data: {train: text.txt}
recipe: {budget: 576, context: 16, batch: 2}
tune: {lr: {log: [1e-3, 0.1]}}
tuning: {trials: 5, rounds: {min: 2, max: 3}, seeds: 1}
architectures:
  plain: {family: transformer, layers: 1, width: 8}
  own: {command: [')",
                            ToolPath("python"),
                            R"(', -S, side.py, a, '{seed}', '{lr}', '{steps}'], files: [side.py]}
)"));
  folder.Write("doomed-0.yaml", CommandsSweep("doomed"));
}

void SideSweeps::Tend(const Connection& server) {
  SubmitSteered(server);
  const nlohmann::json list = Ask(server, {"list"});
  for (const nlohmann::json& sweep : list["sweeps"]) {
    if (submitted_.contains(sweep["name"]) && sweep["state"] != "SWEEP_STATE_ACTIVE") {
      Collect(server, sweep["name"]);
    }
  }
  if (has_doomed_) {
    DeleteDoomed(server);
    return;
  }
  const std::string main = Must(ReadFile(cluster_.folder().path() / "chaos.yaml"));
  cluster_.folder().Write("doomed-1.yaml", "name: doomed" + main.substr(main.find('\n')));
  Ask(server, {"submit", absl::StrCat("doomed-", deleted_count_ % 2, ".yaml")});
  has_doomed_ = true;
}

SideSweeps::Outcomes SideSweeps::Finish(const Connection& server) {
  if (has_doomed_) DeleteDoomed(server);
  SubmitSteered(server);
  for (const std::string& name : std::set(submitted_)) {
    Ask(server, {"watch", name});
    Collect(server, name);
  }
  return outcomes_;
}

void SideSweeps::SubmitSteered(const Connection& server) {
  for (const std::string name : {"steered", "tuned"}) {
    if (submitted_.insert(name).second) Ask(server, {"submit", name + ".yaml"});
  }
}

nlohmann::json SideSweeps::Ask(const Connection& server, Arguments arguments) const {
  arguments.insert(arguments.end(), {"--server", server.address()});
  return cluster_.Json(arguments);
}

void SideSweeps::Collect(const Connection& server, const std::string& name) {
  outcomes_[name].push_back(ReadOutcome(server, name));
  Ask(server, {"delete", name});
  submitted_.erase(name);
}

void SideSweeps::DeleteDoomed(const Connection& server) {
  Ask(server, {"delete", "doomed"});
  has_doomed_ = false;
  ++deleted_count_;
}

}  // namespace fairsweep
