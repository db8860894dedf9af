#include "worker/trainer/data/dataset.h"

#include "worker/trainer/data/corpus.h"
#include "worker/trainer/data/examples.h"

namespace fairsweep::trainer {

std::unique_ptr<Dataset> OpenDataset(const Run& run, const std::string& path) {
  if (run.classifies()) return std::make_unique<Examples>(path, run.shape());
  return std::make_unique<Corpus>(path, run.shape());
}

}  // namespace fairsweep::trainer
