//! One way to divide the colors into groups, with a search of each group.

use std::collections::VecDeque;

use brushplan_core::Lists;

use super::color_groups;
use super::group_search::GroupSearch;
use crate::certificate::{Portion, Reason, Term, Terms};
use crate::color_bound::Tiers;
use crate::instance::Instance;
use crate::model::Additivity;
use crate::price::Price;
use crate::resources::Resources;

pub struct Division {
    /// The colors of each group.
    members: Lists<u32>,
    /// What each group counts for until it is begun.
    first_bounds: Vec<Price>,
    pub bound: Price,
    /// What the groups that have had a turn gained in it.
    first_gains: Price,
    begun: usize,
    current: Option<Group>,
    /// The groups that have had a turn and can still rise.
    resting: VecDeque<Group>,
    /// The bytes that they hold.
    held: usize,
    /// The groups that have begun, if notes are kept.
    terms: Terms,
    pub work: u64,
}

struct Group {
    search: GroupSearch,
    /// The ladder's bound when this turn began.
    bound_at_start: Price,
    turns: usize,
}

impl Division {
    pub fn new(instance: &Instance, groups: usize) -> Self {
        let tiers = Tiers::new(&instance.graph).of_each_color();
        let members = color_groups::deal(&tiers[..instance.alphabet.colors], groups);
        let pays_each_tier = instance.model.additivity() == Additivity::Pickups;
        let of_color = |&color: &u32| match pays_each_tier {
            true => Price::from(tiers[color as usize]) * instance.way_in(color),
            false => 0,
        };
        let first_bounds: Vec<Price> =
            (0..groups).map(|group| members[group].iter().map(of_color).sum()).collect();
        Self {
            members,
            bound: first_bounds.iter().sum(),
            first_bounds,
            first_gains: 0,
            begun: 0,
            current: None,
            resting: VecDeque::new(),
            held: 0,
            terms: Terms::default(),
            work: instance.graph.size() * 6,
        }
    }

    /// The bound, supposing that the groups yet to have a turn will gain as much as the others.
    pub fn expected_bound(&self) -> Price {
        let tried = self.tried();
        self.bound
            + self.first_gains * (self.members.len() - tried) as Price / tried.max(1) as Price
    }

    fn tried(&self) -> usize {
        self.begun - self.current.iter().filter(|group| group.turns == 0).count()
    }

    pub fn has_tried_all(&self) -> bool {
        self.tried() == self.members.len()
    }

    pub fn can_rise(&self) -> bool {
        !self.has_tried_all() || self.current.is_some() || !self.resting.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.held
            + self.members.bytes()
            + self.current.as_ref().map_or(0, |group| group.search.bytes())
    }

    /// Goes on with the group whose turn it is. `resources` has the memory that is not held already.
    pub fn step(&mut self, whole: &Instance, budget: u64, resources: Resources) -> u64 {
        let mut work = 0;
        let Some(mut group) =
            self.current.take().or_else(|| self.next_group(whole, resources, &mut work))
        else {
            return work;
        };
        let before = group.search.bound();
        let own_memory = resources.memory.saturating_add(group.search.bytes());
        let step = group.search.advance(budget, resources.with_memory(own_memory));
        self.add_gain(&group, group.search.bound() - before);
        if step.is_ok() && !group.search.best.is_proved() {
            match group.search.bound_between_climbs() {
                Some(bound) if bound > group.bound_at_start => {
                    // A group that takes room from the others gives up its later turns.
                    if group.search.bytes() < resources.memory / 2 {
                        self.held += group.search.bytes();
                        self.resting.push_back(Group {
                            bound_at_start: bound,
                            turns: group.turns + 1,
                            ..group
                        });
                    }
                }
                _ => self.current = Some(group),
            }
        }
        whole.notes.add(self.bound, || Reason::Sum { whole: 1, terms: self.terms.clone() });
        work += step.unwrap_or(0);
        self.work += work;
        work
    }

    fn add_gain(&mut self, group: &Group, gain: Price) {
        self.bound += gain;
        if group.turns == 0 {
            self.first_gains += gain;
        }
    }

    fn next_group(
        &mut self,
        whole: &Instance,
        resources: Resources,
        work: &mut u64,
    ) -> Option<Group> {
        if self.begun == self.members.len() {
            return self.resting.pop_front().inspect(|group| self.held -= group.search.bytes());
        }
        let (colors, first_bound) = (&self.members[self.begun], self.first_bounds[self.begun]);
        self.begun += 1;
        let graph = color_groups::project(&whole.graph, colors).by_height();
        let search =
            GroupSearch::new(whole.with_colors(graph, colors, resources.memory), resources.tuning);
        if whole.notes.are_kept() {
            let (portion, notes) =
                (Portion::GroupByHeight(colors.into()), search.instance.notes.clone());
            self.terms.lock().expect("a panic ends the search").push(Term {
                portion,
                weight: 1,
                notes,
            });
        }
        *work += whole.graph.size() * 6 + 100;
        let group = Group { bound_at_start: search.best.bound, search, turns: 0 };
        // Either may be the higher: a group can lack some rules, and the whole some sweeps.
        self.add_gain(&group, group.search.bound() - first_bound);
        Some(group)
    }
}
