"""The best assignment under panel rules, as an integer program solved by HiGHS."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

Floats = NDArray[np.float64]


def best_total(
    scores: Floats,
    allowed: NDArray[np.bool_],
    reviews: int,
    loads: tuple[Floats, Floats],
    quotas: Sequence[tuple[NDArray[np.bool_], float, float]],
) -> float:
    """The optimum, when each quota is a mask of reviewers with the fewest and most on a paper."""
    papers, reviewers = scores.shape

    def on_each_paper(members: NDArray[np.bool_], least: float, most: float) -> LinearConstraint:
        rows = sparse.kron(sparse.eye(papers), sparse.csr_matrix(members.astype(float)))
        return LinearConstraint(rows, least, most)

    constraints = [
        on_each_paper(np.ones(reviewers, bool), reviews, reviews),
        LinearConstraint(sparse.kron(np.ones((1, papers)), sparse.eye(reviewers)), *loads),
        *(on_each_paper(*quota) for quota in quotas),
    ]
    result = milp(
        -scores.ravel(),
        constraints=constraints,
        integrality=np.ones(scores.size),
        bounds=Bounds(0, allowed.ravel().astype(float)),
        options={"mip_rel_gap": 1e-6},
    )
    if not result.success:
        raise RuntimeError(f"HiGHS found no optimum: {result.message}")
    return float(-result.fun)
