#pragma once

#include <string>

#include "absl/time/time.h"

namespace fairsweep::bench {

// Each starts a PostgreSQL and a server of its own, prints its figures, and returns whether they
// meet their targets. docs/reference/benchmarks.md describes the method.

// Runs and metric points a second, beside Optuna. `python` has Optuna installed.
bool Throughput(const std::string& python);

// A one-line Python program through a real worker, against a loop that starts it.
bool Commands(const std::string& python);

// A thousand workers.
bool Crowd(absl::Duration duration);

// Claims and first pages with a million finished runs, against a thousand.
bool History();

// Submitting 100,000 runs, against 10,000.
bool Submission();

// The HTML report of 10,000 runs, against 1,000.
bool Report();

// The live pages in Firefox: opening 10,000 runs against 100, and the cost and delay of watching.
bool Pages();
// A tuned sweep of 100,000 trials, against 10,000.
bool Steering();

// The rest train, through the real client, worker and trainer.

// A tuned comparison of two families, beside Optuna. `python` has that and PyTorch.
bool Comparison(const std::string& python);

// A 90/10 sweep with three values of stage2_lr, against one.
bool Reuse();

// The slot time of a round's trials, the share of it that is not training, and how busy four slots
// are.
bool Halving();

// Two slots, against one.
bool Slots();

// A slot's speed against the bare trainer's, and the trainer's memory.
bool Overhead();

}  // namespace fairsweep::bench
