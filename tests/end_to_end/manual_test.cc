// Follows the guides as a reader would, and checks the manual's links.

#include <filesystem>
#include <regex>
#include <set>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "tests/end_to_end/sweep_files.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

// Figures differ between processors, and columns move with them.
std::string WithoutFigures(std::string_view text) {
  static const std::regex kFigure(R"(\d+(\.\d+)?(e-\d+)?)");
  static const std::regex kSpaces(" +");
  return std::regex_replace(std::regex_replace(std::string(text), kFigure, "0"), kSpaces, " ");
}

// "..." in a shown line stands for any text.
bool HasLineLike(const std::string& output, std::string_view shown) {
  const std::vector<std::string> pieces = absl::StrSplit(WithoutFigures(shown), "...");
  for (const std::string_view line : absl::StrSplit(WithoutFigures(output), '\n')) {
    size_t at = 0;
    for (const std::string& piece : pieces) at = line.find(piece, at);
    if (at != std::string_view::npos) return true;
  }
  return false;
}

class Guide : public testing::TestWithParam<std::string> {};

// A block that starts with "# NAME" is saved as that file, and one of `sh` is run. One of `text`
// shows lines that the last of those printed.
TEST_P(Guide, RunsAsItSays) {
  const Cluster cluster;
  CopyExamples(cluster.folder().path());
  const auto run = [&](const std::string& script) {
    return RunScript(cluster, "unset FAIRSWEEP_SERVER; export FAIRSWEEP_HOME=$PWD/home\n" + script);
  };
  const absl::Cleanup down = [&] { run("fairsweep down"); };

  constexpr std::string_view kNext = "<next block>";
  std::string script;
  std::vector<std::string> shown(1);  // For each block of commands, from 1.
  for (const auto& [language, code] : DocumentedBlocks("docs/guides/" + GetParam() + ".md")) {
    if (language == "sh") {
      absl::StrAppend(&script, "echo '", kNext, "'\n", code);
      shown.emplace_back();
    } else if (language == "text") {
      shown.back() += code;
    } else if (code.starts_with("# ")) {
      absl::StrAppend(&script, "cat >", code.substr(2, code.find('\n') - 2), " <<'END'\n", code,
                      "END\n");
    }
  }
  const std::vector<std::string> outputs = absl::StrSplit(run(script), kNext);
  ASSERT_EQ(outputs.size(), shown.size());
  EXPECT_NE(absl::StrJoin(shown, ""), "");
  for (size_t i = 0; i < shown.size(); ++i) {
    for (const std::string_view line : absl::StrSplit(shown[i], '\n', absl::SkipEmpty())) {
      EXPECT_TRUE(HasLineLike(outputs[i], line)) << line << "\nis not in\n" << outputs[i];
    }
  }
}

// tests/python runs the guide to Python, and tests/deploy that to a lab's server.
INSTANTIATE_TEST_SUITE_P(Manual, Guide,
                         testing::Values("first-sweep", "concepts", "own-script", "tuning",
                                         "reports", "failures", "existing-results"),
                         [](const auto& info) {
                           return absl::StrReplaceAll(info.param, {{"-", "_"}});
                         });

TEST(Manual, TheReadmeShowsTheSweepAndTheVerdictOfTheGuideToTuning) {
  for (const char* page : {"README.md", "docs/guides/tuning.md"}) {
    EXPECT_EQ(DocumentedBlock(page, "yaml", "name: ablation"),
              Must(ReadFile(SourcePath("examples/ablation/sweep.yaml"))));
  }
  EXPECT_THAT(DocumentedBlock("docs/guides/tuning.md", "text", "scaled is"),
              testing::StartsWith(DocumentedBlock("README.md", "text", "scaled is")));
}

std::vector<std::string> LinesOfProse(const fs::path& page) {
  std::vector<std::string> lines;
  bool is_code = false;
  for (const std::string_view line : absl::StrSplit(Must(ReadFile(page)), '\n')) {
    if (absl::StripLeadingAsciiWhitespace(line).starts_with("```")) is_code = !is_code;
    if (!is_code) lines.emplace_back(line);
  }
  return lines;
}

// As GitHub makes them.
std::set<std::string> AnchorsOf(const fs::path& page) {
  static const std::regex kDropped(R"(^#+ |[^\w -])");
  std::set<std::string> anchors;
  for (const std::string& line : LinesOfProse(page)) {
    if (!line.starts_with('#')) continue;
    anchors.insert(absl::StrReplaceAll(
        absl::AsciiStrToLower(std::regex_replace(line, kDropped, "")), {{" ", "-"}}));
  }
  return anchors;
}

TEST(Manual, NoLinkIsBrokenAndEveryPageHasOne) {
  std::vector<fs::path> pages = {SourcePath("README.md"), SourcePath("CHANGELOG.md")};
  for (const fs::path& file : ExampleFiles(".md")) pages.push_back(SourcePath("examples") / file);
  std::set<fs::path> unlinked;
  for (const auto& entry : fs::recursive_directory_iterator(SourcePath("docs"))) {
    if (entry.is_regular_file()) unlinked.insert(canonical(entry.path()));
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  const std::regex link(R"(\]\((?!https://)([^)#]*)#?([^)]*)\))");
  for (const fs::path& page : pages) {
    for (const std::string& line : LinesOfProse(page)) {
      for (std::sregex_iterator it(line.begin(), line.end(), link), end; it != end; ++it) {
        SCOPED_TRACE(page.string() + ": " + it->str());
        const fs::path target = it->length(1) == 0 ? page : page.parent_path() / it->str(1);
        EXPECT_TRUE(exists(target));
        if (!exists(target)) continue;
        unlinked.erase(canonical(target));
        if (it->length(2) > 0) {
          EXPECT_TRUE(AnchorsOf(target).contains(it->str(2)));
        }
      }
    }
  }
  EXPECT_THAT(unlinked, testing::IsEmpty());
}

}  // namespace
}  // namespace fairsweep
