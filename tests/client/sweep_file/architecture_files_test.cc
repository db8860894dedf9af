#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/client/sweep_file/study.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::StartsWith;
using testing::UnorderedElementsAre;

class CommandTest : public StudyTest {
 protected:
  static std::string Sweep(std::string_view keys) {
    return absl::StrCat("architectures:\n  mine:\n    ", keys);
  }

  v1::Architecture Read(std::string_view keys) {
    return Must(Load(Sweep(keys) + "\nrecipe: {lr: 0.1}")).architectures(0);
  }
};

TEST_F(CommandTest, IsAListOrOneStringSplitAsAShellWould) {
  EXPECT_THAT(Read("command: [run, --lr, {lr}, '$a | b', 1e-3]").command(),
              ElementsAre("run", "--lr", "{lr}", "$a | b", "1e-3"));
  EXPECT_THAT(Read(R"(command: run  a\ b "c \"d\" \e"f '$g\' "" --lr={lr})").command(),
              ElementsAre("run", "a b", R"(c "d" \ef)", R"($g\)", "", "--lr={lr}"));
  EXPECT_FALSE(Must(Load(Sweep("command: run"))).has_data());
}

TEST_F(CommandTest, ShipsWhatIsListedAndWhatItsArgumentsName) {
  permissions(folder.Write("run.sh", "script"), std::filesystem::perms::owner_all);
  for (const char* name : {"small.yaml", "unnamed.py", "lib/a.py", "lib/deep/b.py", "lib/.secret",
                           "lib/__pycache__/a.pyc", "out/old.txt"}) {
    folder.Write(name, name);
  }
  folder.Write("lib/__init__.py", "");
  const v1::Architecture mine = Read("{command: ./run.sh --config=small.yaml out, files: lib/}");
  EXPECT_THAT(mine.files(), UnorderedElementsAre(Key("run.sh"), Key("small.yaml"), Key("lib/a.py"),
                                                 Key("lib/__init__.py"), Key("lib/deep/b.py")));
  EXPECT_TRUE(mine.files().at("run.sh").executable());
  EXPECT_FALSE(mine.files().at("lib/a.py").executable());
  EXPECT_EQ(Staged(mine.files().at("lib/deep/b.py").blob()), "lib/deep/b.py");
  EXPECT_TRUE(mine.options().fields().empty());

  ShareAbove(3);
  const v1::Blob large = Read("command: ./run.sh").files().at("run.sh").blob();
  EXPECT_TRUE(large.shared());
  EXPECT_EQ(Staged(large), "script");
}

TEST_F(CommandTest, RefusesWhatNeedsAShellOrLeavesTheFolder) {
  const std::filesystem::path outside = elsewhere.Write("outside.py", "");
  create_symlink(outside, folder.path() / "link.py");
  for (const auto& [keys, cause] : std::vector<std::pair<std::string, std::string>>{
           {"command: run > log", "'>' needs a shell"},
           {"command: run \"$HOME\"", "'$' needs a shell"},
           {"command: run 'a", "a quote is never closed"},
           {"command: []", "name a program"},
           {"command: [run, [a]]", "expected a single value"},
           {"{command: run, files: [lost.py]}", "No such file"},
           {"{command: run, files: [~/b]}", "not a path from"},
           {"{command: run, files: '" + outside.string() + "'}", "not a path from"},
           {"command: run link.py", "through a link"},
           {"{family: transformer, files: [a]}", "only a 'command' takes files"}}) {
    EXPECT_THAT(ErrorOf(Sweep(keys)),
                AllOf(StartsWith("3: architectures.mine."), HasSubstr(cause)));
  }
}

template <typename T>
std::string BytesOf(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

// With another tensor's four bytes first.
std::string Safetensors(std::string_view name, std::string_view type, const std::string& data,
                        std::string_view shape = "[2,2]") {
  const std::string header = absl::StrCat(
      R"({"b":{"dtype":"F32","shape":[1],"data_offsets":[0,4]},")", name, R"(":{"dtype":")", type,
      R"(","shape":)", shape, R"(,"data_offsets":[4,)", 4 + data.size(), "]}}");
  return absl::StrCat(BytesOf<uint64_t>({header.size()}), header, "....", data);
}

class FrozenEmbeddingTest : public StudyTest {
 protected:
  FrozenEmbeddingTest() { folder.Write("a.txt", std::string(500, 'a') + "b"); }

  static std::string Sweep(std::string_view embedding) {
    return absl::StrCat(
        "architectures: {d: {family: decoder, layers: 1, heads: 1, embedding: ", embedding, "}}\n",
        "data: {train: a.txt, tokenizer: chars}\n", "recipe: {budget: 1M, context: 4}");
  }

  const std::string floats = BytesOf<float>({1, -2.5, 0, 0x1p-24});
};

TEST_F(FrozenEmbeddingTest, BecomesTheSameFloatsFromEveryType) {
  for (const std::string& file :
       {Safetensors("wte.weight", "F32", floats),
        Safetensors("transformer.wte.weight", "F16", BytesOf<uint16_t>({0x3C00, 0xC100, 0, 1})),
        Safetensors("wte.weight", "BF16", BytesOf<uint16_t>({0x3F80, 0xC020, 0, 0x3380}))}) {
    folder.Write("gpt2/model.safetensors", file);
    staging = data::Staging(std::nullopt);
    for (const char* embedding : {"{frozen: gpt2}", "{frozen: gpt2/model.safetensors}"}) {
      const v1::Architecture model = Must(Load(Sweep(embedding))).architectures(0);
      EXPECT_EQ(model.options().fields().at("embedding").string_value(), "frozen");
      EXPECT_EQ(model.frozen_embedding().vocabulary(), 2);
      EXPECT_EQ(model.frozen_embedding().width(), 2);
      EXPECT_EQ(Staged(model.frozen_embedding().blob()), floats);
    }
  }
}

TEST_F(FrozenEmbeddingTest, SaysHowAFileIsDamaged) {
  const std::string sound = Safetensors("wte.weight", "F32", floats);
  for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
           {"version 1 of a pointer", "Git LFS"},
           {"PK\3\4 a pickle in a zip", "is not a safetensors file"},
           {sound.substr(0, 8) + "!" + sound.substr(9), "damaged header"},
           {Safetensors("embed.weight", "F32", floats), "has no tensor 'wte.weight'"},
           {Safetensors("wte.weight", "I32", floats), "as 'I32', not F32"},
           {Safetensors("wte.weight", "F32", floats, "[4]"), "as a matrix"},
           {Safetensors("wte.weight", "F32", floats, "[4611686018427387906,2]"), "its shape"},
           {Safetensors("wte.weight", "F16", BytesOf<uint16_t>({0, 0, 0x7C00, 0})), "row 1"}}) {
    folder.Write("m", file);
    EXPECT_THAT(ErrorOf(Sweep("{frozen: m}")),
                AllOf(StartsWith("1: architectures.d.embedding: "), HasSubstr(cause)));
  }
  for (size_t size = 0; size < sound.size(); ++size) {
    folder.Write("m", sound.substr(0, size));
    EXPECT_THAT(ErrorOf(Sweep("{frozen: m}")), HasSubstr("is cut short")) << size;
  }
  EXPECT_THAT(ErrorOf(Sweep("{frozen: lost}")), HasSubstr("No such file"));
  EXPECT_THAT(ErrorOf(Sweep("{frozn: m}")), HasSubstr("did you mean 'frozen'?"));
}

}  // namespace
}  // namespace fairsweep
