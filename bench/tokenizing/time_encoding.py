"""Times fairsweep's tokenizers beside Hugging Face's, in CPU seconds on one thread.

The library gets its quickest call, `encode_batch_fast` on the text's lines, already in memory. Each
side loads its vocabulary anew for every round, untimed, so neither starts with words remembered.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tokenizers import BertWordPieceTokenizer, ByteLevelBPETokenizer, Tokenizer

ROUNDS = 5
TEXT_BYTES = 2_000_000
TEXTS = ["tinystories/train.txt", "sst2/train.tsv", "shakespeare/input.txt"]
BERT = "bert-base-uncased-vocab.txt"


def load_peer(kind: str, folder: Path) -> Tokenizer:
    if kind == "wordpiece":
        return Tokenizer.from_str(BertWordPieceTokenizer(str(folder / BERT)).to_str())
    gpt2 = ByteLevelBPETokenizer(str(folder / "gpt2-encoder.json"), str(folder / "gpt2-vocab.bpe"))
    gpt2.add_special_tokens(["<|endoftext|>"])
    return Tokenizer.from_str(gpt2.to_str())


def time_peer(kind: str, folder: Path, lines: list[str]) -> tuple[int, float]:
    peer = load_peer(kind, folder)
    start = time.process_time()
    encodings = peer.encode_batch_fast(lines, add_special_tokens=False)
    seconds = time.process_time() - start
    return sum(map(len, encodings)), seconds


def time_ours(program: Path, kind: str, folder: Path, lines: list[str]) -> tuple[int, float]:
    with tempfile.NamedTemporaryFile() as text:
        Path(text.name).write_text("".join(lines), "utf-8")
        place = folder / BERT if kind == "wordpiece" else folder
        count, seconds = subprocess.check_output([program, kind, place, text.name]).split()
    return int(count), float(seconds)


def compare(program: Path, kind: str, data: Path, name: str) -> float:
    """Prints a row of the table, and returns how many times as fast fairsweep is."""
    with (data / name).open(encoding="utf-8") as text:
        lines = text.readlines(TEXT_BYTES)
    megabytes = len("".join(lines).encode()) / 1e6
    ours, peer = [], []
    for _ in range(ROUNDS):
        our_count, our_seconds = time_ours(program, kind, data / "tokenizers", lines)
        peer_count, peer_seconds = time_peer(kind, data / "tokenizers", lines)
        # GPT-2 has tokens that span a line's end, so the counts need only be close.
        if abs(our_count - peer_count) > peer_count / 20:
            sys.exit(f"{kind} on {name}: {our_count} tokens against {peer_count}")
        ours.append(megabytes / our_seconds)
        peer.append(megabytes / peer_seconds)
    ratios = [a / b for a, b in zip(ours, peer, strict=True)]
    ratio = statistics.median(ratios)
    print(
        f"| `{kind}` | {name} | {statistics.median(ours):.1f} | {statistics.median(peer):.1f} "
        f"| {ratio:.0f} ({min(ratios):.0f} to {max(ratios):.0f}) |",
        flush=True,
    )
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="fairsweep-tokenizer-bench")
    parser.add_argument("data", type=Path, help="the folder of corpora and vocabularies")
    arguments = parser.parse_args()
    for name in [*TEXTS, "tokenizers"]:
        if not (arguments.data / name).exists():
            sys.exit(f"{arguments.data / name} is absent; see docs/reference/benchmarks.md")
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    print("| Tokenizer | Text | MB/s | Hugging Face | Ratio |\n|---|---|---|---|---|")
    ratios = [
        compare(arguments.program, kind, arguments.data, name)
        for kind in ("wordpiece", "gpt2")
        for name in TEXTS
    ]
    if min(ratios) < 1:
        sys.exit("missed: at least as fast as Hugging Face's tokenizers")


if __name__ == "__main__":
    main()
