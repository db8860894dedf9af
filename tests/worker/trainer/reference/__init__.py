"""The families and their training in ordinary PyTorch, written to be obviously right.

Everything takes its slowest and plainest form, so that it shares no trick with the trainer: a
recurrence is a loop, attention is a dense masked matrix, no example is padded, and a batch is never
split. Parameters have the trainer's names, and start out meaningless: load a state into a model.
"""

from functools import partial

from .byte_level import BLOCKS, ByteLevel
from .classifiers import Bert, Fourier
from .cw_node import CwNode
from .looped import Decoder, Hypersurface
from .model import Model, Shape
from .training import train

__all__ = ["MODELS", "Model", "Shape", "train"]

# Each takes options and a Shape.
MODELS = {family: partial(ByteLevel, family) for family in BLOCKS} | {
    "cw_node": CwNode,
    "bert": Bert,
    "fourier": Fourier,
    "decoder": Decoder,
    "hypersurface": Hypersurface,
}
