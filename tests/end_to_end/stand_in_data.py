"""Writes small stand-ins for the studies' public data: a copy of the hub, and downloads that
fetch.py finds in place, so that it asks no other site."""

import json
import sys
import zipfile
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from tokenizers.pre_tokenizers import ByteLevel


def place(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


hub, data = map(Path, sys.argv[1:])
text = "".join(f"Once upon a time there was a small model, no. {i:05}.\n" for i in range(20_000))

for split in "train", "valid":
    stories = hub / "datasets/roneneldan/TinyStories/resolve/main"
    place(stories / f"TinyStoriesV2-GPT4-{split}.txt").write_text(f"{split}\n{text}")

gpt2 = hub / "openai-community/gpt2/resolve/main"
tokens = [*sorted(ByteLevel.alphabet()), "on", "<|endoftext|>"]
place(gpt2 / "vocab.json").write_text(json.dumps({token: i for i, token in enumerate(tokens)}))
(gpt2 / "merges.txt").write_text("#version: 0.2\no n\n")
save_file({"wte.weight": np.ones((len(tokens), 768), np.float32)}, gpt2 / "model.safetensors")

place(data / "shakespeare/input.txt").write_text(text)
with zipfile.ZipFile(place(data / "sst2/SST-2.zip"), "w") as archive:
    for name, pairs in ("train", 100), ("dev", 30):
        archive.writestr(f"SST-2/{name}.tsv", "sentence\tlabel\n" + "good\t1\nbad\t0\n" * pairs)
# As many as BERT's, since the sizes are solved for it.
pieces = ["[UNK]", "[CLS]", "[SEP]", "good", "bad", *(f"w{i}" for i in range(30_517))]
place(hub / "google-bert/bert-base-uncased/resolve/main/vocab.txt").write_text("\n".join(pieces))
