#include "client/sweep_file/python_source.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/base/files.h"
#include "common/scripts/paths.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

// A line of a string that looks like an import costs at most a file too many.
std::vector<std::string> ImportedNames(std::string_view source) {
  std::vector<std::string> names;
  absl::ConsumePrefix(&source, "\xEF\xBB\xBF");
  for (std::string_view statement : absl::StrSplit(source, absl::ByAnyChar("\r\n;:"))) {
    statement = absl::StripLeadingAsciiWhitespace(statement.substr(0, statement.find('#')));
    if (absl::ConsumePrefix(&statement, "from ")) {
      statement = statement.substr(0, statement.find(" import"));
    } else if (!absl::ConsumePrefix(&statement, "import ")) {
      continue;
    }
    for (std::string_view item : absl::StrSplit(statement, ',')) {
      item = absl::StripAsciiWhitespace(item);
      names.emplace_back(item.substr(0, item.find_first_of(". /")));
    }
  }
  return names;
}

bool HasLists(const v1::SweepSpec& spec, const v1::Architecture& architecture,
              const std::string& key) {
  const auto any_list = [](const auto& values) {
    return std::ranges::any_of(values, &google::protobuf::Value::has_list_value);
  };
  const auto in_axis = [&](const v1::Axis& axis) {
    return axis.name() == key && any_list(axis.values());
  };
  const auto in_range = [&](const v1::Range& range) {
    return range.name() == key && any_list(range.choices());
  };
  const auto shared = spec.recipe().fields().find(key);
  const auto own = architecture.options().fields().find(key);
  return std::ranges::any_of(spec.grid(), in_axis) || std::ranges::any_of(spec.tune(), in_range) ||
         std::ranges::any_of(architecture.tune(), in_range) ||
         (shared != spec.recipe().fields().end() && shared->second.has_list_value()) ||
         (own != architecture.options().fields().end() &&
          any_list(own->second.list_value().values()));
}

bool TakesSeveral(std::string_view source, const std::string& option) {
  for (const std::string_view piece : absl::StrSplit(source, "add_argument(")) {
    std::string call;  // With no spaces, and one kind of quote.
    int depth = 1;
    for (const char letter : piece) {
      depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
      if (depth == 0) break;
      if (!absl::ascii_isspace(letter)) call.push_back(letter == '\'' ? '"' : letter);
    }
    if (call.starts_with("\"-") && absl::StrContains(call, absl::StrCat("\"", option, "\",")) &&
        absl::StrContains(call, ",nargs=") && !absl::StrContains(call, ",nargs=\"?") &&
        !absl::StrContains(call, ",type=json") && !absl::StrContains(call, "eval,")) {
      return true;
    }
  }
  return false;
}

}  // namespace

void AddModule(const std::string& name, const std::vector<ImportRoot>& roots, FilesToShip& files) {
  if (name.empty() || IsPathPattern(name)) return;
  for (const ImportRoot& root : roots) {
    std::vector<fs::path> sources = Glob(root.folder, name + ".py");
    for (const fs::path& source : Glob(root.folder, fs::path(name) / "**/*.py")) {
      sources.push_back(source);
    }
    for (const fs::path& source : sources) {
      const fs::path path =
          (root.shipped_as / source.lexically_relative(root.folder)).lexically_normal();
      if (files.emplace(path, source).second) AddImportsOf(source, roots, files);
    }
    if (!sources.empty()) return;
  }
}

void AddImportsOf(const fs::path& source, const std::vector<ImportRoot>& roots,
                  FilesToShip& files) {
  for (const std::string& name : ImportedNames(ReadFile(source).value_or(""))) {
    AddModule(name, roots, files);
  }
}

void SpreadListsForArgparse(const v1::SweepSpec& spec, const fs::path& folder,
                            const data::Notify& notify, v1::Architecture& architecture) {
  for (int i = 1; i < architecture.command_size(); ++i) {
    const std::string& option = architecture.command(i - 1);
    std::string_view key = architecture.command(i);
    if (!option.starts_with('-') || !absl::ConsumePrefix(&key, "{") ||
        !absl::ConsumeSuffix(&key, "}") || !HasLists(spec, architecture, std::string(key))) {
      continue;
    }
    const std::string spread = absl::StrCat("{*", key, "}");
    const auto declares_it = [&](const auto& file) {
      return file.first.ends_with(".py") &&
             TakesSeveral(ReadFile(folder / file.first).value_or(""), option);
    };
    if (!std::ranges::any_of(architecture.files(), declares_it)) continue;
    notify(absl::StrCat("architectures.", architecture.name(), ": its script declares ", option,
                        " with nargs, so a list is passed as several arguments, as ", spread,
                        " would do"));
    architecture.set_command(i, spread);
  }
}

}  // namespace fairsweep
