//! Every pick-up costs 1. It serves only graphs in which each task has one color and is in no piece.

use crate::counted_pass::CountedRun;
use crate::model::{Additivity, CostModel, Ends};
use crate::pass::{Context, Pass, Run};
use crate::price::Price;
use crate::resources::Ended;

pub struct Count;

impl CostModel for Count {
    fn price(&self, pickups: &[u32]) -> Price {
        pickups.len() as Price
    }

    fn way_in(&self, _: u32) -> Price {
        1
    }

    fn part(&self, _: &[u32], _: Option<&Ends>) -> Box<dyn CostModel> {
        Box::new(Self)
    }

    fn begin(&self, pass: Pass, _: Context) -> Result<Box<dyn Run>, Ended> {
        Ok(Box::new(CountedRun::new(pass)))
    }

    fn additivity(&self) -> Additivity {
        Additivity::Pickups
    }
}
