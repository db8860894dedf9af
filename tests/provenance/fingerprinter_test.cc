#include "common/surroundings/fingerprinter.h"

#include <fstream>
#include <memory>
#include <string>
#include <vector>

#include "common/surroundings/file_hashes.h"
#include "common/surroundings/invocation.h"
#include "common/surroundings/parts.h"
#include "tests/provenance/project.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> PathsIn(const std::vector<std::string>& arguments) {
  const Variables variables = {{"HOME", "/home/me"}, {"DATA", "/no/data"}, {"PWD", "/no"}};
  Mentions mentions(variables);
  mentions.ScanWords(arguments);
  std::vector<std::string> paths;
  paths.reserve(mentions.paths.size());
  for (const NamedPath& named : mentions.paths) paths.push_back(named.key + " " + named.path);
  return paths;
}

TEST(Mentions, FindPathsHoweverAnArgumentHoldsThem) {
  EXPECT_THAT(PathsIn({"train", "/no/a", "--b", "/no/b", "--c=~/c", "data.root=/no/d"}),
              ElementsAre(" /no/a", "--b /no/b", "--c /home/me/c", "data.root /no/d"));
  EXPECT_THAT(PathsIn({"sh", "-c", "cd x && train --data '/no/a' > /no/log"}),
              ElementsAre(" /no/log", "--data /no/a"));
  EXPECT_THAT(PathsIn({"sh", "-c", "cd $HOME; train \"$DATA/a\" ${DATA}/b $PWD/c $OTHER/d"}),
              ElementsAre(" /no/data/a", " /no/data/b"));
  EXPECT_THAT(PathsIn({"https://example.org/a", "90/10", "/"}), ElementsAre());
}

TEST(Mentions, ReadAnOutputWithASpaceAlikeBeforeAndAfterItIsMade) {
  const TempFolder folder;
  const std::string out = folder.Write("my runs/notes", "").parent_path() / "out";
  EXPECT_THAT(PathsIn({"--out", out}), ElementsAre("--out " + out));
  const std::vector<std::string> before = PathsIn({out + " 2"});
  folder.Write("my runs/out 2/log", "");
  EXPECT_EQ(PathsIn({out + " 2"}), before);
}

TEST(IncidentalVariables, AreThoseOfTerminalsAndCredentialsAlone) {
  const Variables incidental = {
      {"TMUX_PANE", "%1"},    {"OLDPWD", "/a"},      {"SLURM_JOB_ID", "7"},
      {"WANDB_API_KEY", "1"}, {"LAB_TOKEN", "f00d"}, {"TEMP", "/tmp"},
      {"LANG", "C.UTF-8"},    {"STY", "1.pts"},      {"WINDOW", "2"}};
  for (const auto& [name, value] : incidental) EXPECT_TRUE(IsIncidental(incidental, name)) << name;
  const Variables settings = {
      {"LR", "1e-3"},           {"MAX_TOKENS", "9"},     {"EOS_TOKEN", "</s>"},
      {"OMP_NUM_THREADS", "2"}, {"PYTHONHASHSEED", "0"}, {"EXPERTS_PER_TOKEN", "2"},
      {"USE_TOKEN", "True"},    {"SECRET_DIM", "64"},    {"TEMP", "0.7"},
      {"WINDOW", "512"},        {"LANG", "de"},          {"HISTORY_LEN", "4"},
      {"SYSTEM_PROMPT", "Be"},  {"PROMPT", "Say"},       {"WT_DECAY", "0.1"},
      {"TERM_WEIGHT", "1"},     {"LESS_DATA", "1"}};
  for (const auto& [name, value] : settings) EXPECT_FALSE(IsIncidental(settings, name)) << name;
}

TEST(FileHashes, ReadAFileOnceUntilItChangesEvenWithItsTimeSetBack) {
  const TempFolder folder;
  constexpr int64_t kSize = 8 << 20;
  const std::filesystem::path file = folder.Write("data/set", std::string(kSize, 'a'));
  const auto look = [&] {
    return FileHashes(folder.path() / "memos", "key", file).Of(ListData(file, {}));
  };
  const int64_t start = BytesReadByThisThread();
  const PartItems first = look();
  EXPECT_EQ(look(), first);
  EXPECT_EQ((BytesReadByThisThread() - start) / kSize, 1);

  const auto time = last_write_time(file);
  std::fstream(file) << 'b';
  last_write_time(file, time);
  EXPECT_NE(look(), first);
}

TEST(FileHashes, TryAgainAFileThatCouldNotBeRead) {
  const TempFolder folder;
  const std::filesystem::path data = folder.Write("data/set", "a").parent_path();
  const FileTree files = ListData(data, {});
  const FileHashes hashes(folder.path() / "memos", "key", data);
  rename(data, folder.path() / "away");
  const PartItems unread = hashes.Of(files);
  rename(folder.path() / "away", data);
  EXPECT_NE(hashes.Of(files), unread);
}

class Fingerprints : public Project {
 protected:
  v1::Surroundings Of(const Arguments& arguments) {
    Fingerprinter fingerprinter({.variables = {{"PATH", *variables["PATH"]}},
                                 .shipped = Path("shipped"),
                                 .memos = Path("memos"),
                                 .pythons = pythons});
    Must(fingerprinter.Add({.arguments = arguments, .settings = nlohmann::json::object()}));
    return fingerprinter.found();
  }

  // As a slot's, it lasts from one look to the next.
  std::shared_ptr<Pythons> pythons = std::make_shared<Pythons>();
};

TEST_F(Fingerprints, CoverAnEditableInstall) {
  folder.Write("source/net/__init__.py", "WIDTH = 1");
  Shell(R"(cd venv/lib/python3.??/site-packages; echo "$OLDPWD/source" >__editable__.net.pth)");
  const v1::Surroundings before = Of({"python", "-m", "net"});
  folder.Write("source/notes.txt", "No module.");
  EXPECT_THAT(DescribeChanges(before, Of({"python", "-m", "net"})), ElementsAre());
  folder.Write("source/net/__init__.py", "WIDTH = 2");
  EXPECT_THAT(DescribeChanges(before, Of({"python", "-m", "net"})),
              ElementsAre("the modules of python (net/__init__.py)"));
}

TEST_F(Fingerprints, SpareAPythonThatHasJustAnsweredButMissNoChangeToIt) {
  folder.Write("source/net.py", "WIDTH = 1");
  Shell(R"sh(mkdir starts; cd venv/lib/python3.??/site-packages; mkdir net-1.dist-info
    echo 'Version: 1' >net-1.dist-info/METADATA
    echo "import os; os.mkdir('$OLDPWD/starts/' + os.urandom(8).hex())" >count.pth)sh");
  const auto starts = [&] { return CountNamed(Path("starts"), ""); };
  const auto await_memory = [&] {
    v1::Surroundings found;
    Await([&] {
      const auto before = starts();
      found = Of({"python"});
      return starts() == before;
    });
    return found;
  };
  const v1::Surroundings first = await_memory();
  EXPECT_GT(starts(), 0);
  Shell(R"(cd venv/lib/python3.??/site-packages; echo 'Version: 2' >net-1.dist-info/METADATA)");
  EXPECT_THAT(DescribeChanges(first, Of({"python"})),
              ElementsAre("the packages of python (net 1 to 2)"));
  const v1::Surroundings second = await_memory();
  Shell(R"(cd venv/lib/python3.??/site-packages; echo "$OLDPWD/source" >net.pth)");
  EXPECT_THAT(DescribeChanges(second, Of({"python"})),
              ElementsAre("the modules of python (net.py added)"));
}

TEST_F(Fingerprints, CoverWhatAPatternOrAStemStandsForAndNothingBeside) {
  folder.Write("set/shard-0.txt", "old");
  for (const char* name : {"set/*.txt", "set/**/*.txt", "set/shard-{0..9}.txt", "set/shard-0"}) {
    const v1::Surroundings before = Of({"true", Path(name)});
    folder.Write("set/shard-0.txt", name);
    EXPECT_THAT(DescribeChanges(before, Of({"true", Path(name)})),
                ElementsAre(HasSubstr("(shard-0.txt)")))
        << name;
  }
  const v1::Surroundings before = Of({"true", Path("set/*.txt"), Path("set/shard-0")});
  folder.Write("set/shard-0.log", "Of another program.");
  EXPECT_THAT(DescribeChanges(before, Of({"true", Path("set/*.txt"), Path("set/shard-0")})),
              ElementsAre());
}

TEST_F(Fingerprints, CoverTheModulesAndConfigurationBesideAScriptHoweverItIsStarted) {
  folder.Write("own/train.py", "import net");
  folder.WriteScript("own/run.sh", "cd \"$(dirname \"$0\")\"; python train.py");
  folder.Write("own/train", "#!/usr/bin/env python\nimport net");
  folder.Write("shipped/run.sh", absl::StrCat("python '", Path("own/train.py"), "'"));
  int version = 0;
  for (const Arguments& command : {Arguments{"python", Path("own/train.py")},
                                   {"bash", Path("own/run.sh")},
                                   {Path("own/run.sh")},
                                   {Path("own/train")},
                                   {"sh", "run.sh"}}) {
    for (const std::string file : {"net.py", "config.yaml", "conf/model/small.yaml"}) {
      const v1::Surroundings before = Of(command);
      folder.Write("own/" + file, absl::StrCat(++version));
      folder.Write("own/second.yaml", absl::StrCat("seeds: ", version, "\narchitectures: {}"));
      EXPECT_THAT(DescribeChanges(before, Of(command)),
                  ElementsAre(testing::ContainsRegex("beside .* \\(" + file + "( added)?\\)")))
          << command.back();
    }
  }
}

TEST_F(Fingerprints, CoverAProgramOnThePathAndThePythonThatItMayStart) {
  folder.WriteScript("venv/bin/train", "python -m one");
  const v1::Surroundings before = Of({"train"});
  folder.WriteScript("venv/bin/train", "python -m other");
  Edit("package");
  EXPECT_THAT(DescribeChanges(before, Of({"train"})),
              ElementsAre(HasSubstr("widget 1.0 to 2.0"), "the program train"));
}

}  // namespace
}  // namespace fairsweep
