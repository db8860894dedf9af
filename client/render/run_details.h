#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/time/time.h"
#include "client/render/table.h"
#include "fairsweep/v1/cli.pb.h"
#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

// What `show`, `checkout` and `reproduce` print.

std::string RenderRunDetails(const v1::GetRunResponse& found, absl::TimeZone zone);
// Its parts, for a page.
struct Detail {
  std::string label;
  std::vector<std::string> items;
};
std::vector<Detail> ConfigurationOf(const v1::GetRunResponse& found);
std::vector<Detail> OriginOf(const v1::Attempt& attempt);
Table AttemptTable(const v1::GetRunResponse& found, absl::TimeZone zone);

std::string RenderCheckout(const v1::CheckoutResult& checkout, const v1::Revision& revision);
// `error` is that of the new attempt.
std::string RenderReproduction(const v1::Reproduction& reproduction, std::string_view error);

// "cpu: EPYC 7B13, avx2 kernels".
std::string DescribeDevice(const v1::Device& device);
// The whole commit, and "with uncommitted changes" if there were any.
std::string DescribeRevision(const v1::Revision& revision);

}  // namespace fairsweep
