"""Writes texts, and the ids that Hugging Face's `tokenizers` gives them, to FOLDER/cases.json.

usage: reference.py wordpiece|gpt2 real|random|every FOLDER [DATA]

`real` uses the published vocabularies and the corpora under DATA. The other two write a vocabulary
of their own to FOLDER.
"""

import json
import random
import sys
from pathlib import Path

from tokenizers import BertWordPieceTokenizer, ByteLevelBPETokenizer, pre_tokenizers

END = "<|endoftext|>"
MARKERS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
# Unicode 17 paired these by case. The library follows whichever Rust compiled it.
NEW_CAPITALS = {0xA7CE, 0xA7D2, 0xA7D4, *range(0x16EA0, 0x16EB9)}
# Planes 4 to 13 are unassigned, and 15 and 16 are private throughout.
IN_USE = [*range(0xD800), *range(0xE000, 0x34000), *range(0xE0000, 0xE1000), 0xF0000, 0x10FFFD]
CODES = [code for code in IN_USE if code not in NEW_CAPITALS]
SNIPPETS = [
    *MARKERS,
    *[END, END[:-1], "<|", "[CL", "[cls]", "##", "'s", "'ll", "'", "'S", "'r", " the", "Unbeliev"],
    *[" ", " ", "  ", "\n", "\n\n", "\r\n", "\t", "\0", "\x0b", "\x1c", "\x85", "\xa0", "\u180e"],
    *["\u2028", "\u3000", "\u200d", "\ufeff", "\ufffd", "İ", "ΟΔΟΣ", "ẞ", "ǅ", "≠", "한국", "42"],
    *["a" * 99, "\U0001d16d", "\U0001d165", "\u302e", "\u1b44", "\u0301", "\u034f", "\u08d4"],
]
SCRIPTS = [(0x20, 0x7F), (0x61, 0x7B), (0xA0, 0x250), (0x300, 0x530), (0x900, 0x980)]


def random_texts(seed, count):
    rng = random.Random(seed)

    def run():
        kind = rng.random()
        if kind < 0.5:
            return rng.choice(SNIPPETS)
        if kind < 0.9:
            first, end = rng.choice(SCRIPTS)
            return "".join(chr(rng.randrange(first, end)) for _ in range(rng.randint(1, 6)))
        return chr(rng.choice(CODES))

    return ["".join(run() for _ in range(rng.randrange(40))) for _ in range(count)]


def load(kind, *files):
    if kind == "wordpiece":
        return BertWordPieceTokenizer(str(files[0]), lowercase=True)
    tokenizer = ByteLevelBPETokenizer(*map(str, files))
    tokenizer.add_special_tokens([END])
    return tokenizer


def real(kind, _folder, data):
    names = {
        "wordpiece": ["bert-base-uncased-vocab.txt"],
        "gpt2": ["gpt2-encoder.json", "gpt2-vocab.bpe"],
    }[kind]
    texts = [(data / "tinystories/valid.txt").read_text("utf-8"), *random_texts(3, 3000)]
    for table in ("train", "dev"):
        rows = (data / f"sst2/{table}.tsv").read_text("utf-8").split("\n")[1:-1]
        texts += [row.split("\t")[0] for row in rows]
    return load(kind, *(data / "tokenizers" / name for name in names)), texts


def trained(kind, folder):
    fresh = BertWordPieceTokenizer() if kind == "wordpiece" else ByteLevelBPETokenizer()
    fresh.train_from_iterator(random_texts(1, 2000), vocab_size=4000, show_progress=False)
    tokenizer = load(kind, *fresh.save_model(str(folder)))
    (folder / "whole").mkdir()
    tokenizer.save(str(folder / "whole/tokenizer.json"))
    return tokenizer, random_texts(2, 3000)


def every(kind, folder):
    """Each character, under a vocabulary that shows what it was taken for and turned into."""
    letters = [chr(code) for code in CODES]
    if kind == "wordpiece":
        pieces = [p for c in letters if c > " " and not c.isspace() for p in (c, "##" + c)]
        files = [folder / "vocab.txt"]
        files[0].write_text("\n".join(MARKERS + pieces), "utf-8")
        samples = [f"a{c}\U0001d165a\U0001d16d{c} " for c in letters]
    else:
        # A merge is made only within a word, so it shows which of these a character is like.
        alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
        merges = [(left, right) for left in "a1!" for right in alphabet]
        tokens = alphabet + ["".join(merge) for merge in merges]
        files = [folder / "vocab.json", folder / "merges.txt"]
        files[0].write_text(json.dumps({token: i for i, token in enumerate(tokens)}))
        files[1].write_text("".join(f"{left} {right}\n" for left, right in merges), "utf-8")
        samples = [f"a{c}\n1{c}\n!{c}\n" for c in letters]
    return load(kind, *files), ["".join(samples[i : i + 16]) for i in range(0, len(samples), 16)]


def main(kind, case, *paths):
    make = {"real": real, "random": trained, "every": every}[case]
    tokenizer, texts = make(kind, *map(Path, paths))
    cases = [[text, tokenizer.encode(text).ids] for text in texts]
    result = {"vocabulary": tokenizer.get_vocab_size(), "cases": cases}
    (Path(paths[0]) / "cases.json").write_text(json.dumps(result))


if __name__ == "__main__":
    main(*sys.argv[1:])
