//! An argument replaces its graph by easier ones, and ends with tiers, a search or a sum.

use crate::error::Result;
use crate::graph::Graph;
use crate::reader::{Line, Reader};
use crate::{relaxation, search};

/// The most sums within sums, which keeps the stack short.
const DEEPEST: usize = 4;

/// Reads an argument, and gives the pick-ups that it shows `graph` to need.
pub fn bound(reader: &mut Reader, mut graph: Graph, depth: usize) -> Result<usize> {
    let mut set_aside = 0;
    loop {
        let line = reader.one_of(&["relax", "split", "tiers", "search", "sum"])?;
        match line.word {
            "relax" => {
                let easier = Graph::read(reader)?;
                let kept = relaxation::read(reader, &graph, &easier)?.colors;
                // The easier graph counts no pick-up of the other colors.
                let tiers = graph.tiers().into_iter().enumerate();
                let others = tiers.filter(|(color, _)| !kept.contains_key(color));
                set_aside += others.map(|(_, tiers)| tiers).sum::<usize>();
                graph = easier;
            }
            "split" => graph = relaxation::split(reader, &line, &graph)?,
            "tiers" => return Ok(set_aside + graph.tiers().iter().sum::<usize>()),
            "search" => return Ok(set_aside + search::bound(reader, line.number()?, &graph)?),
            _ => return Ok(set_aside + sum(reader, &line, &graph, depth)?),
        }
    }
}

/// Each pick-up is worth `whole`. The groups that have its color take their weights of that, and
/// the color's tiers take what is left.
fn sum(reader: &mut Reader, line: &Line, graph: &Graph, depth: usize) -> Result<usize> {
    let whole = line.number()?;
    if whole == 0 || depth == DEEPEST {
        return Err(line.rejected(format!("it is in parts of 0, or within {DEEPEST} other sums")));
    }
    let (mut left, mut total) = (vec![whole; graph.colors], 0);
    loop {
        let line = reader.one_of(&["group", "end"])?;
        if line.word == "end" {
            break;
        }
        let (weight, group) = (line.number()?, Graph::read(reader)?);
        for color in relaxation::read(reader, graph, &group)?.colors.into_keys() {
            let cause = "the groups that share one of its colors weigh more than the whole";
            left[color] = left[color].checked_sub(weight).ok_or_else(|| line.rejected(cause))?;
        }
        total += weight as u128 * bound(reader, group, depth + 1)? as u128;
    }
    for (left, tiers) in left.into_iter().zip(graph.tiers()) {
        total += left as u128 * tiers as u128;
    }
    Ok(total.div_ceil(whole as u128) as usize)
}
