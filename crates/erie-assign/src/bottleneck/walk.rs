//! Groups of nodes that walks from several starts reach together.

use std::collections::BTreeMap;

/// Walks a bipartite graph from each of `starts`, which are on the near side, with `forth` and `back`.
/// Returns the near and the far nodes of each group of walks that meet, ascending.
pub(super) fn walk(
    (near_count, far_count): (usize, usize),
    starts: Vec<usize>,
    mut forth: impl FnMut(usize, &mut Vec<usize>),
    mut back: impl FnMut(usize, &mut Vec<usize>),
) -> Vec<(Vec<usize>, Vec<usize>)> {
    const UNSEEN: usize = usize::MAX;
    // Each node remembers the first walk that came by; a walk that meets a later one points to it.
    let mut seen_by = vec![UNSEEN; near_count + far_count];
    let mut joined: Vec<usize> = (0..starts.len()).collect();
    let (mut stack, mut next) = (Vec::new(), Vec::new());
    for (walk, &start) in starts.iter().enumerate() {
        let mut arrive = |node: usize, stack: &mut Vec<usize>| match seen_by[node] {
            seen if seen == walk => {}
            UNSEEN => {
                seen_by[node] = walk;
                stack.push(node);
            }
            mut earlier => {
                seen_by[node] = walk;
                while earlier != walk {
                    earlier = match std::mem::replace(&mut joined[earlier], walk) {
                        same if same == earlier => walk,
                        later => later,
                    };
                }
            }
        };
        arrive(start, &mut stack);
        while let Some(node) = stack.pop() {
            let offset = if node < near_count { near_count } else { 0 };
            if node < near_count {
                forth(node, &mut next)
            } else {
                back(node - near_count, &mut next)
            }
            next.drain(..).for_each(|other| arrive(other + offset, &mut stack));
        }
    }
    (0..joined.len()).rev().for_each(|walk| joined[walk] = joined[joined[walk]]);
    let mut groups = BTreeMap::<usize, (Vec<usize>, Vec<usize>)>::new();
    for (node, &walk) in seen_by.iter().enumerate().filter(|&(_, &walk)| walk != UNSEEN) {
        let (near, far) = groups.entry(joined[walk]).or_default();
        if node < near_count { near.push(node) } else { far.push(node - near_count) }
    }
    groups.into_values().collect()
}
