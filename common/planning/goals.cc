#include "common/planning/goals.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

// A name of several words is written as one.
constexpr std::string_view kLowerIsBetter =
    " loss losses cost error errors err errorrate regret nll negloglikelihood"
    " negativeloglikelihood crossentropy xent ce bce logloss brier ece kl kld kldivergence"
    " falsepositiverate falsenegativerate fpr fnr eer"
    " mse rmse mae msle rmsle mape smape mase nrmse nmse medae crps"
    " perplexity ppl bits bpb bpc bpd bitsperbyte bitspercharacter bitsperdim wer cer ter der"
    " fid kid fvd lpips epe absrel mpjpe chamfer hausdorff meanrank"
    " chamferdistance hausdorffdistance editdistance frechetinceptiondistance"
    " latencyms runtimems latency runtime trainseconds cpuseconds traintime trainingtime walltime"
    " inferencetime ";
constexpr std::string_view kHigherIsBetter =
    " accuracy accuracies acc f1 f2 fbeta fscore fmeasure precision recall sensitivity"
    " specificity truepositiverate tpr auc auroc aucroc rocauc auprc aupr prauc mcc matthews kappa"
    " r2 rsquared explainedvariance pearson pearsonr spearman spearmanr kendall loglikelihood elbo"
    " bleu sacrebleu rouge rougel rougelsum meteor chrf cider bertscore exactmatch em pass"
    " iou miou jaccard dice ap map pck psnr ssim msssim inceptionscore clipscore pesq stoi sdr"
    " ndcg dcg mrr reciprocalrank hit hits hitrate"
    " reward rewards rew return returns success successrate winrate elo"
    " throughput persecond persec fps ";
// These can turn a metric round, or make it a measure of something else.
constexpr std::string_view kDoubtful =
    " neg negative minus inv inverse not non no un drop gap delta diff difference change decrease"
    " increase reduction improvement degradation std stddev stdev sd stderr sem var variance"
    " ratio scale weight coef penalty threshold time seconds to until attack forget"
    " ms distance dist dissimilarity disparity violation ";
// These are seen through even with no mark after them, as in "valacc".
constexpr auto kSplitNames = std::to_array<std::string_view>(
    {"validation", "valid", "val", "test", "train", "eval", "dev", "best", "final", "mean", "avg"});

// "val/meanIoU_50" has "val", "mean", "io", "u" and "50".
std::vector<std::string> WordsOfName(std::string_view name) {
  std::vector<std::string> words;
  char last = ' ';
  for (const char c : name) {
    if (absl::ascii_isalnum(c)) {
      if (!absl::ascii_isalnum(last) || (absl::ascii_isupper(c) && !absl::ascii_isupper(last)) ||
          absl::ascii_isdigit(c) != absl::ascii_isdigit(last)) {
        words.emplace_back();
      }
      words.back() += absl::ascii_tolower(c);
    }
    last = c;
  }
  return words;
}

std::optional<v1::Goal> ListedGoal(std::string_view name) {
  if (IsAmong(name, kLowerIsBetter)) return v1::GOAL_MINIMIZE;
  if (IsAmong(name, kHigherIsBetter)) return v1::GOAL_MAXIMIZE;
  if (IsAmong(name, kDoubtful)) return v1::GOAL_UNSPECIFIED;
  for (const std::string_view split : kSplitNames) {
    if (absl::ConsumePrefix(&name, split)) return ListedGoal(name);
  }
  return std::nullopt;
}

}  // namespace

v1::Goal NaturalGoal(std::string_view metric) {
  constexpr size_t kMostWords = 3;
  const std::vector<std::string> words = WordsOfName(metric);
  // Whatever it is made of, as "dice_loss" is.
  if (!words.empty() && words.back() == "loss" && !AnyIsAmong(words, "neg negative minus")) {
    return v1::GOAL_MINIMIZE;
  }
  if (metric.starts_with("1-") || metric.starts_with("1 -") || metric.starts_with('-')) {
    return v1::GOAL_UNSPECIFIED;
  }
  std::set<v1::Goal> goals;
  // What follows "at" is a condition, as in "tpr_at_fpr_1".
  for (std::span rest(words); !rest.empty() && (goals.empty() || rest.front() != "at");) {
    size_t length = std::min(kMostWords, rest.size());
    std::optional<v1::Goal> goal;
    while (!(goal = ListedGoal(absl::StrJoin(rest.first(length), ""))) && length > 1) --length;
    if (goal) goals.insert(*goal);
    rest = rest.subspan(length);
  }
  // "top1" is an accuracy, unless another word makes it something else, as in "top1_error".
  const auto is_top = [](auto& word, auto& next) {
    return word == "top" && absl::ascii_isdigit(next[0]);
  };
  if (goals.empty() && std::ranges::adjacent_find(words, is_top) != words.end()) {
    return v1::GOAL_MAXIMIZE;
  }
  return goals.size() == 1 ? *goals.begin() : v1::GOAL_UNSPECIFIED;
}

v1::ScaleKind NaturalScale(std::string_view metric) {
  const std::vector<std::string> words = WordsOfName(metric);
  const v1::Goal goal = NaturalGoal(metric);
  if (goal == v1::GOAL_MINIMIZE && AnyIsAmong(words,
                                              "loss perplexity ppl bits bpb bpc nll error err mse "
                                              "rmse mae wer cer fid seconds time latency")) {
    return v1::SCALE_KIND_LOG;
  }
  const bool is_share = AnyIsAmong(words,
                                   "acc accuracy f1 f auc auroc auprc precision recall iou miou "
                                   "dice map em top top1 top5 bleu rouge mcc");
  return goal == v1::GOAL_MAXIMIZE && is_share ? v1::SCALE_KIND_LINEAR : v1::SCALE_KIND_UNSPECIFIED;
}

bool IsOnTestSet(std::string_view metric) {
  return std::ranges::any_of(WordsOfName(metric), [](std::string_view word) {
    return absl::ConsumePrefix(&word, "test") && (word.empty() || ListedGoal(word));
  });
}

}  // namespace fairsweep
