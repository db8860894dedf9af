// The command that takes in results from elsewhere.

#include <map>
#include <memory>
#include <ranges>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "client/commands/commands.h"
#include "client/commands/output.h"
#include "client/import/load.h"
#include "client/import/options.h"
#include "client/render/words.h"
#include "common/base/text.h"

namespace fairsweep::commands {
namespace {

absl::Status Import(Session& session, const importer::Options& options) {
  ASSIGN_OR_RETURN(const importer::Draft draft, importer::Load(options));
  // Storing a million runs takes longer than a call is usually given.
  constexpr absl::Duration kTimeout = absl::Minutes(30);
  v1::ImportResultsResponse stored;
  RETURN_IF_ERROR(session.Retry([&](const Connection& connection) -> absl::Status {
    ASSIGN_OR_RETURN(stored, connection.Call(&Api::ImportResults, draft.request, kTimeout));
    return absl::OkStatus();
  }));
  v1::ImportResultsResponse reply;
  reply.mutable_notes()->Add(draft.notes.begin(), draft.notes.end());
  reply.MergeFrom(stored);
  for (const std::string& note : reply.notes()) Note("note: " + note);
  const v1::Sweep& sweep = reply.sweep();
  return session.Print(reply, absl::StrCat("Imported ", DescribeSweep(sweep), ": ",
                                           Plural(draft.request.runs_size(), "run"), " in ",
                                           Plural(draft.request.cells_size(), "cell"), "; ",
                                           DescribeCounts(sweep.run_counts()), ".\nVerdicts: ",
                                           session.Suggest("report " + sweep.id()), "\n"));
}

// An option that takes one of a few words.
template <typename Choice, typename Target>
Parameter OneOf(std::string name, Target& target, const std::map<std::string, Choice>& choices,
                std::string help) {
  const auto words = std::views::keys(choices);
  const auto choose = [&target, choices](const std::string& word) { target = choices.at(word); };
  return Option(std::move(name), "WORD", choose, std::move(help), {words.begin(), words.end()});
}

}  // namespace

Commands ImportCommands() {
  using enum importer::Duplicates;
  using enum tables::DecimalMark;
  const auto in = std::make_shared<importer::Options>();
  Parameter by = Option("--by", "COL[,COL]", &in->by,
                        "What tells cells apart; the first plays the architecture");
  by.is_list = true;
  return {
      {"import",
       "Take in results from elsewhere, as a sweep to report on",
       "import runs.csv --name depths --metric test_acc --maximize --by depth --seed seed",
       {PositionalFile("FILE", in->path, "CSV, TSV, JSON or JSON lines"),
        Option("--name", "NAME", &in->name, "Default: the export's own, or else the file's"),
        Option("--metric", "COL", &in->metric, "What is judged"),
        Flag("--maximize", in->maximize, "A higher value is better"), by,
        Option("--seed", "COL", &in->seed, "Default: each row is a seed of its own"),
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
