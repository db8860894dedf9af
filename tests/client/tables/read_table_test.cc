#include "client/tables/read_table.h"

#include "absl/strings/str_replace.h"
#include "client/tables/table.h"
#include "common/base/files.h"
#include "tests/support/must.h"
#include "tests/support/places.h"

namespace fairsweep::tables {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Names = std::vector<std::string>;

const Names kWanted{"model", "loss"};

// The wanted columns, as "a=1 b=2".
std::string Pairs(const std::string& bytes, const Names& wanted = kWanted) {
  const Table table = Must(ReadTable(bytes, wanted));
  const size_t left = Must(FindColumn(table, wanted[0]));
  const size_t right = Must(FindColumn(table, wanted[1]));
  Names pairs;
  for (size_t row = 0; row < table.rows.size(); ++row) {
    pairs.push_back(absl::StrCat(table.rows.At(row, left), "=", table.rows.At(row, right)));
  }
  return absl::StrJoin(pairs, " ");
}

std::string Refusal(const std::string& bytes, const Names& wanted = kWanted) {
  const absl::Status status = ReadTable(bytes, wanted).status();
  EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument) << bytes;
  return std::string(status.message());
}

TEST(Delimited, OpensFieldsThatHoldDictionaries) {
  for (const std::string rest :
       {"", ", 'x': None, 'y': (1, 2), 'z': {3, 4}, 5: {}", R"(, 'x': 'it\'s, {', 'y': ""it's"")",
        ", 'x': <class 'a.B'>, 'y': Adam(lr=0.1, betas=(0, 1)),"}) {
    EXPECT_EQ(Pairs("config,summary\n\"{'model': 'a'" + rest +
                    "}\",{'loss': np.float64(1)}\n"
                    R"("{""model"": ""\u00e9""}",{'loss': nan})"),
              "a=1 é=nan")
        << rest;
  }
  EXPECT_THAT(Refusal("model,summary\na,{'loss': 1}\nb,{'loss': ...\n"),
              HasSubstr("3: column 'summary'"));
  EXPECT_EQ(Pairs("model,loss\n{'a': 1},1\n"), "{'a': 1}=1");
}

TEST(Delimited, ReadsTheSameHoweverItWasSaved) {
  for (const char* text : {
           "model,loss\na,1\nb,2",
           "model;loss\r\na;1\r\nb;2\r\n",
           "model\tloss\ra\t1\rb\t2\r",
           "\xEF\xBB\xBF\"model\",\"loss\"\n\"a\",\"1\"\n\"b\",\"2\"\n",
           "sep=;\nmodel;loss\na;1\nb;2\n",
           "\"sep=^\"\nmodel^loss\na^1\nb^2\n",
           "Results, final; \"v2\n\nmodel,loss\na,1\nb,2\n",
           "\"Best\" runs\nmodel,loss\na,1\nb,2\n",
           "[draft] Results,\n,\nWhat,How good\nmodel,loss\n\na,1\n  \nb,2\n,\n,\n",
           "# exported today\nmodel,loss\na,1\n# later\nb,2\n",
           "model,loss,,\na,1,,\nb,2\n",
           "model,loss\na,1,\nb,2,\n",
           " MODEL , Loss \n \"a\" ,\u00A01\nb\t, 2 \n",
           ",model,loss\n0,a,1\n1,b,2\n",
           "params.model,metrics.loss\na,1\nb,2\n",
           "model,loss\na,1\nmodel,loss\nb,2\n",
           "| model | loss |\n|:--|--:|\n| a | 1 |\n| b | 2 |\n",
           "```csv\nmodel,loss\na,1\nb,2\n```\n",
           "model;note;loss\na;x,y,z,w;1\nb;;2\n",
       }) {
    EXPECT_EQ(Pairs(text), "a=1 b=2") << text;
  }
}

TEST(Delimited, ReadsUtf16AndWindows1252) {
  std::string wide = "\xFF\xFE";
  for (const char letter : std::string_view("model\tloss\r\n\xE9\t1\r\n")) wide += {letter, '\0'};
  EXPECT_EQ(Pairs(wide), "é=1");
  const std::string narrow = "model,loss\n\x80 \xE9\x9F,1\n";
  EXPECT_EQ(Pairs(narrow), "€ éŸ=1");
  EXPECT_THAT(Must(ReadTable(narrow, kWanted)).notes, ElementsAre(HasSubstr("Windows-1252")));
}

TEST(Delimited, QuotedFieldsHoldAnythingAndRowsKeepTheirLines) {
  const std::string text = "Title\nmodel,loss\n\"a,\"\"x\"\"\r\ny\",1\n\n5\" disk,2\n";
  EXPECT_EQ(Pairs(text), "a,\"x\"\ny=1 5\" disk=2");
  const Table table = Must(ReadTable(text, kWanted));
  EXPECT_EQ(table.header_line, 2);
  EXPECT_EQ(table.rows.LineOf(0), 3);
  EXPECT_EQ(table.rows.LineOf(1), 6);
  EXPECT_THAT(table.notes, ElementsAre(HasSubstr("the header is on line 2")));
}

TEST(Delimited, QuotesInTsvAreBareOnlyIfEveryLineIsThenARow) {
  EXPECT_EQ(Pairs("model\tloss\n\" ops \" is good\t1\nb\t2\n"), "\" ops \" is good=1 b=2");
  EXPECT_EQ(Pairs("model\tloss\n\" opens\t1\ncloses \"\t2\n"), "\" opens=1 closes \"=2");
  EXPECT_EQ(Pairs("model\tloss\n\"two\nlines\"\t1\n\"a\tb\"\t2\n"), "two\nlines=1 a\tb=2");
}

TEST(Delimited, WithNoNamesGivenTheShapeShowsTheHeader) {
  EXPECT_THAT(Must(ReadTable("My runs\n;a;b\n0;1,5;2,5\n1;3,5;4\n", {})).columns,
              ElementsAre("index", "a", "b"));
  EXPECT_THAT(Must(ReadTable("text\tlabel\nx, y, z, w\t1\n", {})).columns,
              ElementsAre("text", "label"));
  EXPECT_EQ(Refusal("a,b;c\n1,2;3\n", {}),
            "1: the separator could be ',' or ';'; name it in a first line such as sep=;");
}

TEST(Delimited, RefusesWhatCouldBeMisread) {
  EXPECT_THAT(Refusal("model,loss\na,1\nb,2,5\n"),
              HasSubstr("3: this row has 3 fields, but the header on line 1 has 2; put a value"));
  EXPECT_THAT(Refusal("model,loss,note\na,1,\nb,2,5,\n"), HasSubstr("3: this row has 4 fields"));
  EXPECT_THAT(Refusal("model,loss,seed\na,1,0\nb,2"), HasSubstr("3: this row has 2 fields"));
  EXPECT_EQ(Refusal("model,loss\na,1\n\"b,2\n"), "3: a quote is never closed");
  EXPECT_THAT(Refusal("model,loss\n\"a\"b,1\n"), HasSubstr("2: text follows"));
  EXPECT_THAT(Refusal("model,loss\né,1\n\xE9,2\n"), HasSubstr("3: this line is not UTF-8"));
  EXPECT_THAT(Refusal(std::string("model,loss\na\0,1\n", 16)),
              HasSubstr("2: this line holds a NUL"));
  EXPECT_THAT(Refusal("PK\x03\x04..."), HasSubstr("save the table as CSV"));
  EXPECT_EQ(Refusal(" \n"), "1: the file is empty");
  EXPECT_EQ(Refusal("model,loss\n,\n"), "1: the table has no rows");
}

TEST(Delimited, ReadsEveryRowOfSst2) {
  const auto path = PublicDataPath("sst2/train.tsv");
  if (!exists(path)) GTEST_SKIP() << path << " is absent";
  const Table table = Must(ReadTable(Must(ReadFile(path)), Names{"sentence", "label"}));
  EXPECT_THAT(table.columns, ElementsAre("sentence", "label"));
  EXPECT_EQ(table.rows.size(), 67'349);
}

TEST(Json, ReadsEveryLayoutAlike) {
  for (const char* text : {
           "[{'model':'a','loss':1},{'loss':2,'model':'b'}]",
           "{'model':'a','loss':1}\r\n\r\n{'model':' b ','loss':2}\r\n{}",
           "// runs\n{\n'model':'a',\n'loss':1\n}\n{'model':'b','loss':2}",
           "{'model':{'0':'a','1':'b'},'loss':{'1':2,'0':1}}",
           "{'0':{'model':'a','loss':1},'1':{'model':'b','loss':2}}",
           "{'x':{'config':{'model':'a'},'summary':{'loss':1}},"
           " 'y':{'config':{'model':'b'},'summary':{'loss':2}}}",
           "{'columns':['model','loss'],'index':[0,1],'data':[['a',1],['b',2]]}",
           "{'schema':{'fields':[{'name':'model'}]},"
           " 'data':[{'model':'a','loss':1},{'model':'b','loss':2}]}",
           "{'model':['a','b'],'loss':[1,2]}",
           "[['model','loss'],['a',1],['b',2]]",
           "[{'config':{'model':{'value':'a','desc':null}},'summary':{'loss':1}},"
           " {'config':{'model':{'value':'b'}},'summary':{'loss':2}}]",
           "{'runs':[{'data':{'params':[{'key':'model','value':'a'}],"
           "                  'metrics':[{'key':'loss','value':1,'step':9}]}},"
           "         {'data':{'params':{'model':'b'},'metrics':{'loss':2}}}]}",
       }) {
    EXPECT_EQ(Pairs(absl::StrReplaceAll(text, {{"'", "\""}})), "a=1 b=2") << text;
  }
}

TEST(Json, KeepsValuesAsWrittenAndPandasIndex) {
  EXPECT_EQ(Pairs(R"([{"model":"\"NaN","loss":NaN},{"model":[1,2],"loss":-Infinity},
                      {"model":true,"loss":null},{"loss":1.50E-3}])"),
            "\"NaN=NaN [1, 2]=-Infinity true= =1.50E-3");
  EXPECT_EQ(Pairs(R"({"loss":{"a":1,"b":2}})", {"index", "loss"}), "a=1 b=2");
  const Table table = Must(ReadTable("[\n{\"a\":1\n},\n\n{\"a\":2}]", {}));
  EXPECT_EQ(table.rows.LineOf(0), 2);
  EXPECT_EQ(table.rows.LineOf(1), 5);
}

TEST(Json, RefusesWithTheLine) {
  EXPECT_THAT(Refusal("{\"a\":1}\n{\"a\":2,}\n"), HasSubstr("2: not valid JSON: unexpected '}'"));
  EXPECT_THAT(Refusal("{\"a\":1}\n{\"a\":2"), HasSubstr("2: not valid JSON"));
  EXPECT_THAT(Refusal("[{\"a\":1},\n7]"), HasSubstr("2: expected a row"));
  EXPECT_EQ(Refusal("[{\"a\":1,\n\"a\":2}]"), "2: this row has 'a' twice");
  EXPECT_EQ(Refusal("{\"model\":[1,2],\n\"loss\":[1]}"),
            "2: 'loss' has 1 value, but 'model' has 2");
  EXPECT_THAT(Refusal(R"({"x":[{"a":1}],"y":[{"a":2}]})"), HasSubstr("of 'x' or of 'y'"));
  EXPECT_THAT(Refusal(R"({"x":{"a":1},"y":{"a":2}})"), HasSubstr("the columns or the rows"));
  EXPECT_THAT(Refusal(std::string(100'000, '[')), HasSubstr("nested over 32 deep"));
  EXPECT_EQ(Refusal("[]"), "1: the table has no rows");
}

TEST(Columns, TheClosestSpellingWinsAndATieIsRefused) {
  const Table table{.columns = {"lr", "params.lr", "Val Loss", "params_x", "metrics.x", "s", "s"}};
  EXPECT_EQ(Must(FindColumn(table, "LR")), 0);
  EXPECT_EQ(Must(FindColumn(table, "params_lr")), 1);
  EXPECT_EQ(Must(FindColumn(table, "val/loss")), 2);
  const auto refusal = [&](std::string_view name) {
    return std::string(FindColumn(table, name).status().message());
  };
  EXPECT_THAT(refusal("x"), HasSubstr("could be 'params_x' or 'metrics.x'"));
  EXPECT_THAT(refusal("s"), HasSubstr("columns 6 and 7 are both 's'"));
  EXPECT_THAT(refusal("val_los"), HasSubstr("did you mean 'Val Loss'?"));
}

}  // namespace
}  // namespace fairsweep::tables
