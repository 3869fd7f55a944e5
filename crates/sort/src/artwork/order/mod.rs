//! Orders the units of an artwork. Nothing here knows of geometry.

mod defer;
mod fit;
mod follow;
mod graph;
mod pairs;
mod price;
mod problem;
mod search;
mod tidy;
mod unpainted;

pub(crate) use defer::{MOST_NODES_MOVED, deferred_if_better};
pub(crate) use graph::RuleGraph;
pub(crate) use pairs::Pair;
pub(crate) use price::{Price, name_as_on};
pub(crate) use problem::{added_halts, plan, pricing, threading};
pub(crate) use search::{Found, first_count, search};
pub(crate) use tidy::tidy;
pub(crate) use unpainted::with_unpainted;
