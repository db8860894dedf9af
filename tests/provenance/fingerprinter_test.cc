#include "common/surroundings/fingerprinter.h"

#include <fstream>
#include <string>
#include <vector>

#include "common/base/files.h"
#include "common/surroundings/file_tree.h"
#include "common/surroundings/invocation.h"
#include "common/surroundings/parts.h"
#include "tests/provenance/project.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> PathsIn(const std::vector<std::string>& arguments) {
  Mentions mentions("/home/me");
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

TEST(IgnoredVariables, AreThoseOfTerminalsAndCredentialsAlone) {
  for (const char* name : {"TMUX_PANE", "OLDPWD", "SLURM_JOB_ID", "WANDB_API_KEY", "MINE_2"}) {
    EXPECT_TRUE(IsIgnoredVariable(name, {"MINE_*"})) << name;
  }
  for (const char* name : {"LR", "MAX_TOKENS", "EOS_TOKEN", "OMP_NUM_THREADS", "PYTHONHASHSEED"}) {
    EXPECT_FALSE(IsIgnoredVariable(name, {"MINE_*"})) << name;
  }
}

int64_t BytesReadByThisThread() {
  return std::stoll(Must(ReadFile("/proc/thread-self/io")).substr(sizeof("rchar:")));
}

TEST(FileHashes, ReadAFileOnceUntilItChangesEvenWithItsTimeSetBack) {
  const TempFolder folder;
  constexpr int64_t kSize = 8 << 20;
  const std::filesystem::path file = folder.Write("data/set", std::string(kSize, 'a'));
  const auto look = [&] {
    return FileHashes(folder.path() / "memos", "key", file).Of(ListData(file, {}));
  };
  const int64_t start = BytesReadByThisThread();
  const Items first = look();
  EXPECT_EQ(look(), first);
  EXPECT_EQ((BytesReadByThisThread() - start) / kSize, 1);

  const auto time = last_write_time(file);
  std::fstream(file) << 'b';
  last_write_time(file, time);
  EXPECT_NE(look(), first);
}

class Fingerprints : public Project {
 protected:
  v1::Surroundings Of(const Arguments& arguments) {
    Fingerprinter fingerprinter(
        {.variables = {{"PATH", *variables["PATH"]}}, .memos = Path("memos")});
    Must(fingerprinter.Add({.arguments = arguments, .settings = nlohmann::json::object()}));
    return fingerprinter.found();
  }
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
