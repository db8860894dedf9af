#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "client/data/sources.h"
#include "common/rpc/shared_folder.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep::data {

// What a corpus became in the shared folder, kept in the user's cache under the tokenizer and the
// path, size and time of change of every file. Make it before the files are read, so that a change
// meanwhile is seen next time.
class CorpusMemo {
 public:
  CorpusMemo(const Sources& sources, std::optional<SharedFolder> shared);

  // Nothing unless both token files are still in the shared folder.
  std::optional<v1::Data> Recall() const;

  // Does nothing for data that is not shared.
  absl::Status Remember(const v1::Data& data) const;

 private:
  std::optional<SharedFolder> shared_;
  std::string key_;
};

}  // namespace fairsweep::data
