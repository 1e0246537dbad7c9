"""Tokenising, LSI and TF-IDF scoring on scikit-learn, gensim and scipy, and the exact spectrum."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import scipy.linalg
import scipy.sparse as sp
from gensim.models import LsiModel
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize

TOPICS = 400


@dataclass
class Texts:
    """Submissions, distinct publications and background texts, in that order."""

    texts: list[str]
    papers: int
    profiles: list[list[int]]


def read_texts(folder: Path) -> Texts:
    def texts_in(path: Path) -> list[str]:
        rows = map(json.loads, path.read_bytes().splitlines() if path.exists() else [])
        return [" ".join(row.get(key) or "" for key in ("title", "abstract", "text")) for row in rows]

    papers = texts_in(folder / "submissions.jsonl")
    numbers: dict[str, int] = {}
    archives = map(texts_in, sorted(folder.glob("archives/*.jsonl")))
    profiles = [[numbers.setdefault(text, len(numbers)) for text in archive] for archive in archives]
    return Texts([*papers, *numbers, *texts_in(folder / "background.jsonl")], len(papers), profiles)


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def tokenise(texts: Texts) -> tuple[sp.csr_matrix, float]:
    words = CountVectorizer(stop_words="english", min_df=2, dtype=np.float32)
    return timed(lambda: words.fit_transform(texts.texts))


def log_entropy(counts: sp.csr_matrix) -> sp.csr_matrix:
    share = counts.data / np.bincount(counts.indices, counts.data)[counts.indices]
    weight = 1 + np.bincount(counts.indices, share * np.log(share)) / np.log(counts.shape[0] + 1)
    values = (np.log1p(counts.data) * weight[counts.indices]).astype(np.float32)
    return normalize(sp.csr_matrix((values, counts.indices, counts.indptr), counts.shape))


def lsi_seconds(counts: sp.csr_matrix) -> dict[str, float]:
    """The decomposition alone: weighting and conversion are not charged to the peers."""
    matrix = log_entropy(counts)
    rows = [list(zip(row.indices.tolist(), row.data.tolist(), strict=True)) for row in matrix]
    names = {column: str(column) for column in range(matrix.shape[1])}
    return {
        "gensim": timed(lambda: LsiModel(rows, TOPICS, names, dtype=np.float32, random_seed=1))[1],
        "scikit-learn": timed(lambda: TruncatedSVD(TOPICS, random_state=1).fit(matrix))[1],
    }


def tfidf_seconds(counts: sp.csr_matrix, texts: Texts) -> dict[str, float]:
    """Cosines of papers with publications, and each reviewer's maximum, in two ways."""
    vectors = TfidfTransformer().fit_transform(counts)
    publications = 1 + max(map(max, texts.profiles))
    papers, archive = vectors[: texts.papers], vectors[texts.papers : texts.papers + publications]

    def pooled(cosines: Any) -> Any:
        return [cosines[profile].max(0) for profile in texts.profiles]

    def by_panels() -> Any:
        firsts = range(0, texts.papers, 64)
        return np.hstack([archive @ papers[first : first + 64].T.toarray(order="C") for first in firsts])

    return {
        "scipy, sparse by sparse": timed(lambda: pooled((archive @ papers.T).toarray()))[1],
        "scipy, sparse by dense": timed(lambda: pooled(by_panels()))[1],
    }


def exact_energy(matrix: sp.csr_matrix) -> float:
    """The sum of the greatest squared singular values, by LAPACK on the Gram matrix."""
    common = np.bincount(matrix.indices, minlength=matrix.shape[1]) > matrix.shape[0] / 30
    head, tail = matrix[:, common].toarray(), matrix[:, ~common]
    gram = head @ head.T + (tail @ tail.T).toarray()
    return float(scipy.linalg.eigvalsh(gram, overwrite_a=True)[-TOPICS:].sum(dtype=np.float64))
