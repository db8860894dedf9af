// What the planner reads from the names of metrics and axes.

#include "absl/strings/str_split.h"
#include "common/planning/goals.h"
#include "common/planning/tuning.h"
#include "gtest/gtest.h"

namespace fairsweep {
namespace {

void ExpectGoal(std::string_view names, v1::Goal goal) {
  for (const std::string_view name : absl::StrSplit(names, ',')) {
    EXPECT_EQ(NaturalGoal(name), goal) << name;
  }
}

TEST(NaturalGoal, SeesThroughPrefixesSuffixesAndCase) {
  ExpectGoal(
      "val_loss,Loss/valid,valLoss,valloss,val_loss_epoch,dice_loss,reward_model_loss,RMSE,"
      "eval/perplexity,test_ppl,val_bits,bits_per_byte,top1_error,err@5,WER,FID,brier_score,"
      "mean_squared_error,negative_log_likelihood,cross-entropy,train_seconds,"
      "false_positive_rate,mixed_precision_loss,chamfer_distance,latency_ms",
      v1::GOAL_MINIMIZE);
  ExpectGoal(
      "accuracy,Test Accuracy (%),valacc,acc1,val_top1,val/acc_top5,f1,F1-macro,eval_f1_score,auc,"
      "AUROC,roc_auc_score,reward,rollout/ep_rew_mean,charts/episodic_return,BLEU,rougeL,"
      "mAP50,metrics/mAP50-95(B),mIoU,PSNR,ndcg@10,MRR,recall@100,pass@1,exact_match,R2,"
      "tpr_at_fpr_1,log_likelihood,tokens_per_second,accuracy_slope,accuracy_at_12.5",
      v1::GOAL_MAXIMIZE);
}

TEST(NaturalGoal, LeavesDoubtfulNamesToTheUser) {
  ExpectGoal(
      "score,value,metric,entropy,glossary,,accuracy_drop,val_acc_std,neg_log_loss,"
      "neg_mean_squared_error,time_to_accuracy,loss/dice,loss_scale,error_reduction,"
      "attack_success_rate,test_neg_log_loss,1-accuracy,one_minus_auc,jaccard_distance,"
      "em_dist,forward_pass_ms",
      v1::GOAL_UNSPECIFIED);
}

TEST(IsOnTestSet, NeedsTheWord) {
  for (const char* name : {"test_acc", "Test/Loss", "accTest", "testacc"}) {
    EXPECT_TRUE(IsOnTestSet(name)) << name;
  }
  for (const char* name : {"latest_loss", "testimony_f1", "val_acc"}) {
    EXPECT_FALSE(IsOnTestSet(name)) << name;
  }
}

TEST(IsRateName, KnowsThePeakRateOnly) {
  for (const char* name :
       {"lr", "LR", "stage2_lr", "learning-rate", "optimizer.lr", "baseLearningRate",
        "model.optim.lr", "lr0", "lr_max", "params.learning_rate"}) {
    EXPECT_TRUE(IsRateName(name)) << name;
  }
  for (const char* name :
       {"min_lr", "encoder_lr", "lr_curve", "lr_decay", "final_lr_ratio", "lrf", ""}) {
    EXPECT_FALSE(IsRateName(name)) << name;
  }
}

}  // namespace
}  // namespace fairsweep
