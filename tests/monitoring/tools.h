#pragma once

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <string_view>

#include "tests/support/cluster.h"

namespace fairsweep {

// The body of the reply to a GET.
absl::StatusOr<std::string> Fetch(const std::string& url);

// The value of each series of a /metrics, by its name and labels.
using Series = std::map<std::string, double>;
Series Scrape(const std::string& url);

// Starts a worker, and returns the URL of its /metrics.
std::string StartWatchedWorker(Cluster& cluster, Arguments flags, Process** worker = nullptr);

// Runs deploy/grafana/role.sql through this connection string, and returns its advice, if any.
std::string MakeGrafanaRole(const std::string& database);

// For tests that need the programs of environment.yml.
class MonitoringTest : public testing::Test {
 protected:
  void SetUp() override;

  std::string Tool(std::string_view name) const { return absl::StrCat(prefix_, "/bin/", name); }

  // `script` is a file of the checkout.
  Command Python(std::string_view script, const Arguments& arguments) const;

  // What query_dashboard.py prints.
  nlohmann::json QueryDashboard(const Arguments& arguments) const;

 private:
  std::string prefix_;
};

// Runs a program that must succeed, and returns its output.
std::string OutputOf(const Command& command);

}  // namespace fairsweep
