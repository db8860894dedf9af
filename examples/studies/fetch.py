#!/usr/bin/env python3
"""Downloads the studies' public data into data/, beside this script."""

from __future__ import annotations

import argparse
import os
import sys
import zipfile
from http.client import HTTPException, IncompleteRead
from pathlib import Path
from urllib.request import urlopen

DATA = Path(__file__).parent / "data"
HUB = os.environ.get("HF_ENDPOINT", "https://huggingface.co")


def keep(name: str, content: bytes) -> None:
    """Writes the file whole or not at all."""
    path = DATA / name
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(path.name + ".part")
    part.write_bytes(content)
    part.replace(path)


def download(url: str, name: str, limit: int | None = None) -> None:
    """With a limit, keeps the whole lines among that many bytes. A file that is there stays."""
    if (DATA / name).exists():
        return
    print(f"Fetching {url}", file=sys.stderr)
    try:
        with urlopen(url, timeout=60) as response:
            content = response.read(limit)
            # With a limit, read() takes a lost connection for the end of the file.
            missing = int(response.headers.get("Content-Length", 0)) - len(content)
            if len(content) != limit and missing > 0:
                raise IncompleteRead(content, missing)
    except (OSError, HTTPException) as error:
        sys.exit(f"cannot fetch {url}: {error}")
    keep(name, content[: content.rfind(b"\n") + 1] if limit else content)


def tinystories() -> None:
    """Eldan and Li, arXiv:2305.07759; CDLA-Sharing-1.0. Enough of it for the longest budget."""
    url = f"{HUB}/datasets/roneneldan/TinyStories/resolve/main/TinyStoriesV2-GPT4"
    download(f"{url}-train.txt", "tinystories/train.txt", limit=200_000_000)
    download(f"{url}-valid.txt", "tinystories/held-out.txt", limit=1_000_000)
    lines = (DATA / "tinystories/held-out.txt").read_bytes().splitlines(keepends=True)
    for name, half in ("valid", lines[: len(lines) // 2]), ("test", lines[len(lines) // 2 :]):
        if not (DATA / f"tinystories/{name}.txt").exists():
            keep(f"tinystories/{name}.txt", b"".join(half))


def shakespeare() -> None:
    """Public domain, as collected in Karpathy's char-rnn."""
    url = "https://raw.githubusercontent.com/karpathy/char-rnn/master/data/tinyshakespeare"
    download(f"{url}/input.txt", "shakespeare/input.txt")


def sst2() -> None:
    """Labelled by the annotators of Socher et al., 2013, as split in GLUE (Wang et al., 2018)."""
    download(
        f"{HUB}/google-bert/bert-base-uncased/resolve/main/vocab.txt",
        "tokenizers/bert-base-uncased-vocab.txt",
    )
    download("https://dl.fbaipublicfiles.com/glue/data/SST-2.zip", "sst2/SST-2.zip")
    with zipfile.ZipFile(DATA / "sst2/SST-2.zip") as archive:
        for name in "train.tsv", "dev.tsv":
            keep(f"sst2/{name}", archive.read(f"SST-2/{name}"))


def gpt2() -> None:
    """OpenAI's tokenizer, and the weights that hold its embedding (550 MB)."""
    for name in "vocab.json", "merges.txt", "model.safetensors":
        download(f"{HUB}/openai-community/gpt2/resolve/main/{name}", f"gpt2/{name}")


def main() -> None:
    fetchers = {fetch.__name__: fetch for fetch in (tinystories, shakespeare, sst2, gpt2)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=fetchers)
    for name in parser.parse_args().names:
        fetchers[name]()


if __name__ == "__main__":
    main()
