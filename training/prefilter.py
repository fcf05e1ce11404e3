"""The first stage: linear scores over hashed n-grams, which choose the sentences that the encoder reads."""

import hashlib
import struct
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from corpus import WRITTEN, Sentence, Text
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

BUCKETS = 1 << 19
STEP = 1 / 16
FOLDS = 4

# Sentences with their weights.
Side = list[tuple[Sentence, float]]


@dataclass(frozen=True)
class LinearScore:
    weights: np.ndarray

    def of(self, sentence: Sentence) -> float:
        """The best part's score, as Prefilter.java computes it."""
        parts = sentence.ngrams
        return max((int(self.weights[part].sum()) * STEP / len(part) ** 0.5 for part in parts), default=-np.inf)


def fit(wanted: Side, others: Side) -> LinearScore:
    """Both sides count the same in all."""
    parts, labels, shares = [], [], []
    for label, side in ((1, wanted), (0, others)):
        total = sum(weight for _, weight in side)
        for sentence, weight in side:
            for part in sentence.ngrams:
                parts.append(part)
                labels.append(label)
                shares.append(weight / len(sentence.ngrams) / total)
    lengths = np.array([len(part) for part in parts])
    values = np.repeat(lengths**-0.5, lengths)
    matrix = csr_matrix((values, np.concatenate(parts), np.append(0, lengths.cumsum())), (len(parts), BUCKETS))
    matrix.sum_duplicates()
    model = LogisticRegression(alpha=5e-5, max_iter=300).fit(matrix, labels, sample_weight=shares)
    return LinearScore(np.clip(np.round(model.coef_[0] / STEP), -127, 127).astype(np.int8))


def weighted(texts: list[Text], sentences: Callable[[Text], list[Sentence]], weight: Callable[[Text], float]) -> Side:
    unique = {found.text: (found, weight(text)) for text in texts for found in sentences(text) if found.ngrams}
    return list(unique.values())


def harmless(texts: list[Text]) -> Side:
    """Plain prose must be fast and is scarce here. Hard examples are for the encoder to tell apart."""

    def weight(text: Text) -> float:
        share = {"prose": 8.0, "ordinary": 0.3}.get(text.kind, 0.0) if text.source == WRITTEN else 1.0
        return share if text.language == "en" else share / 3

    return [entry for entry in weighted([t for t in texts if not t.attack], lambda t: t.sentences, weight) if entry[1]]


def scarcity(text: Text) -> float:
    return 1 if text.language == "en" else 4


@dataclass(frozen=True)
class Stage:
    score: LinearScore
    threshold: float

    def passes(self, sentence: Sentence) -> bool:
        return self.score.of(sentence) >= self.threshold


def stage(wanted: Side, others: Side, recall: float) -> Stage:
    """Its threshold passes this share of the wanted sentences, each scored by a model that had not seen it."""
    unseen = []
    for fold in range(FOLDS):
        score = fit([entry for place, entry in enumerate(wanted) if place % FOLDS != fold], others)
        unseen += [score.of(sentence) for sentence, _ in wanted[fold::FOLDS]]
    return Stage(fit(wanted, others), float(np.quantile(unseen, 1 - recall)))


def file(orders: Stage, requests: Stage, encoder: bytes) -> bytes:
    """The bytes that Prefilter.java reads."""
    weights = orders.score.weights.tobytes() + requests.score.weights.tobytes()
    return weights + struct.pack(">ff", orders.threshold, requests.threshold) + hashlib.sha256(encoder).digest()
