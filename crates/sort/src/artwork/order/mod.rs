//! Orders the units of an artwork. Nothing here knows of geometry.

mod defer;
mod fit;
mod follow;
mod graph;
mod price;
mod problem;
mod search;
mod tidy;
mod unpainted;

pub(crate) use defer::deferred_if_better;
pub(crate) use graph::{Graph, Pair};
pub(crate) use price::{Price, Pricing, name_as_on};
pub(crate) use problem::{first_count, plan};
pub(crate) use search::{Found, search};
pub(crate) use tidy::tidy;
pub(crate) use unpainted::Painted;
