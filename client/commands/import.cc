// The command that takes in results from elsewhere.

#include <algorithm>
#include <map>
#include <memory>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/commands/commands.h"
#include "client/import/draft.h"
#include "client/import/load.h"
#include "client/render/words.h"
#include "client/session/output.h"
#include "common/base/text.h"

namespace fairsweep::commands {
namespace {

absl::Status Import(Session& session, const importer::Options& options) {
  ASSIGN_OR_RETURN(const importer::Draft draft, importer::Load(options));
  ASSIGN_OR_RETURN(const v1::ImportResultsResponse stored,
                   session.Call(&Api::ImportResults, draft.request));
  v1::ImportResultsResponse reply;
  reply.mutable_notes()->Add(draft.notes.begin(), draft.notes.end());
  reply.MergeFrom(stored);
  for (const std::string& note : reply.notes()) Note("note: " + note);
  const v1::Sweep& sweep = reply.sweep();
  const v1::ImportResultsRequest& request = draft.request;
  const auto summaries = std::ranges::count_if(
      request.cells(), [](const v1::Cell& cell) { return !cell.summaries().empty(); });
  std::vector<std::string> parts;
  if (summaries > 0) parts.push_back(absl::StrCat("the means of ", Plural(summaries, "cell")));
  if (!request.runs().empty()) {
    parts.push_back(absl::StrCat(Plural(request.runs_size(), "run"), " in ",
                                 Plural(request.cells_size() - summaries, "cell"), "; ",
                                 DescribeCounts(sweep.run_counts())));
  }
  return session.Print(
      reply, absl::StrCat("Imported ", DescribeSweep(sweep), ": ", InProse(parts),
                          ".\nVerdicts: ", session.Suggest("report " + sweep.id()), "\n"));
}

// An option that takes one of a few words.
template <typename Choice, typename Target>
Parameter OneOf(std::string name, Target& target, const std::map<std::string, Choice>& choices,
                std::string help) {
  const auto words = std::views::keys(choices);
  const auto choose = [&target, choices](const std::string& word) { target = choices.at(word); };
  return Option(std::move(name), "WORD", choose, std::move(help), {words.begin(), words.end()});
}

Parameter ColumnsOption(std::string name, std::vector<std::string>& target, std::string help) {
  Parameter option = Option(std::move(name), "COL[,COL]", &target, std::move(help));
  option.is_list = true;
  return option;
}

}  // namespace

Commands ImportCommands() {
  using enum importer::Duplicates;
  using enum importer::Spread;
  using enum tables::DecimalMark;
  const auto in = std::make_shared<importer::Options>();
  return {
      {"import",
       "Take in results from elsewhere, as a sweep to report on",
       "import runs.csv --name depths --metric test_acc --maximize --by depth --seed seed",
       {PositionalFile("FILE", in->path, "CSV, TSV, JSON or JSON lines"),
        Option("--name", "NAME", &in->name, "Default: the export's own, or else the file's"),
        Option("--metric", "COL", &in->metric, "What is judged"),
        Flag("--maximize", in->maximize, "A higher value is better; default: as its name says"),
        Flag("--minimize", in->minimize, "A lower value is better"),
        ColumnsOption("--by", in->by, "What tells cells apart; the first plays the architecture"),
        ColumnsOption("--best-of", in->best_of,
                      "Those of --by on which each side competes at its best"),
        Option("--across", "COL", &in->across, "Holds tasks; adds one verdict over all of them"),
        Option("--seed", "COL", &in->seed,
               "Or a column for each seed, as a,b,c; default: each row is a seed"),
        ColumnsOption("--pool", in->pool,
                      "Columns that vary between seeds, and make no difference"),
        Option("--count", "N|COL", &in->count, "How many seeds are behind each mean"),
        OneOf<importer::Spread>("--spread", in->spread,
                                {{"sd", kDeviation}, {"se", kStandardError}, {"ci95", kInterval95}},
                                "What stands beside each mean; default: as the header says, or sd"),
        Option("--state", "COL", &in->state,
               "Which rows finished, or none; default: State or status"),
        Option("--family", "COL", &in->family, "Each architecture's family"),
        FileOption("--claims", in->claims, "A sweep file to take claims and the rule from"),
        OneOf<importer::Duplicates>("--duplicates", in->duplicates,
                                    {{"error", kError}, {"last", kLast}, {"mean", kMean}},
                                    "For a repeated seed; default: error"),
        OneOf<tables::DecimalMark>("--decimal", in->decimal, {{"point", kPoint}, {"comma", kComma}},
                                   "The decimal mark, where the file leaves it open")},
       [in](Session& s) { return Import(s, *in); }}};
}

}  // namespace fairsweep::commands
