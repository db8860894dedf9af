#include <string>
#include <vector>

#include "worker/trainer/models/model.h"

namespace fairsweep::trainer {
namespace {

class Routed final : public BlockStack {
 public:
  Routed(const Options& options, const Weights& weights)
      : BlockStack(options, weights),
        pathways_(ChoiceListOption(options, "pathways")),
        top_k_(IntegerOption(options, "top_k")) {}

 protected:
  at::Tensor Block(const at::Tensor& x, const Scope& block, int64_t layer,
                   Observations* observations) const override {
    const at::Tensor n = block.Norm("norm", x);
    const at::Tensor shares = block.Has("router") ? ops::Softmax(block.Linear("router", n))
                                                  : n.new_ones({n.size(0), n.size(1), 1});
    std::vector<at::Tensor> branches;
    for (const std::string& pathway : pathways_) {
      if (observations != nullptr) {
        (*observations)["pathway/" + std::to_string(layer) + "/" + pathway] =
            shares.select(-1, std::ssize(branches));
      }
      branches.push_back(Pathway(pathway, block, n));
    }
    return ops::AddMixture(x, shares, branches);
  }

 private:
  at::Tensor Pathway(const std::string& name, const Scope& block, const at::Tensor& n) const {
    if (name == "conv") return ops::CausalConvolution(n, block["conv"]);
    if (name == "recurrence") return block.Recurrence("recurrence", n);
    // Autograd sums the gradients of n in the order of these calls, so that order must not be
    // left to the compiler, as the order of arguments is.
    const at::Tensor query = block.Linear("sparse.query", n);
    const at::Tensor key = block.Linear("sparse.key", n);
    const at::Tensor value = block.Linear("sparse.value", n);
    return ops::TopKAttention(query, key, value, top_k_);
  }

  std::vector<std::string> pathways_;
  int64_t top_k_;
};

}  // namespace

std::unique_ptr<Model> MakeRouted(const Options& options, const Weights& weights) {
  return std::make_unique<Routed>(options, weights);
}

}  // namespace fairsweep::trainer
