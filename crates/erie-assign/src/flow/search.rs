//! Dijkstra's algorithm on the arcs' slacks, over a graph that lists only some of its arcs.
//!
//! A branch's bound says how soon its unlisted pairs could matter. If the search gets that far, it
//! *rescans* the branch. If the new bound is reached too, as with many ties, it *sweeps* it: it follows
//! every unlisted pair at once, and gives an arc only to one that ends up on a path.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::mem::take;

use super::gains::Value;
use super::graph::{Arc, Graph};
use super::shortlist::{LANES, mask, ones};

const FAR: i64 = 1 << 62;
/// The distance of a node that leads nowhere; no path improves on it, so searches pass it by.
const BURIED: i64 = -1;
/// Prices and distances stay below this, so that no sum overflows.
const LIMIT: i64 = 1 << 60;

/// Prices have outgrown their integers; a coarser step is needed.
pub(super) struct Overflow;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The nearest deficit, or the sink.
    Nearest,
    /// A deficit that costs nothing to reach, without passing the sink.
    Free,
    /// This many deficits.
    Many(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Visit,
    Rescan,
    Sweep,
}

/// How a node was reached: along the tail's arc at a position, or along an unlisted pair with a gain.
#[derive(Clone, Copy)]
pub(super) enum Via {
    Arc { tail: u32, position: u32 },
    Unlisted { tail: u32, gain: i64 },
}

#[derive(Default)]
pub(super) struct Search {
    distance: Vec<i64>,
    pub via: Vec<Via>,
    touched: Vec<u32>,
    /// The distance that is being worked on.
    level: i64,
    /// Nothing at or past this distance matters.
    horizon: i64,
    found: Option<usize>,
    /// Work at this level. Nodes are visited breadth first, which keeps paths short among ties.
    visits: VecDeque<u32>,
    scans: VecDeque<(Task, u32)>,
    /// Work past this level. It enters the heap only when the level is exhausted, which often it never is.
    pending: Vec<(i64, Task, u32)>,
    heap: BinaryHeap<Reverse<(i64, Task, u32)>>,
}

impl Search {
    /// Searches from `source`. If it finds what it seeks, it raises prices so that the way there has no
    /// slack, and returns the last node found; if not, it buries all that it reached.
    pub(super) fn run(
        &mut self,
        graph: &mut Graph,
        source: usize,
        goal: Goal,
    ) -> Result<Option<usize>, Overflow> {
        self.begin(graph, source, goal);
        let mut missing = if let Goal::Many(count) = goal { count } else { 0 };
        // A scan costs about as much as this many visits; taking turns keeps either from wasting time.
        let turn = graph.network.loads.len() / 32 + 8;
        let mut visited = 0;
        while self.level < self.horizon {
            let scan_is_due = visited >= turn || self.visits.is_empty();
            if let Some((task, node)) = self.scans.pop_front_if(|_| scan_is_due) {
                visited = 0;
                self.scan(graph, node as usize, task, goal);
            } else if let Some(node) = self.visits.pop_front() {
                visited += 1;
                let node = node as usize;
                if missing > 0 && graph.excess[node] < 0 {
                    missing -= 1;
                    self.found = Some(node);
                    self.horizon = if missing == 0 { self.level } else { FAR };
                }
                self.visit(graph, node, goal);
            } else if !self.advance()? {
                break;
            }
        }
        let reached = if self.horizon < FAR { self.horizon } else { self.level };

        for node in self.touched.drain(..).map(|node| node as usize) {
            let distance = std::mem::replace(&mut self.distance[node], FAR);
            if self.found.is_none() {
                self.distance[node] = BURIED;
            } else if distance < reached {
                graph.prices[node] += reached - distance;
                if graph.prices[node] > LIMIT {
                    return Err(Overflow);
                }
            }
        }
        Ok(self.found)
    }

    pub(super) fn is_buried(&self, node: usize) -> bool {
        self.distance.get(node) == Some(&BURIED)
    }

    pub(super) fn unbury(&mut self) {
        self.distance.fill(FAR);
    }

    fn begin(&mut self, graph: &Graph, source: usize, goal: Goal) {
        self.grow(graph);
        self.visits.clear();
        self.scans.clear();
        self.pending.clear();
        self.heap.clear();
        (self.level, self.found) = (0, None);
        self.horizon = if goal == Goal::Free { 1 } else { FAR };
        if !self.is_buried(source) {
            self.distance[source] = 0;
            self.touched.push(source as u32);
            self.visits.push_back(source as u32);
        }
    }

    fn grow(&mut self, graph: &Graph) {
        self.distance.resize(graph.arcs.len(), FAR);
        self.via.resize(graph.arcs.len(), Via::Arc { tail: 0, position: 0 });
    }

    /// Moves on to the next distance at which there is work, if there is one before the horizon.
    fn advance(&mut self) -> Result<bool, Overflow> {
        let horizon = self.horizon;
        self.heap.extend(self.pending.drain(..).filter(|work| work.0 < horizon).map(Reverse));
        let Some(&Reverse((level, ..))) = self.heap.peek() else { return Ok(false) };
        if level.min(horizon) > LIMIT {
            return Err(Overflow);
        }
        self.level = level;
        while let Some(&Reverse((_, task, node))) =
            self.heap.peek().filter(|next| next.0.0 == level)
        {
            self.heap.pop();
            if task != Task::Visit || self.distance[node as usize] == level {
                self.schedule(level, task, node as usize);
            }
        }
        Ok(true)
    }

    #[inline]
    fn schedule(&mut self, distance: i64, task: Task, node: usize) {
        match task {
            _ if distance > self.level => self.pending.push((distance, task, node as u32)),
            Task::Visit => self.visits.push_back(node as u32),
            _ => self.scans.push_back((task, node as u32)),
        }
    }

    #[inline]
    fn reach(&mut self, graph: &Graph, node: usize, distance: i64, via: Via, goal: Goal) {
        if distance >= self.horizon.min(self.distance[node])
            || (node == graph.sink && goal == Goal::Free)
        {
            return;
        }
        if std::mem::replace(&mut self.distance[node], distance) == FAR {
            self.touched.push(node as u32);
        }
        self.via[node] = via;
        if !matches!(goal, Goal::Many(_)) && (node == graph.sink || graph.excess[node] < 0) {
            (self.horizon, self.found) = (distance, Some(node));
        } else {
            self.schedule(distance, Task::Visit, node);
        }
    }

    fn visit(&mut self, graph: &Graph, node: usize, goal: Goal) {
        self.follow_arcs(graph, node, 0, goal);
        self.await_bound(
            graph,
            node,
            if graph.may_list_more(node) { Task::Rescan } else { Task::Sweep },
        );
    }

    fn follow_arcs(&mut self, graph: &Graph, node: usize, first: usize, goal: Goal) {
        let base = self.distance[node];
        for (index, arcs) in graph.arcs[node][first..].chunks(LANES).enumerate() {
            // Few arcs lead anywhere new, and a branch for each would be mispredicted.
            let is_nearer = |arc: Arc| {
                let known = self.distance[arc.head as usize].min(self.horizon);
                (arc.room > 0) & (base + graph.slack(node, &arc) < known)
            };
            for at in ones(mask(arcs, is_nearer)) {
                let via =
                    Via::Arc { tail: node as u32, position: (first + index * LANES + at) as u32 };
                self.reach(
                    graph,
                    arcs[at].head as usize,
                    base + graph.slack(node, &arcs[at]),
                    via,
                    goal,
                );
            }
        }
    }

    /// Schedules `task` for the least distance at which an unlisted pair of `node` could lead anywhere.
    fn await_bound(&mut self, graph: &Graph, node: usize, task: Task) {
        if let Some(branch) = graph.branch(node).filter(|branch| branch.bound > i64::NONE) {
            let distance = self.distance[node] - graph.prices[node] - branch.bound;
            if distance < self.horizon {
                self.schedule(distance, task, node);
            }
        }
    }

    fn scan(&mut self, graph: &mut Graph, node: usize, task: Task, goal: Goal) {
        if task == Task::Sweep {
            return self.sweep(graph, node, goal);
        }
        let listed = graph.arcs[node].len();
        graph.rescan(node);
        self.grow(graph);
        self.follow_arcs(graph, node, listed, goal);
        self.await_bound(graph, node, Task::Sweep);
    }

    fn sweep(&mut self, graph: &mut Graph, node: usize, goal: Goal) {
        let mut offers = take(&mut graph.offers);
        graph.offer(node, &mut offers);
        let entry = graph.entries[graph.branches[node - graph.root(0)].paper];
        let index = node - graph.root(0);
        graph.branches[index].bound = graph.gains.simd(
            #[inline(always)]
            || offers.values.iter().fold(i64::NONE, |best, &value| best.max(value)),
        );
        let base = self.distance[node] - graph.prices[node];
        let blocks = offers.values.len().div_ceil(LANES);
        let start = erie_core::mix(graph.seed, node as u64) as usize % blocks.max(1);
        graph.gains.simd(
            #[inline(always)]
            || {
                for first in (start..blocks).chain(0..start).map(|block| block * LANES) {
                    let values = &offers.values[first..offers.values.len().min(first + LANES)];
                    let horizon = self.horizon;
                    let nearer = |any, (&value, &known): (&i64, &i64)| {
                        any | (base - value < known.min(horizon))
                    };
                    if offers.is_whole()
                        && !values.iter().zip(&self.distance[entry + first..]).fold(false, nearer)
                    {
                        continue;
                    }
                    for (&value, at) in values.iter().zip(first..).filter(|(v, _)| **v > i64::NONE)
                    {
                        let head = entry + offers.column(at);
                        let via =
                            Via::Unlisted { tail: node as u32, gain: value + graph.prices[head] };
                        self.reach(graph, head, base - value, via, goal);
                    }
                    if self.horizon <= self.level {
                        break;
                    }
                }
            },
        );
        graph.offers = offers;
    }
}
