#include "client/render/setup.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "client/render/words.h"
#include "common/architectures/registry.h"
#include "common/planning/values.h"

namespace fairsweep {

std::string_view CountTitle(std::span<const std::string> axes) {
  return std::ranges::count(axes, "parameters") > 0 ? "actual" : "parameters";
}

std::vector<std::pair<std::string, int64_t>> SolvedOptions(const v1::Cell& cell) {
  std::vector<std::pair<std::string, int64_t>> solved;
  for (const std::string& name : cell.solved()) {
    const auto found = cell.options().fields().find(name);
    if (found == cell.options().fields().end()) continue;
    solved.emplace_back(name, ReadInteger(found->second).value_or(0));
  }
  if (const Family* family = FindFamily(cell.family())) {
    std::ranges::stable_sort(solved, {}, [&](const auto& option) {
      return std::ranges::find(family->options, option.first, &OptionSpec::name);
    });
  }
  return solved;
}

std::string DescribeTokenizer(const v1::Data& data) {
  if (data.tokenizer().empty() || data.tokenizer() == "bytes") return "bytes";
  if (data.vocabulary() == 0) return data.tokenizer();
  return absl::StrCat(data.tokenizer(), ", with a vocabulary of ",
                      FormatThousands(data.vocabulary()));
}

std::string DescribeCorruption(const v1::Classification& task) {
  std::vector<std::string> rates;
  for (const v1::CorruptedCopy& copy : task.corrupted()) rates.push_back(FormatShare(copy.rate()));
  return InProse(rates);
}

}  // namespace fairsweep
