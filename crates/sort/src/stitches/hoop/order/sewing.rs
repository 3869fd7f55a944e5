//! Sorts and writes the different hoops of an order, within one time limit for them all.

use std::collections::BTreeMap;

use brushplan_core::{Cost, Options, Stop};
use web_time::Instant;

use super::judge::Judge;
use super::lot::{Division, Lot};
use super::result::{Hoop, threads_of};
use crate::artwork::{DrawingError, Monitor, Sorted};
use crate::stitches::error::{Result, internal};

pub(super) struct Sewn(BTreeMap<Lot, Result<Sorted>>);

impl Sewn {
    /// Each hoop gets an equal share of the time that is left. Those that needed more then share
    /// what the others did not use. `report` takes the share of the hoops that are done.
    pub fn all(
        judge: &Judge,
        mut lots: Vec<&Lot>,
        limits: &Options,
        deadline: Option<Instant>,
        report: impl Fn(f32),
    ) -> Result<Self> {
        // The stages and counts of one hoop would pass for those of the order.
        let monitor = Monitor::new(&crate::SortOptions::new(), limits);
        let limits = Options { on_progress: None, ..limits.clone() };
        let share = |hoops: usize| {
            deadline.map(|end| end.saturating_duration_since(Instant::now()) / hoops as u32)
        };
        let sew = |lot: &Lot, time| {
            let places = judge.places(lot).ok_or_else(|| internal("a hoop is too full"))?;
            judge.batch.sew(&places, Vec::new(), &limits.clone().time_limit(time), &monitor)
        };
        lots.sort_unstable();
        lots.dedup();
        let (mut sewn, mut unfinished) = (BTreeMap::new(), Vec::new());
        for (done, &lot) in lots.iter().enumerate() {
            report(done as f32 / lots.len() as f32);
            let time = share(lots.len() - done);
            let sorted = sew(lot, time);
            match &sorted {
                Err(DrawingError::Cancelled) => return Err(DrawingError::Cancelled),
                Ok(sorted) if sorted.limit() == Some(Stop::TimeLimit) => {
                    unfinished.push((lot, time))
                }
                _ => {}
            }
            sewn.insert(lot.clone(), sorted);
        }
        for (done, &(lot, first_time)) in unfinished.iter().enumerate() {
            let time = share(unfinished.len() - done);
            if time > first_time
                && !monitor.is_cancelled()
                && let (Ok(new), Some(Ok(old))) = (sew(lot, time), sewn.get_mut(lot))
                && !old.costs_less_than(&new)
            {
                *old = new;
            }
        }
        Ok(Self(sewn))
    }

    /// The hoops of `division`, their cost and their threads, unless one could not be written.
    pub fn total(&self, division: &Division) -> Option<(usize, Cost, usize)> {
        let (mut cost, mut threads) = (Cost::ZERO, 0);
        for (lot, &times) in &division.0 {
            let sorted = self.0[lot].as_ref().ok()?;
            cost = cost + std::iter::repeat_n(sorted.cost(), times).sum();
            threads += threads_of(sorted) * times;
        }
        Some((division.hoops(), cost, threads))
    }

    /// The limit that ended the search in any hoop.
    pub fn limit(&self) -> Option<Stop> {
        self.0.values().flatten().find_map(Sorted::limit)
    }

    /// The files of `division`, in the order of their designs, and the fullest first.
    pub fn into_files(mut self, division: Division) -> Result<Vec<Hoop>> {
        let mut files = Vec::new();
        for (lot, times) in division.0 {
            let sorted = self.0.remove(&lot).expect("every hoop was sewn")?;
            files.push(Hoop { sorted, times, copies: lot.entries().to_vec() });
        }
        files.sort_by_key(|hoop| (hoop.copies[0].0, std::cmp::Reverse(hoop.copies[0].1)));
        Ok(files)
    }
}
