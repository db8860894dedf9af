#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/cluster.h"
#include "tests/support/temp_folder.h"

namespace fairsweep {

// Writes a sweep named "tiny" on SampleText, whose runs take a moment, with these further lines.
// Unless those give architectures, it has a transformer "plain" and a routed model "routed".
// Rates are not tuned unless they ask for it.
// Returns the file's path.
std::string WriteSweep(const TempFolder& folder, std::string_view lines);

// Relative to examples/, less the data that a user may have fetched.
std::vector<std::filesystem::path> ExampleFiles(std::string_view extension);

// Makes `folder`/examples of those.
void CopyExamples(const std::filesystem::path& folder);

struct CodeBlock {
  std::string language;
  std::string code;
};

// The fenced blocks of a page of the repository.
std::vector<CodeBlock> DocumentedBlocks(std::string_view page);

// The first ```language block of a page that contains `marker`.
std::string DocumentedBlock(std::string_view page, std::string_view language,
                            std::string_view marker);

// Runs `script` in bash as Cluster::Cli would run a command, with the programs and the pinned tools
// on PATH. Expects it to succeed, and returns its standard output.
std::string RunScript(const Cluster& cluster, const std::string& script,
                      const std::map<std::string, std::string>& variables = {});

}  // namespace fairsweep
