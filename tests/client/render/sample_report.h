#pragma once

#include <initializer_list>

#include "fairsweep/v1/sweep_service.pb.h"
#include "tests/client/render/from_text.h"

namespace fairsweep {

// Three cells, of which one lost a seed and one diverged, and an undecided verdict.
inline v1::GetReportResponse SampleReport() {
  return FromText<v1::GetReportResponse>(R"pb(
    sweep {
      id: "3"
      name: "shapes"
      run_counts { total: 9 succeeded: 5 diverged: 3 failed: 1 }
    }
    judging { metric: "val_loss" goal: GOAL_MINIMIZE rule: RULE_WELCH alpha: 0.05 }
    axis_names: [ "architecture", "lr", "budget" ]
    cells {
      axes { key: "architecture" value: "wide" }
      axes { key: "budget" value: "16M" }
      axes { key: "lr" value: "3e-4" }
      parameters: 61880
      n: 3
      mean: 2.835
      sd: 0.012
      run_counts { total: 3 succeeded: 3 }
    }
    cells {
      index: 1
      axes { key: "architecture" value: "routed" }
      axes { key: "budget" value: "16M" }
      axes { key: "lr" value: "3e-3" }
      parameters: 60800
      n: 2
      mean: 2.808
      sd: 0.02
      run_counts { total: 3 succeeded: 2 failed: 1 }
    }
    cells {
      index: 2
      axes { key: "architecture" value: "routed" }
      axes { key: "budget" value: "16M" }
      axes { key: "lr" value: "1" }
      parameters: 60800
      run_counts { total: 3 diverged: 3 }
    }
    verdicts {
      summary: "routed is 1.0% below wide at 16M: within seed noise"
      candidate { key: "architecture" value: "routed" }
      candidate { key: "lr" value: "3e-3" }
      baseline { key: "architecture" value: "wide" }
      baseline { key: "lr" value: "3e-4" }
      setting { key: "budget" value: "16M" }
      candidate_cell: 1
      outcome: OUTCOME_WITHIN_NOISE
      provisional: true
      delta: -0.027
      interval { low: -0.121 high: 0.067 }
      adjusted_p_value: 0.2641
      two_sigma_band: 0.0466
      detectable_gap: 0.09
      seeds_to_settle: 8
    }
  )pb");
}

// SST-2, with copies that are corrupted at these rates.
inline v1::Data SampleClassifierData(std::initializer_list<double> rates) {
  auto data = FromText<v1::Data>(R"pb(
    tokenizer: "wordpiece"
    vocabulary: 30522
    train { example_count: 67349 }
    valid { example_count: 872 }
    classification {
      labels: [ "0", "1" ]
      majority_share: 0.5092
    }
  )pb");
  for (const double rate : rates) data.mutable_classification()->add_corrupted()->set_rate(rate);
  return data;
}

inline v1::Finding SampleFinding() {
  return FromText<v1::Finding>(
      R"pb(
        code: "incomplete" message: "routed lost 1 of 3 seeds" remedy: "rerun it" verdicts: 0
      )pb");
}

}  // namespace fairsweep
