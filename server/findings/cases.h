#pragma once

#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "absl/functional/function_ref.h"
#include "fairsweep/v1/report.pb.h"

namespace fairsweep::findings {

using Findings = std::vector<v1::Finding>;

// One place where a weakness shows.
struct Case {
  // Cases with one key are the same to a reader, and are counted and told once.
  std::string key;
  // The heaviest are told, and among equals the first.
  double weight = 0;
  std::vector<int> cells;
  std::vector<int> verdicts;
};

// A case in words and figures.
struct Account {
  // A clause, with no capital and no full stop.
  std::string text;
  std::string remedy;
  std::map<std::string, double> figures;
};

// Gathers the cases of one code and cause into one finding, whose message does not grow with them.
class Cases {
 public:
  // `headline` is a sentence without its full stop.
  Cases(std::string code, std::string headline);

  // `tell` is called at once, and only if the case is among the heaviest so far.
  void Add(const Case& instance, absl::FunctionRef<Account()> tell);

  // Appends the finding, with the remedy and figures of its heaviest case; nothing if it has none.
  void Report(Findings& findings) const;

 private:
  struct Told {
    std::string key;
    double weight;
    Account account;
  };

  std::string code_;
  std::string headline_;
  std::unordered_set<std::string> keys_;
  std::unordered_set<int> cells_;
  std::unordered_set<int> verdicts_;
  // Heaviest first.
  std::vector<Told> told_;
};

}  // namespace fairsweep::findings
