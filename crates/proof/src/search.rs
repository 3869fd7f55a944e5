//! Shows that no word of fewer than `bound` pick-ups paints a graph.
//!
//! A state is *hopeful* if it can still be finished within that. Each *pass* lists layers of states.
//! Every child of a layer must be shown not to be hopeful, or to have painted nothing that some
//! state of the next layer has not. So if a layer is empty, the first state was not hopeful either.

use std::collections::HashMap;

use crate::error::Result;
use crate::graph::Graph;
use crate::index::{Index, Questions};
use crate::judge::{Judge, Tiers};
use crate::layer::{Child, Layer};
use crate::reader::{Line, Reader};
use crate::relaxation;

/// The bytes that an open task may take for each block, in all its forms and on both graphs.
const SLOT_BYTES: usize = 64;

/// The layers of a pass over an easier graph. The next pass runs from the other end.
struct Table {
    graph: Graph,
    layers: Vec<Index>,
    done_at: Vec<Option<usize>>,
}

/// Reads passes up to one that ends in an empty layer, and then why its graph is no harder than `graph`.
pub fn bound(reader: &mut Reader, bound: usize, graph: &Graph) -> Result<usize> {
    let mut table: Option<Table> = None;
    loop {
        let is_final = reader.one_of(&["table", "final"])?.word == "final";
        let mut own = Table { graph: Graph::read(reader)?, layers: vec![], done_at: vec![] };
        if let Some(table) = &table {
            let link = relaxation::read(reader, &own.graph, &table.graph)?;
            if link.line.word != "turned" || link.colors.iter().any(|(old, new)| old != new) {
                return Err(link.line.rejected("a table must be turned, and have the same colors"));
            }
        }
        if dies_out(reader, bound, &mut own, table.as_ref(), is_final)? {
            return relaxation::read(reader, graph, &own.graph).map(|_| bound);
        }
        table = Some(own);
    }
}

/// Reads the layers of a pass into `new`, unless it is final. Says whether the last is empty.
fn dies_out(
    reader: &mut Reader,
    bound: usize,
    new: &mut Table,
    table: Option<&Table>,
    is_final: bool,
) -> Result<bool> {
    // Each state's pick-ups are also replayed on the table's graph.
    let facing = table.map(|table| Graph { colors: new.graph.colors, ..table.graph.turned() });
    let (mut own, mut easier) = (Layer::first(&new.graph), facing.as_ref().map(Layer::first));
    let mut tiers = Tiers::new(&new.graph);
    let mut held: usize = table.iter().flat_map(|table| &table.layers).map(Index::bytes).sum();
    new.layers.push(Index::new(&[], &[Vec::new()]));
    loop {
        let line = reader.one_of(if is_final { &["layer"] } else { &["layer", "end"] })?;
        if line.word == "end" {
            new.done_at = own.done_at;
            return Ok(false);
        } else if let Some(state) = tiers.left.iter().position(|&left| left == 0) {
            return Err(line.rejected(format!("state {state} before it has painted everything")));
        }
        let children = children_in(&line, tiers.left.len(), new.graph.colors)?;
        let blocks = own.blocks.len().max(children.len().div_ceil(64));
        let most_open = reader.memory_limit.saturating_sub(held) / SLOT_BYTES / blocks;
        for layer in std::iter::once(&mut own).chain(&mut easier) {
            layer.find_ready(most_open).ok_or_else(|| reader.out_of_memory())?;
        }

        let painted = own.painted_by(&children);
        let next = Index::new(&own.open, &painted);
        let spare = bound.checked_sub(own.depth + 2);
        let questions = || table?.asked_by(easier.as_ref()?, spare?);
        let judge = Judge {
            own: &own,
            spare,
            is_final,
            next: next.asked_by((0..own.open.len()).zip(0..).collect()),
            table: easier.as_ref().zip(questions()),
        };
        tiers.left = judge.layer(&tiers, &children).map_err(|(state, color)| {
            line.rejected(format!("it leaves out state {state} with a pick-up of color {color}"))
        })?;
        if children.is_empty() {
            return Ok(true);
        }

        if let Some(easier) = &mut easier {
            easier.advance(easier.painted_by(&children), children.len());
        }
        tiers.take_off(own.advance(painted, children.len()));
        if !is_final {
            held += next.bytes();
            new.layers.push(next);
        }
    }
}

/// Each parent is given by how far it lies past the one before.
fn children_in(line: &Line, states: usize, colors: usize) -> Result<Vec<Child>> {
    let (mut children, mut parent) = (Vec::new(), 0usize);
    for &[past, color] in line.pairs()? {
        parent = parent.saturating_add(past);
        if parent >= states || color >= colors {
            return Err(line.rejected(format!("there is no state {parent}, or no color {color}")));
        }
        children.push((parent, color));
    }
    Ok(children)
}

impl Table {
    /// Asks what `pickups` from the other end can paint, unless the table ends before that depth.
    fn asked_by(&self, easier: &Layer, pickups: usize) -> Option<Questions<'_>> {
        let index = self.layers.get(pickups)?;
        let column_of: HashMap<usize, usize> = index.tasks.iter().copied().zip(0..).collect();
        let columns = easier.open.iter().enumerate().filter_map(|(slot, task)| {
            let task = self.graph.len() - 1 - task;
            let is_done = self.done_at[task].is_some_and(|depth| depth <= pickups);
            (!is_done).then(|| (slot, column_of.get(&task).copied().unwrap_or(index.tasks.len())))
        });
        Some(index.asked_by(columns.collect()))
    }
}
