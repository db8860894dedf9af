// Scripts that know nothing of fairsweep, and sweeps that come from Weights & Biases.

#include "common/rpc/convert.h"
#include "tests/own_program/scene.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Unedited : public Scene {
 protected:
  Unedited() { cluster.StartWorker({"--allow-commands", "--slots", "2"}); }

  const TempFolder& here() const { return cluster.folder(); }

  std::string Read(std::string_view name) const { return Must(ReadFile(here().path() / name)); }

  // Each run's value, or else its state.
  std::vector<std::string> Results(const std::string& file) const {
    const std::string sweep = cluster.Json({"submit", file})["sweep"]["id"];
    cluster.Run({"watch", sweep});
    std::vector<std::string> results;
    for (const v1::Run& run : cluster.Runs(sweep)) {
      results.push_back(run.has_value() ? absl::StrCat(run.value())
                                        : EnumWords(run.state()) + ": " + run.error());
    }
    return results;
  }
};

TEST_F(Unedited, AnAxisLeavesAFlagOutOrGivesSeveralArguments) {
  here().Write("train.py", R"(import argparse, json
p = argparse.ArgumentParser()
p.add_argument("--augment", action="store_true")
p.add_argument("--hidden", type=int, nargs="+", default=[8])
a = p.parse_args()
print(json.dumps({"val_loss": 2 - a.augment - len(a.hidden) / 10}))
)");
  const auto results = [&](std::string_view arguments, std::string_view grid) {
    here().Write("s.yaml",
                 absl::StrCat("seeds: 1\narchitectures: {net: {command: [python, -S, train.py, ",
                              arguments, "]}}\ngrid: ", grid));
    return Results("s.yaml");
  };
  EXPECT_THAT(results("'{flag}'", R"({flag: [--augment, ""]})"), ElementsAre("0.9", "1.9"));
  EXPECT_THAT(results("'{on?--augment}'", "{on: [true, false]}"), ElementsAre("0.9", "1.9"));
  EXPECT_THAT(results("--hidden, '{hidden}'", "{hidden: [[64, 64], [128]]}"),
              ElementsAre("1.8", "1.9"));
  EXPECT_THAT(results("'{*more}'", "{more: [[--hidden, 1, 2, 3], []]}"), ElementsAre("1.7", "1.9"));
  here().Write("s.yaml", "architectures:\n  net:\n    command: [a, '{lr:03d}']\nrecipe: {lr: 0.5}");
  EXPECT_THAT(cluster.Run({"plan", "s.yaml"}).err,
              AllOf(HasSubstr("s.yaml:3: "), HasSubstr("cannot format 0.5")));
}

TEST_F(Unedited, MetricsAreReadFromProseOnBothStreamsInTheirOrder) {
  here().Write("train.py", R"py(import logging, sys
logging.basicConfig(level=logging.INFO, format="[%(asctime)s][%(name)s] - %(message)s")
how = dict(item.split("=") for item in sys.argv[1:])["model.end"]
for epoch, loss in enumerate(["0.5", "0.25", how], 1):
    print(f"Epoch {epoch}/3")
    logging.info(f"\x1b[1mval loss\x1b[0m {loss}, lr 0.1")
)py");
  here().Write("s.yaml", R"(seeds: 1
architectures: {net: {command: "python -S train.py model.end={end}"}}
grid: {end: ['1e-05', 'nan', None]}
read_metrics: {val_loss: 'val loss ([\d.]+), lr', step: 'Epoch (\d+)'}
)");
  EXPECT_THAT(Results("s.yaml"),
              ElementsAre("1e-05", HasSubstr("diverged: val_loss became NaN at step 3"),
                          AllOf(HasSubstr("could not be read"), HasSubstr("val loss None"))));
  const v1::Run run = cluster.Runs("s").at(0);
  EXPECT_EQ(run.last_step(), 3);
  EXPECT_THAT(cluster.Run({"logs", run.id()}).out,
              AllOf(HasSubstr("Epoch 2/3"), HasSubstr("0.25, lr")));

  here().Write("s.yaml",
               "architectures: {net: {command: a}}\nread_metrics:\n  val_loss: 'loss \\d+'");
  EXPECT_THAT(cluster.Run({"plan", "s.yaml"}).err,
              AllOf(HasSubstr("s.yaml:3: "), HasSubstr("needs one group")));
}

TEST_F(Unedited, FilesComeByPatternsAndFromAboveAndOutputsAreKept) {
  here().Write("lib/deep/half.txt", "0.5");
  here().Write("lib/deep/other.bin", "not shipped");
  here().Write("secret", "private");
  here().Write("study/one/a.cfg", "a");
  here().Write("study/job.sh",
               R"sh(mkdir -p out/logs; find ../.. -type f -printf '%f\n' | sort | xargs > seen.txt
    echo w > out/m.pt; echo l > out/logs/x; echo skip > out/m.tmp; ln -s "$1" out/link.pt
    echo "{\"val_loss\": $(cat ../../lib/deep/half.txt)}")sh");
  here().Write("study/one/s.yaml", absl::StrCat(R"(seeds: 1
architectures: {net: {command: [sh, ../job.sh, ')",
                                                (here().path() / "secret").string(),
                                                R"('], files: ['*.cfg', '../../lib/**/*.txt']}}
outputs: [out/*.pt, out/logs/, seen.txt, '*.png']
)"));
  ASSERT_THAT(Results("study/one/s.yaml"), ElementsAre("0.5"));
  const std::string run = cluster.Runs("s").at(0).id();
  EXPECT_EQ(cluster.Json({"download", run, "--outputs", "got"})["outputs"].size(), 3);
  EXPECT_EQ(Read("got/out/m.pt") + Read("got/out/logs/x"), "w\nl\n");
  EXPECT_THAT(Read("got/seen.txt"),
              AllOf(HasSubstr("a.cfg half.txt job.sh"), Not(HasSubstr("other"))));
  EXPECT_THAT(cluster.Run({"logs", run}).out,
              AllOf(HasSubstr("no output matches '*.png'"), HasSubstr("not kept: 'out/link.pt'")));
  EXPECT_THAT(cluster.Run({"download", run, "--outputs", "got"}).err, HasSubstr("pass --force"));
  cluster.Json({"checkout", run, "old"});
  EXPECT_EQ(Read("old/lib/deep/half.txt"), "0.5");
  cluster.Json({"delete", "s"});
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM weights"), "0");

  here().Write("s.yaml", "architectures: {net: {command: a}}\noutputs: [../x]");
  EXPECT_THAT(cluster.Run({"plan", "s.yaml"}).err, HasSubstr("s.yaml:2: "));
  here().Write("s.yaml", "architectures: {net: {command: a, files: '*.none'}}");
  EXPECT_THAT(cluster.Run({"plan", "s.yaml"}).err, HasSubstr("no file matches '*.none'"));
}

TEST_F(Unedited, AWandbGridIsRecognisedConvertedAndRun) {
  here().Write("helper.py", "SCALE = 100\n");
  here().Write("fit.py", R"(import sys, helper
print("wandb: Run summary:\nwandb:  score", int(sys.argv[1].removeprefix("--width=")) / helper.SCALE, file=sys.stderr)
)");
  here().Write("sweep.yaml",
               "program: fit.py\nmethod: grid\nmetric: {name: score, goal: "
               "maximize}\nparameters:\n  width: {values: [8, 16]}\n");
  EXPECT_THAT(cluster.Run({"plan", "sweep.yaml"}).err, HasSubstr("fairsweep init --from"));
  EXPECT_EQ(cluster.Json({"init", "--from", "sweep.yaml"})["path"], "fairsweep.yaml");
  EXPECT_THAT(Results("fairsweep.yaml"),
              ElementsAre("0.08", "0.08", "0.08", "0.16", "0.16", "0.16"));
}

TEST_F(Unedited, WandbsMacrosGiveTheArgumentsThatItsAgentWould) {
  here().Write("fit.py", R"(import sys
print("got", *(open(a).read() if a.endswith(".json") else a for a in sys.argv[1:]))
)");
  const std::string json =
      R"({"device":"cuda","fast":true,"opt":{"name":"adam"},"schedule":"cosine","seed":0,"slow":false,"split":{"seed":7}})";
  for (const auto& [macro, expected] : std::vector<std::pair<std::string, std::string>>{
           {"args",
            "--fast=True --slow=False --opt.name=adam --device=cuda --schedule=cosine --seed=0 "
            "--split.seed=7"},
           {"args_no_boolean_flags", "--fast --opt.name=adam "},
           {"args_no_hyphens", "fast=True slow=False opt.name=adam "},
           {"args_no_equals", "--fast True --slow False "},
           {"args_override_hydra", "++fast=True "},
           {"args_json", json},
           {"args_json_file", json}}) {
    here().Write("w.yaml", absl::StrCat(R"(program: fit.py
method: grid
command:
  - ${env}
  - ${interpreter}
  - ${program}
  - ${)",
                                        macro, R"(}
parameters:
  fast: {value: yes}
  slow: {values: [False]}
  opt: {parameters: {name: {value: adam}}}
  device: {value: cuda}
  schedule: {value: cosine}
  seed: {values: [0, 5]}
  split: {parameters: {seed: {value: 7}}}
)"));
    cluster.Json({"init", "--from", "w.yaml", "--force"});
    ASSERT_EQ(Results("sweep.yaml").size(), 2);
    EXPECT_THAT(cluster.Run({"logs", cluster.Runs("fit").at(0).id()}).out, HasSubstr(expected))
        << macro;
  }
}

TEST_F(Unedited, WandbsDistributionsBecomeRanges) {
  here().Write("w.yaml", R"(program: fit.py
method: bayes
project: mine
run_cap: 40
early_terminate: {type: hyperband, min_iter: 3}
metric: {name: val/accuracy}
parameters:
  lr: {distribution: log_uniform_values, min: 1e-4, max: 0.1}
  decay: {distribution: log_uniform, min: -9.2103404, max: 0}
  layers: {min: 1, max: 4}
  dropout: {min: 0, max: 0.5}
  share: {distribution: q_uniform, min: 0.1, max: 0.3, q: 0.1}
  width: {distribution: q_log_uniform_values, min: 32, max: 256, q: 8}
  shift: {distribution: normal, mu: 1, sigma: 2}
  act: {values: [relu, "1.10"], probabilities: [0.9, 0.1]}
)");
  cluster.Json({"init", "--from", "w.yaml"});
  const std::string text = Read("sweep.yaml");
  for (const char* part :
       {"lr: {log: [0.0001, 0.1]}", "decay: {log: [0.0001, 1]}", "layers: {int: [1, 4]}",
        "dropout: {uniform: [0, 0.5]}", "share: {choice: [0.1, 0.2, 0.3]}",
        "width: {log_int: [32, 256]}  # It is not rounded",
        "shift: {uniform: [-3, 5]}  # It was normal",
        R"(act: {choice: [relu, "1.10"]}  # Its `prob)", "trials: 40", "sampler: tpe",
        "# 'project' has no equal"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
  EXPECT_THAT(text, Not(HasSubstr("goal:")));
  cluster.Json({"plan", "sweep.yaml"});

  here().Write("w.yaml", "program: a.py\nmethod: random\nparameters:\n  x: {distribution: beta}\n");
  const ProcessResult refused = cluster.Run({"init", "--from", "w.yaml", "--force"});
  EXPECT_EQ(refused.status.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("w.yaml:4: parameters.x: the distribution 'beta'"));
}

}  // namespace
}  // namespace fairsweep
