"""Assign rows with sizes by mixed-integer programming in HiGHS: the peer of Erie's GRASP solver."""

import time
from dataclasses import dataclass

import highspy
import numpy as np
from numpy.typing import NDArray
from scipy import sparse


@dataclass(frozen=True)
class Groups:
    """Each row needs `reviews` reviewers and takes `sizes[row]` of each one's capacity."""

    scores: NDArray[np.float32]
    allowed: NDArray[np.bool_]
    sizes: NDArray[np.int64]
    capacities: NDArray[np.int64]
    reviews: int


@dataclass(frozen=True)
class Found:
    """The best total, if any assignment was found, and the bound that HiGHS proved."""

    total: float | None
    bound: float
    seconds: float


def solve(groups: Groups, seconds: float) -> Found:
    """Search on one thread for `seconds` of processor time, so that a busy machine costs nothing."""
    rows, columns = np.nonzero(groups.allowed)
    pairs, (count, reviewers) = np.arange(len(rows)), groups.scores.shape
    demands = sparse.csc_array((np.ones(len(rows)), (rows, pairs)), (count, len(rows)))
    loads = sparse.csc_array((groups.sizes[rows], (columns, pairs)), (reviewers, len(rows)))
    matrix = sparse.vstack([demands, loads], format="csc")

    model = highspy.HighsLp()
    model.sense_ = highspy.ObjSense.kMaximize
    model.num_row_, model.num_col_ = matrix.shape
    model.col_cost_ = groups.scores[rows, columns].astype(np.float64)
    model.col_lower_, model.col_upper_ = [0.0] * len(rows), [1.0] * len(rows)
    model.integrality_ = [highspy.HighsVarType.kInteger] * len(rows)
    model.row_lower_ = [float(groups.reviews)] * count + [0.0] * reviewers
    model.row_upper_ = [groups.reviews] * count + groups.capacities.tolist()
    model.a_matrix_.start_ = matrix.indptr
    model.a_matrix_.index_ = matrix.indices
    model.a_matrix_.value_ = matrix.data

    highs = highspy.Highs()  # type: ignore[no-untyped-call, unused-ignore]
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 1)
    highs.passModel(model)
    start = time.process_time()
    highs.cbMipInterrupt.subscribe(lambda event: event.interrupt(time.process_time() - start > seconds))
    highs.run()
    info = highs.getInfo()
    found = info.primal_solution_status == highspy.SolutionStatus.kSolutionStatusFeasible
    total = info.objective_function_value if found else None
    return Found(total, info.mip_dual_bound, time.process_time() - start)
