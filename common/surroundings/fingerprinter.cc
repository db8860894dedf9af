#include "common/surroundings/fingerprinter.h"

#include <unistd.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/surroundings/file_hashes.h"
#include "common/surroundings/opened_files.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScriptEndings = ".py .sh .bash .R .r .jl .lua .pl .rb .js .jar";
// What a script is likely to read from its own folder.
constexpr const char* kConfiguration =
    "{*.yaml,*.yml,*.toml,*.gin,config*.json,conf,config,configs}";
constexpr std::string_view kPrivilegedPrograms = "sudo singularity apptainer podman enroot";

std::string PartName(std::string_view text) {
  return ToStorableText(Printable(text), kMaxPartNameBytes);
}

// Everyone writes there, so its content is nobody's input.
bool IsCommonGround(const fs::path& path) {
  const std::string folder = (path / "").native();
  struct stat about{};
  return folder == "/" || folder.starts_with("/proc/") || folder.starts_with("/sys/") ||
         (folder.starts_with("/dev/") && !folder.starts_with("/dev/shm/")) ||
         (stat(path.c_str(), &about) == 0 && (about.st_mode & S_ISVTX) != 0 &&
          S_ISDIR(about.st_mode));
}

bool IsWithinAny(const fs::path& path, const std::vector<fs::path>& folders) {
  return std::ranges::any_of(folders, [&](const auto& folder) { return IsWithin(path, folder); });
}

// A folder, and a pattern for glob(3) that matches at least what `path` may stand for.
std::pair<fs::path, std::string> SplitAtPattern(const std::string& path) {
  const size_t slash = path.rfind('/', path.find_first_of("*?[{"));
  std::string pattern = path.substr(slash + 1);
  if (const size_t open = pattern.find('{'); open != std::string::npos) {
    pattern.replace(open, std::max(pattern.rfind('}'), open) - open + 1, "*");
  }
  if (const size_t deep = pattern.find("**"); deep != std::string::npos) pattern.resize(deep + 1);
  return {path.substr(0, slash + 1), pattern};
}

// Canonical, since a link to a checkout may be pointed at another.
std::string MarkOfRoots(std::string mark, const std::vector<fs::path>& roots) {
  for (const fs::path& root : roots) {
    std::error_code error;
    absl::StrAppend(&mark, "\n", Printable(weakly_canonical(root, error).native()));
  }
  return mark;
}

}  // namespace

// One run's command, with a leading `env` taken apart.
struct Fingerprinter::Launch {
  Launch(const Invocation& invocation, Variables inherited)
      : words(invocation.arguments),
        assigned(invocation.environment),
        variables(std::move(inherited)) {
    const auto is_option = [](const std::string& word) { return word.starts_with('-'); };
    if (fs::path(words.at(0)).filename() == "env") {
      const auto program = std::find_if(words.begin() + 1, words.end(), [](const auto& word) {
        return !absl::StrContains(word, '=');
      });
      if (program != words.end() && std::none_of(words.begin(), program + 1, is_option)) {
        for (auto word = words.begin() + 1; word != program; ++word) {
          assigned[word->substr(0, word->find('='))] = word->substr(word->find('=') + 1);
          hides_snapshot |= word->starts_with("PYTHONPATH=");
        }
        words.erase(words.begin(), program);
      }
    }
    for (const auto& [name, value] : assigned) {
      variables[name] = value;
      if (IsAmong(name, "PATH PYTHONPATH PYTHONHOME")) {
        absl::StrAppend(&label, label.empty() ? " with " : " ", name, "=", value);
      }
    }
  }

  std::vector<std::string> words;
  Variables assigned;
  Variables variables;
  // Tells its programs from those of the same name that another command finds elsewhere.
  std::string label;
  bool hides_snapshot = false;
  bool gains_privileges = false;
};

// The files of one part: all under `root`, or those that `pattern` matches there.
struct Fingerprinter::Files {
  std::string name;
  // As for FileHashes.
  std::string key;
  fs::path root;
  std::string pattern;
  bool is_script = false;
  // A path that is not there may be the stem of some files' names, as of corpus.bin and corpus.idx.
  // It is a part only if there are such files.
  bool is_guess = false;
};

Fingerprinter::Fingerprinter(Site site) : site_(std::move(site)) {
  const std::string home = ValueOf(site_.variables, "HOME");
  for (const std::string& entry : site_.ignore) {
    if (entry.starts_with('/')) ignored_.emplace_back(entry);
    if (entry.starts_with("~/")) ignored_.emplace_back(home + entry.substr(1));
  }
  skipped_ = site_.own_folders;
  skipped_.insert(skipped_.end(), ignored_.begin(), ignored_.end());
}

absl::Status Fingerprinter::Add(const Invocation& invocation) {
  uses_snapshot_ = false;
  writable_.clear();
  const auto& kept = site_.kept.parts();
  if (kept.contains(kVariablesPart)) found_.mutable_parts()->insert(*kept.find(kVariablesPart));
  if (!site_.opened.empty()) {
    Put(std::string(kOpenedPart), [&] {
      PartItems changed = OpenedFiles(site_.opened, site_.memos).Changed([&](const fs::path& path) {
        return !IsWithinAny(path, ignored_);
      });
      // Second, since a run lists a file before it writes it.
      if (kept.contains(kOpenedPart)) {
        OpenedFiles::OverlookWrites(site_.rewritten, kept.at(kOpenedPart), changed);
      }
      return changed;
    });
  }

  Launch launch(invocation, site_.variables);
  const std::string& program = launch.words.front();
  Mentions mentions(launch.variables);
  mentions.ScanWords(launch.words);
  std::set<std::string> programs = std::exchange(mentions.words, {});
  programs.insert(program);
  const fs::path found = FindProgram(program, launch.variables);
  // Of what a wrapper mentions, only the Python scripts are taken: the rest may be anything.
  Mentions wrapped(launch.variables);
  wrapped.ScanWords(ShellLinesOf(found.empty() ? site_.shipped / program : found));
  if (launch.words.size() > 1) wrapped.ScanWords(ShellLinesOf(site_.shipped / launch.words[1]));
  for (const NamedPath& named : wrapped.paths) {
    if (named.path.ends_with(".py")) mentions.paths.insert(named);
  }
  launch.gains_privileges = AnyIsAmong(
      std::vector<std::string>(wrapped.words.begin(), wrapped.words.end()), kPrivilegedPrograms);
  for (const NamedPath& named : mentions.paths) {
    if (std::error_code error; IsPython(named.path) && fs::is_regular_file(named.path, error)) {
      programs.insert(named.path);
    }
  }
  for (const auto& [name, value] : launch.assigned) {
    if (!IsAmong(name, "PATH PYTHONPATH PYTHONHOME HOME")) mentions.Scan(value, name);
  }
  // The command may take any of these from FAIRSWEEP_RUN, or have them in its source.
  Mentions settings(launch.variables);
  for (const auto& [name, value] : invocation.settings.items()) {
    if (value.is_string()) settings.Scan(value.get<std::string>(), name);
  }
  for (const std::string& path : site_.mentioned_paths) settings.Scan(path);
  for (const NamedPath& named : settings.paths) {
    if (std::ranges::count(mentions.paths, named.path, &NamedPath::path) == 0) {
      mentions.paths.insert(named);
    }
  }

  const std::vector<std::string> interpreter =
      InterpreterOf(found.empty() ? site_.shipped / program : found);
  launch.hides_snapshot |= !StartsPlainPython(IsPython(program) ? launch.words : interpreter);
  if (!interpreter.empty() && IsPython(interpreter.front())) programs.insert(interpreter.front());
  // A script may well start the Python on its PATH.
  if (std::ranges::none_of(programs, [](const std::string& word) { return IsPython(word); })) {
    const bool has_python = !FindProgram("python", launch.variables).empty();
    programs.insert(has_python ? "python" : "python3");
  }
  for (const std::string& word : programs) {
    launch.gains_privileges |= IsAmong(fs::path(word).filename().native(), kPrivilegedPrograms);
    if (!AddProgram(word, launch).empty() && IsPython(word)) {
      RETURN_IF_ERROR(AddPython(word, launch));
    }
  }
  if (!found.empty() && !interpreter.empty() && !IsPython(program) &&
      (program.starts_with('/') || IsPython(interpreter.front()))) {
    AddNeighbours(program, found, launch);
  }
  for (const NamedPath& named : mentions.paths) {
    if (!programs.contains(named.path) || named.path.ends_with(".py")) AddPath(named, launch);
  }
  return absl::OkStatus();
}

absl::Status Fingerprinter::NoteOpened(const fs::path& notes) const {
  if (site_.opened.empty()) return absl::OkStatus();
  std::vector<fs::path> others = compared_;
  std::error_code error;
  for (const fs::path& folder : skipped_) others.push_back(weakly_canonical(folder, error));
  std::erase(others, fs::path());
  return OpenedFiles(site_.opened, site_.memos)
      .Add(notes, found_.parts().at(kOpenedPart), [&](const fs::path& path) {
        return !IsHiddenOrSystem(path) && !IsWithinAny(weakly_canonical(path, error), others) &&
               is_regular_file(path, error);
      });
}

void Fingerprinter::Reset() {
  found_.Clear();
  compared_.clear();
  module_roots_.clear();
  std::erase_if(pythons_, [](const auto& python) { return !python.second.IsCurrent(); });
}

void Fingerprinter::NoteSnapshot(const std::string& name, v1::Surroundings& kept) const {
  kept.mutable_parts()->insert(*found_.parts().find(name));
  (*kept.mutable_parts())[MarkOfRoots(name, sources_.at(name).roots)];
}

void Fingerprinter::Put(const std::string& name, absl::FunctionRef<PartItems()> look) {
  if (!found_.parts().contains(name)) (*found_.mutable_parts())[name] = MakePart(look());
}

fs::path Fingerprinter::AddProgram(const std::string& word, const Launch& launch) {
  fs::path program = FindProgram(word, launch.variables);
  // A Python counts by its version: its file has the place where it is installed in it.
  if (program.empty() || (IsPython(word) && InterpreterOf(program).empty())) return program;
  Put(PartName("the program " + word + launch.label),
      [&] { return FileHashes(site_.memos, "program", program).Of(ListData(program, skipped_)); });
  return program;
}

absl::Status Fingerprinter::AddPython(const std::string& word, const Launch& launch) {
  const std::string whose = word + launch.label;
  if (!pythons_.contains(whose)) {
    ASSIGN_OR_RETURN(PythonPaths asked,
                     site_.pythons->Ask(FindProgram(word, launch.variables), launch.variables));
    pythons_[whose] = std::move(asked);
  }
  const PythonPaths& python = pythons_[whose];
  if (!module_roots_.contains(whose)) module_roots_[whose] = site_.pythons->ModuleRoots(python);
  Put(PartName("the packages of " + whose), [&] { return site_.pythons->Packages(python); });
  AddModules(PartName("the modules of " + whose), module_roots_[whose], launch);
  return absl::OkStatus();
}

void Fingerprinter::AddModules(const std::string& name, const std::vector<fs::path>& roots,
                               const Launch& launch) {
  const auto kept = site_.kept.parts().find(name);
  if (kept != site_.kept.parts().end() && !launch.hides_snapshot &&
      site_.kept.parts().contains(MarkOfRoots(name, roots))) {
    uses_snapshot_ = true;
    found_.mutable_parts()->insert(*kept);
  }
  Put(name, [&] {
    PartItems items;
    bool is_all_source = true;
    Sources sources = {.roots = roots};
    for (const fs::path& root : roots) {
      const FileTree modules = ListModules(root, skipped_);
      // By their names from the root, so that a checkout may lie elsewhere on another worker.
      for (const auto& [path, hash] : FileHashes(site_.memos, "modules", root).Of(modules)) {
        items[path.empty() ? Printable(root.filename().native()) : path] += hash;
      }
      for (const auto& [path, about] : modules) {
        is_all_source &= path.ends_with(".py");
        sources.files.push_back(root / path);
      }
    }
    if (is_all_source && !sources.files.empty()) sources_[name] = std::move(sources);
    return items;
  });
}

void Fingerprinter::AddPath(const NamedPath& named, const Launch& launch) {
  const fs::path path = named.path;
  const std::string& shown = named.spelling.empty() ? named.path : named.spelling;
  const std::string name = named.key.empty() ? shown : absl::StrCat(named.key, " ", shown);
  const std::string key = "named " + named.key;
  std::error_code error;
  const bool is_missing = !exists(path, error);
  if (is_missing && named.path.find_first_of("*?[{") != std::string::npos) {
    const auto [folder, pattern] = SplitAtPattern(named.path);
    AddFiles({.name = name, .key = key, .root = folder, .pattern = pattern}, launch);
    return;
  }
  const bool is_script = IsAmong(path.extension().native(), kScriptEndings);
  AddFiles({.name = name, .key = key, .root = path, .is_script = is_script}, launch);
  if (is_missing && path.has_filename() && !is_script) {
    AddFiles({.name = name + ".*",
              .key = key,
              .root = path.parent_path(),
              .pattern = path.filename().native() + ".*",
              .is_guess = true},
             launch);
  }
  if (!is_missing && IsAmong(path.extension().native(), ".py .sh .bash")) {
    AddNeighbours(shown, path, launch);
  }
}

void Fingerprinter::AddNeighbours(const std::string& shown, const fs::path& script,
                                  const Launch& launch) {
  std::error_code error;
  const fs::path folder = canonical(script, error).parent_path();
  if (error || IsWithinAny(script, ignored_)) return;
  if (script.extension() != ".py" && IsCommonGround(folder)) return;
  AddModules(PartName("the modules beside " + shown), {folder}, launch);
  if (IsCommonGround(folder)) return;
  AddFiles({.name = "the configuration beside " + shown,
            .key = "configuration",
            .root = folder,
            .pattern = kConfiguration},
           launch);
}

void Fingerprinter::AddFiles(const Files& files, const Launch& launch) {
  const FileHashes hashes(site_.memos, files.key, files.root, files.pattern);
  if (files.pattern.empty() && IsCommonGround(hashes.root())) return;
  const std::string name = PartName(files.name);
  const bool is_ignored = IsWithinAny(
      files.root / (files.is_guess ? absl::StripSuffix(files.pattern, ".*") : ""), ignored_);
  std::error_code error;
  if (is_ignored || (!site_.has_all_runs && exists(hashes.written_list(), error))) {
    if (!files.is_guess) (*found_.mutable_parts())[name].set_digest(kAnyDigest);
    return;
  }
  Put(name, [&] {
    if (files.pattern.empty()) {
      compared_.push_back(hashes.root());
      return hashes.Of(ListData(files.root, skipped_));
    }
    FileTree matches = ListMatches(files.root, files.pattern, skipped_);
    std::erase_if(matches, [&](const auto& match) {
      return files.is_guess &&
             (match.first.ends_with(".log") || absl::StrContains(match.first, '/'));
    });
    for (const auto& [path, about] : matches) compared_.push_back(hashes.root() / path);
    return hashes.Of(matches);
  });
  if (files.is_guess && found_.parts().at(name).items().empty()) {
    found_.mutable_parts()->erase(name);
  }
  const bool may_write = access(files.root.c_str(), W_OK) == 0 || !exists(files.root, error);
  if (may_write && !files.is_script && !launch.gains_privileges && hashes.root() != "/") {
    writable_.emplace(hashes.root(), hashes.written_list());
  }
}

}  // namespace fairsweep
