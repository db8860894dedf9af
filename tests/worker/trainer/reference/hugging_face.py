"""`bert`'s weights in transformers' BertForSequenceClassification, which does all the computing."""

from unittest import mock

import torch
from torch import Tensor
from transformers import BertConfig, BertForSequenceClassification

from .classifiers import Bert
from .dropout import Dropout
from .model import Json, Shape

LAYERS = {
    "embedding_norm": "bert.embeddings.LayerNorm",
    "pooler": "bert.pooler.dense",
    "classifier": "classifier",
}
BLOCK_LAYERS = {
    "out": "attention.output.dense",
    "norm": "attention.output.LayerNorm",
    "ffn.up": "intermediate.dense",
    "ffn.down": "output.dense",
    "ffn.norm": "output.LayerNorm",
}


def renamed(model: Bert) -> dict[str, Tensor]:
    theirs = {
        "bert.embeddings.word_embeddings.weight": model.tokens,
        "bert.embeddings.position_embeddings.weight": model.positions,
        "bert.embeddings.token_type_embeddings.weight": model.types,
    }
    for kind in ["weight", "bias"]:
        for ours, name in LAYERS.items():
            theirs[f"{name}.{kind}"] = getattr(model.get_submodule(ours), kind)
        for i, block in enumerate(model.blocks):
            layer = f"bert.encoder.layer.{i}"
            for ours, name in BLOCK_LAYERS.items():
                theirs[f"{layer}.{name}.{kind}"] = getattr(block.get_submodule(ours), kind)
            parts = getattr(block.qkv, kind).chunk(3)
            for name, part in zip(["query", "key", "value"], parts, strict=True):
                theirs[f"{layer}.attention.self.{name}.{kind}"] = part
    return theirs


class HuggingFaceBert(Bert):
    def __init__(self, options: Json, shape: Shape) -> None:
        super().__init__(options, shape)
        # The activation, the epsilon and the dropout rates are its own defaults.
        config = BertConfig(
            vocab_size=shape.vocabulary,
            max_position_embeddings=shape.context,
            num_labels=shape.classes,
            hidden_size=options["width"],
            num_hidden_layers=options["layers"],
            num_attention_heads=options["heads"],
            intermediate_size=options["ffn"],
            attn_implementation="eager",
        )
        self.theirs = (BertForSequenceClassification(config),)  # Hidden from parameters().

    def classify(self, tokens: Tensor, dropout: Dropout) -> Tensor:
        def drop(x: Tensor, p: float, training: bool, inplace: bool = False) -> Tensor:
            assert p == dropout.rate
            return dropout(x)

        [model] = self.theirs
        weights = renamed(self)
        assert weights.keys() == dict(model.named_parameters()).keys()
        with mock.patch("torch.nn.functional.dropout", drop):
            return torch.func.functional_call(model, weights, tokens[None]).logits[0]
