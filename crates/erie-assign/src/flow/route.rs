//! Moves every excess to a deficit along shortest paths, then evens out the loads.

use erie_core::{Cancelled, Run, mix};

use super::Stuck;
use super::graph::Graph;
use super::search::{Goal, Overflow, Search, Via};

/// Why routing ended early.
pub(super) enum Halt {
    Cancelled(Cancelled),
    Overflow,
}

impl From<Cancelled> for Halt {
    fn from(cancelled: Cancelled) -> Self {
        Self::Cancelled(cancelled)
    }
}

impl From<Overflow> for Halt {
    fn from(_: Overflow) -> Self {
        Self::Overflow
    }
}

pub(super) struct Router<'a> {
    pub graph: Graph<'a>,
    search: Search,
    path: Vec<(usize, usize)>,
    run: &'a Run,
}

impl<'a> Router<'a> {
    pub(super) fn new(mut graph: Graph<'a>, run: &'a Run) -> Self {
        graph.add_papers();
        Self { graph, search: Search::default(), path: Vec::new(), run }
    }

    /// Balances every node, or stops at the first sign that it cannot and returns false.
    pub(super) fn balance(&mut self) -> Result<bool, Halt> {
        Ok(self.drain_excesses(true)? && self.fill_deficits()?)
    }

    /// Routes all that can be routed, and finds the rules that stand in the way of the rest.
    pub(super) fn exhaust(&mut self) -> Result<Stuck, Halt> {
        let nodes = |router: &Self| 0..router.graph.arcs.len();
        self.drain_excesses(false)?;
        let trapped: Vec<_> = nodes(self).map(|node| self.search.is_buried(node)).collect();
        let filled = self.fill_deficits()?;
        // Three sides: what a trapped excess reaches, what the sink reaches, and what nothing reaches.
        let side = |node: usize| match trapped.get(node) {
            Some(true) => 0,
            _ => 1 + u8::from(!filled && !self.search.is_buried(node)),
        };
        let graph = &self.graph;
        let cut = graph.quota_nodes().filter(|&(node, _, quota, above)| {
            // Flow can go down a quota that is not full, and back up one that is above its minimum.
            let binds = side(node) > side(above) || graph.network.quotas[quota].min > 0;
            side(node) != side(above) && binds
        });
        let reviewers = graph.network.loads.len();
        let is_cut =
            |track: &usize| (0..reviewers).any(|r| side(reviewers * (track + 1) + r) < side(r));
        Ok(Stuck {
            is_complete: filled && !trapped.contains(&true),
            amounts: graph.amounts(),
            quotas: cut.map(|(_, paper, quota, _)| (quota, paper)).collect(),
            tracks: (0..graph.network.tracks.len()).filter(is_cut).collect(),
        })
    }

    /// Sends each excess to the nearest deficit or to the sink, which takes any amount for now.
    fn drain_excesses(&mut self, stop_if_stuck: bool) -> Result<bool, Halt> {
        let graph = &self.graph;
        let has_excess = |&node: &usize| node != graph.sink && graph.excess[node] > 0;
        let mut sources: Vec<_> = (0..graph.arcs.len()).filter(has_excess).collect();
        // Pinned pairs, which sit at their reviewers, go first: nothing can take them back.
        sources.sort_by_cached_key(|&node| (node > graph.sink, mix(graph.seed, node as u64)));
        for (done, &source) in sources.iter().enumerate() {
            if done % 64 == 0 {
                self.run.report("assigning", done, sources.len())?;
            }
            if !self.drain(source, Goal::Nearest)? && stop_if_stuck {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Fills the remaining deficits from the sink. One search prices the way to all of them, and then
    /// each reviewer who can give up work at no loss sends what they can.
    fn fill_deficits(&mut self) -> Result<bool, Halt> {
        let sink = self.graph.sink;
        let total = self.deficits();
        loop {
            self.search.unbury();
            let left = self.deficits();
            self.run.report("meeting minimum loads", total - left, total)?;
            if left == 0 || self.search.run(&mut self.graph, sink, Goal::Many(left))?.is_none() {
                return Ok(left == 0);
            }
            let mut owed: i64 = self.shortfalls().sum();
            for position in 0..self.graph.arcs[sink].len() {
                let arc = self.graph.arcs[sink][position];
                if owed > 0 && arc.room > 0 && self.graph.slack(sink, &arc) == 0 {
                    let (reviewer, lent) = (arc.head as usize, arc.room.min(owed));
                    self.graph.push(sink, position, lent);
                    self.drain(reviewer, Goal::Free)?;
                    let unused = self.graph.excess[reviewer].max(0);
                    self.graph.push(sink, position, -unused);
                    owed -= lent - unused;
                }
            }
        }
    }

    fn shortfalls(&self) -> impl Iterator<Item = i64> {
        let nodes = self.graph.excess.iter().enumerate();
        nodes
            .filter(|&(node, &excess)| excess < 0 && node != self.graph.sink)
            .map(|(_, excess)| -excess)
    }

    fn deficits(&self) -> usize {
        self.shortfalls().count()
    }

    /// Makes the sum of squared loads least without losing any gain.
    ///
    /// Only a reviewer whose price is the sink's can change load, and only along arcs without slack.
    /// For each level from the top down, those above it send what they can to those below. What a failed
    /// search reached holds nobody below that level, nor any lower one, so it stays buried.
    pub(super) fn even_loads(&mut self) -> Result<(), Halt> {
        let graph = &self.graph;
        let loads = &graph.network.loads;
        let is_free =
            |&r: &usize| graph.prices[r] == graph.prices[graph.sink] && loads[r].min < loads[r].max;
        let mut free: Vec<_> = (0..loads.len()).filter(is_free).collect();
        free.sort_by_cached_key(|&reviewer| mix(graph.seed, reviewer as u64));
        // A reviewer's first arc is the one to the sink.
        let load = |graph: &Graph, r: usize| i64::from(loads[r].max) - graph.arcs[r][0].room;
        let lowest = free.iter().map(|&r| load(graph, r)).min().unwrap_or(0);
        let highest = free.iter().map(|&r| load(graph, r)).max().unwrap_or(0);
        self.search.unbury();
        for (done, level) in (lowest + 1..highest).rev().enumerate() {
            self.run.report("evening loads", done, (highest - lowest - 1) as usize)?;
            for &r in &free {
                let wanted = level.clamp(loads[r].min.into(), loads[r].max.into());
                self.graph.push(r, 0, wanted - load(&self.graph, r));
            }
            let mut room: i64 = free.iter().map(|&r| (-self.graph.excess[r]).max(0)).sum();
            for &r in &free {
                let excess = self.graph.excess[r];
                if room > 0 && excess > 0 {
                    self.drain(r, Goal::Free)?;
                    room -= excess - self.graph.excess[r];
                }
            }
            free.iter().for_each(|&r| self.graph.push(r, 0, self.graph.excess[r]));
        }
        Ok(())
    }

    /// Sends the whole excess of `source` on its way, or returns false if some is trapped.
    fn drain(&mut self, source: usize, goal: Goal) -> Result<bool, Overflow> {
        while self.graph.excess[source] > 0 {
            let Some(target) = self.search.run(&mut self.graph, source, goal)? else {
                return Ok(false);
            };
            if self.trace(source, target).is_some() {
                self.augment(source, target);
            }
        }
        Ok(true)
    }

    /// Collects the path just found, giving arcs to its unlisted pairs. It fails if such a pair, once
    /// split, is worse than it looked; the next search then knows.
    fn trace(&mut self, source: usize, target: usize) -> Option<()> {
        let graph = &mut self.graph;
        self.path.clear();
        let mut node = target;
        while node != source {
            node = match self.search.via[node] {
                Via::Arc { tail, position } => {
                    self.path.push((tail as usize, position as usize));
                    tail as usize
                }
                Via::Unlisted { tail, gain } => {
                    let mut from =
                        graph.add_pair(tail as usize, node % graph.network.loads.len(), gain);
                    loop {
                        let is_open = |arc: &super::graph::Arc| {
                            arc.head as usize == node && arc.room > 0 && graph.slack(from, arc) == 0
                        };
                        self.path.push((from, graph.arcs[from].iter().position(is_open)?));
                        if from == tail as usize {
                            break from;
                        }
                        // A quota's first arc leads to the node above it.
                        (node, from) = (from, graph.arcs[from][0].head as usize);
                    }
                }
            };
        }
        Some(())
    }

    fn augment(&mut self, source: usize, target: usize) {
        let graph = &mut self.graph;
        let wanted = if target == graph.sink { i64::MAX } else { -graph.excess[target] };
        let rooms = self.path.iter().map(|&(tail, position)| graph.arcs[tail][position].room);
        let amount = rooms.fold(wanted.min(graph.excess[source]), i64::min);
        self.path.iter().for_each(|&(tail, position)| graph.push(tail, position, amount));
        if target == graph.sink {
            graph.next_outlet(self.path[0].0);
        }
    }
}
