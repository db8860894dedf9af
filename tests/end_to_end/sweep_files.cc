#include "tests/end_to_end/sweep_files.h"

#include <stdexcept>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "common/process/environment.h"
#include "tests/support/must.h"
#include "tests/support/places.h"
#include "tests/support/specs.h"

namespace fairsweep {

std::string WriteSweep(const TempFolder& folder, std::string_view lines) {
  folder.Write("my text.txt", SampleText());
  std::string text = absl::StrCat("data: {train: my text.txt}\n", lines, "\n");
  const auto add_default = [&](std::string_view key, std::string_view value) {
    if (!absl::StrContains(text, absl::StrCat("\n", key, ":"))) {
      absl::StrAppend(&text, key, ":", value, "\n");
    }
  };
  add_default("name", " tiny");
  add_default("bracket", " false");
  add_default("recipe", " {budget: 1280, context: 16, batch: 4}");
  add_default("architectures",
              "\n  plain: {family: transformer, layers: 1, width: 8}"
              "\n  routed: {family: routed, layers: 1, width: 8}");
  return folder.Write("sweep.yaml", text);
}

std::vector<std::filesystem::path> ExampleFiles(std::string_view extension) {
  const std::filesystem::path root = SourcePath("examples");
  std::vector<std::filesystem::path> files;
  for (auto entry = std::filesystem::recursive_directory_iterator(root); entry != end(entry);
       ++entry) {
    if (entry->path().filename() == "data") entry.disable_recursion_pending();
    if (entry->is_regular_file() && entry->path().string().ends_with(extension)) {
      files.push_back(entry->path().lexically_relative(root));
    }
  }
  return files;
}

void CopyExamples(const std::filesystem::path& folder) {
  for (const std::filesystem::path& file : ExampleFiles("")) {
    create_directories((folder / "examples" / file).parent_path());
    copy_file(SourcePath("examples") / file, folder / "examples" / file);
  }
}

std::vector<CodeBlock> DocumentedBlocks(std::string_view page) {
  const std::vector<std::string> parts = absl::StrSplit(Must(ReadFile(SourcePath(page))), "```");
  std::vector<CodeBlock> blocks;
  for (size_t i = 1; i < parts.size(); i += 2) {
    const size_t end = parts[i].find('\n');
    blocks.push_back({parts[i].substr(0, end), parts[i].substr(end + 1)});
  }
  return blocks;
}

std::string DocumentedBlock(std::string_view page, std::string_view language,
                            std::string_view marker) {
  for (const CodeBlock& block : DocumentedBlocks(page)) {
    if (block.language == language && absl::StrContains(block.code, marker)) return block.code;
  }
  throw std::runtime_error(absl::StrCat(page, " has no block with ", marker));
}

std::string RunScript(const Cluster& cluster, const std::string& script,
                      const std::map<std::string, std::string>& variables) {
  Command command = cluster.Cli({});
  command.arguments = {"bash", "-euc", script};
  command.environment["PATH"] =
      absl::StrCat(ProgramPath(""), ":", ToolPath(""), ":", GetVariable("PATH").value_or(""));
  for (const auto& [name, value] : variables) command.environment[name] = value;
  const ProcessResult result = Must(RunToCompletion(command));
  EXPECT_TRUE(result.status.ok()) << script << result.err;
  return result.out;
}

}  // namespace fairsweep
