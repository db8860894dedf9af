"""Logistic regression on made-up features of unequal sizes. It stands in for your own script."""

import argparse
import json
import math
import random

SIZES = [0.1, 0.3, 1, 1, 3, 10]
EPOCHS = 9

Example = tuple[list[float], bool]


def make_examples(count: int, source: random.Random, scale: bool) -> list[Example]:
    examples = []
    for _ in range(count):
        features = [source.gauss(0, 1) for _ in SIZES]
        label = sum(features) + source.gauss(0, 1) > 0
        if not scale:
            features = [x * size for x, size in zip(features, SIZES, strict=True)]
        examples.append((features, label))
    return examples


def predict(weights: list[float], features: list[float]) -> float:
    logit = sum(w * x for w, x in zip(weights, features, strict=True))
    return 1 / (1 + math.exp(-max(-30, min(30, logit))))


def loss_on(examples: list[Example], weights: list[float]) -> float:
    chances = [predict(weights, x) if y else 1 - predict(weights, x) for x, y in examples]
    return -sum(map(math.log, chances)) / len(chances)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", action="store_true", help="give all features one size")
    parser.add_argument("--lr", type=float, default=0.01)
    parser.add_argument("--decay", type=float, default=0)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    source = random.Random(1)
    train, valid, test = (make_examples(300, source, args.scale) for _ in range(3))
    random.seed(args.seed)
    weights = [random.gauss(0, 0.1) for _ in SIZES]
    for epoch in range(1, EPOCHS + 1):
        rate = args.lr * (1 - (epoch - 1) / EPOCHS)
        for features, label in random.sample(train, len(train)):
            error = predict(weights, features) - label
            for i, x in enumerate(features):
                weights[i] -= rate * (error * x + args.decay * weights[i])
        print(json.dumps({"step": epoch, "val_loss": loss_on(valid, weights)}))
    print(json.dumps({"step": EPOCHS, "test_loss": loss_on(test, weights)}))


if __name__ == "__main__":
    main()
