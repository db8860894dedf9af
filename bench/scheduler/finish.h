#pragma once

#include "tests/support/cluster.h"

namespace fairsweep::bench {

// Leaves the rows that a worker's success would, for every queued run: a val_loss that is mostly
// seed noise, and a train_loss at `curve_points` steps. Through the protocol a million runs would
// take a quarter of an hour. A worker must have connected.
void FinishEverything(const Cluster& cluster, int curve_points);

}  // namespace fairsweep::bench
