//! Random small problems, and a brute force that does one task at a time. It shares no code with the
//! search or with the pricing of plans.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use brushplan_core::{Cost, Costs, Machine, Problem};
use hashbrown::HashMap;

#[derive(Clone, Debug)]
pub enum Fees {
    None,
    PerColor(Vec<u32>),
    FromTo(Vec<Vec<u32>>),
}

#[derive(Clone, Debug)]
pub struct Case {
    pub colors: usize,
    /// The colors that will do for each task. With none, any will.
    pub tasks: Vec<Vec<usize>>,
    /// Each leads to a later task, and may be strict.
    pub rules: Vec<(usize, usize, bool)>,
    /// The first and the last task of each.
    pub pieces: Vec<(usize, usize)>,
    /// In tenths.
    pub fees: Fees,
    pub slots: Option<usize>,
    pub loaded: Vec<usize>,
    pub via: Vec<usize>,
}

/// The fee of a forbidden change.
pub const NEVER: u32 = u32::MAX;

/// The most tasks, colors and chains of a random case.
#[derive(Clone, Copy)]
pub struct Size {
    pub tasks: usize,
    pub colors: usize,
    pub chains: usize,
}

/// With more colors, the sets that slots can hold are too many for brute force.
const MOST_COLORS_WITH_SLOTS: usize = 8;

/// Where the brute force stands. The sets have a bit for each task or color.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct State {
    done: u128,
    /// The tasks that a strict rule keeps out of this step.
    barred: u128,
    color: Option<usize>,
    loaded: u64,
    /// On a table, whether the color still needs a task that has it.
    is_idle: bool,
}

pub fn tenths(count: u32) -> Cost {
    format!("{}.{}", count / 10, count % 10).parse().unwrap()
}

impl Case {
    pub fn random(seed: u64, most: Size) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut below = |end: usize| random.u32(..end as u32) as usize;
        let (colors, count) = (2 + below(most.colors - 1), most.tasks - below(most.tasks * 3 / 4));
        let [has_pieces, has_either, has_colorless, has_strict] =
            [3, 4, 4, 3].map(|odds| below(odds) == 0);
        let mut tasks: Vec<Vec<usize>> = (0..count).map(|_| vec![below(colors)]).collect();
        let (mut pieces, mut task) = (Vec::new(), 0);
        while task < count {
            if has_pieces && task + 1 < count && below(3) == 0 {
                let last = (task + 1 + below(4) / 2 + below(6) / 5).min(count - 1);
                pieces.push((task, last));
                task = last;
            } else if has_either && below(3) == 0 {
                tasks[task].push(below(colors));
            } else if has_colorless && below(4) == 0 {
                tasks[task].clear();
            }
            task += 1;
        }
        let (chains, mut rules) = (2 + below(most.chains - 1), Vec::new());
        let length = count.div_ceil(chains);
        rules.extend(
            (1..count).filter(|task| task % length != 0).map(|task| (task - 1, task, false)),
        );
        rules.retain(|_| count > 20 || below(8) != 0);
        for _ in 0..below(4) {
            let (a, b) = (below(count), below(count));
            rules.extend((a < b).then_some((a, b, false)));
        }
        // A strict rule with a piece holds for all of it, so those from outside go to its ends.
        let piece = |task| pieces.iter().find(|&&(first, last)| (first..=last).contains(&task));
        for (a, b, strict) in &mut rules {
            *strict = has_strict && below(3) == 0;
            if piece(*a) != piece(*b) {
                (*a, *b) = (piece(*a).map_or(*a, |own| own.1), piece(*b).map_or(*b, |own| own.0));
            }
        }

        let dearest = [2, 5, 40][below(3)];
        let least = below(2);
        let kind = below(3);
        let mut row = || (0..colors).map(|_| (least + below(dearest)) as u32).collect::<Vec<_>>();
        let fees = match kind {
            0 => Fees::None,
            1 => Fees::PerColor(row()),
            _ => Fees::FromTo((0..colors).map(|_| row()).collect()),
        };
        let slots =
            (kind < 2 && colors <= MOST_COLORS_WITH_SLOTS && below(2) == 0).then(|| 1 + below(3));
        let mut loaded: Vec<usize> =
            (0..below(slots.unwrap_or(1) + 1)).map(|_| below(colors)).collect();
        loaded.sort_unstable();
        loaded.dedup();
        if tasks.iter().all(Vec::is_empty) {
            tasks[0].push(0);
        }
        Self { colors, tasks, rules, pieces, fees, slots, loaded, via: Vec::new() }
    }

    pub fn problem(&self) -> Problem {
        let (mut builder, name) = (Problem::builder(), |color: &usize| color.to_string());
        let tasks = self.tasks.iter().enumerate();
        let ids: Vec<_> = tasks
            .map(|(id, own)| builder.task_in_any_of(&name(&id), own.iter().map(name)))
            .collect();
        self.pieces.iter().for_each(|&(first, last)| builder.keep_whole(ids[first], ids[last]));
        for &(a, b, strict) in &self.rules {
            if strict {
                builder.strict_rule(ids[a], ids[b])
            } else {
                builder.rule(ids[a], ids[b])
            };
        }
        let problem = builder.build().unwrap();
        let mut machine = self.slots.map_or(Machine::new(), |slots| Machine::new().slots(slots));
        machine = self.loaded.iter().fold(machine, |machine, color| machine.loaded(&name(color)));
        let all = || 0..self.colors;
        machine = match &self.fees {
            Fees::None if machine == Machine::new() => return problem,
            Fees::None => machine,
            Fees::PerColor(fees) => {
                machine.costs(Costs::per_color(all().map(|c| (name(&c), tenths(fees[c])))))
            }
            Fees::FromTo(fees) => {
                let pairs = all()
                    .flat_map(|a| all().map(move |b| (name(&a), name(&b), tenths(fees[a][b]))));
                let cells = all().flat_map(|a| all().map(move |b| (a, b)));
                let forbidden = cells.filter(|&(a, b)| fees[a][b] == NEVER);
                let costs = forbidden.fold(Costs::from_to(pairs), |costs, (a, b)| {
                    costs.forbid(&name(&a), &name(&b))
                });
                self.via
                    .iter()
                    .fold(machine.costs(costs), |machine, color| machine.via(&name(color)))
            }
        };
        problem.with_machine(&machine).unwrap()
    }

    /// The least cost in tenths, and the fewest steps at that cost. With `is_free`, nothing costs anything.
    pub fn optimum(&self, is_free: bool) -> (u32, usize) {
        self.optimum_if_any(is_free).expect("no change is forbidden")
    }

    pub fn optimum_if_any(&self, is_free: bool) -> Option<(u32, usize)> {
        let is_known = |c: &usize| {
            matches!(self.fees, Fees::FromTo(_))
                || self.loaded.contains(c)
                || self.tasks.iter().any(|own| own.contains(c))
        };
        let known: Vec<usize> = (0..self.colors).filter(is_known).collect();
        let loaded = self.loaded.iter().map(|color| 1 << color).sum();
        let start = State { done: 0, barred: 0, color: None, loaded, is_idle: false };
        let mut queue = BinaryHeap::from([Reverse(((0, 0), start))]);
        let mut least: HashMap<_, _> = HashMap::from([(start, (0, 0))]);
        while let Some(Reverse((spent, state))) = queue.pop() {
            if state.done.count_ones() as usize == self.tasks.len() && !state.is_idle {
                return Some(spent);
            } else if least[&state] < spent {
                continue;
            }
            let mut reach = |state: State, spent: (u32, usize)| {
                if least.get(&state).is_none_or(|&known| spent < known) {
                    least.insert(state, spent);
                    queue.push(Reverse((spent, state)));
                }
            };
            for task in (0..self.tasks.len()).filter(|&task| self.can_do(state, task)) {
                let strict = self.rules.iter().filter(|rule| rule.0 == task && rule.2);
                let barred = strict.fold(state.barred, |barred, rule| barred | 1 << rule.1);
                let is_idle = state.is_idle && self.tasks[task].is_empty();
                reach(State { done: state.done | 1 << task, barred, is_idle, ..state }, spent);
            }
            for &next in &known {
                let stays = state.color == Some(next);
                if self.fee(state, next) == NEVER || state.is_idle && !stays {
                    continue;
                }
                let fee = if is_free { 0 } else { self.fee(state, next) };
                let is_there = state.color.is_none() && self.loaded.contains(&next);
                let needs_task = matches!(self.fees, Fees::FromTo(_)) && !self.via.contains(&next);
                let is_idle = if stays { state.is_idle } else { needs_task && !is_there };
                let mut step = |loaded: u64| {
                    let state = State { barred: 0, color: Some(next), loaded, is_idle, ..state };
                    reach(state, (spent.0 + fee, spent.1 + 1));
                };
                let with = state.loaded | 1 << next;
                match self.slots {
                    None => step(1 << next),
                    Some(slots) if with.count_ones() as usize <= slots => step(with),
                    Some(_) => (0..self.colors)
                        .filter(|out| state.loaded >> out & 1 == 1)
                        .for_each(|out| step(with ^ 1 << out)),
                }
            }
        }
        None
    }

    fn can_do(&self, state: State, task: usize) -> bool {
        let (is_done, own) = (|task: usize| state.done >> task & 1 == 1, &self.tasks[task]);
        let is_in_turn = |&(first, last): &(usize, usize)| {
            let is_under_way = is_done(first) && !is_done(last);
            if first < task && task <= last { is_done(task - 1) } else { !is_under_way }
        };
        (state.done | state.barred) >> task & 1 == 0
            && state.color.is_some_and(|color| own.is_empty() || own.contains(&color))
            && self.rules.iter().all(|&(a, b, _)| b != task || is_done(a))
            && self.pieces.iter().all(is_in_turn)
    }

    fn fee(&self, State { color, loaded, .. }: State, next: usize) -> u32 {
        match &self.fees {
            _ if loaded >> next & 1 == 1 && (self.slots.is_some() || color.is_none()) => 0,
            Fees::None => 10,
            Fees::PerColor(fees) => fees[next],
            Fees::FromTo(fees) => {
                color.or(self.loaded.first().copied()).map_or(0, |from| fees[from][next])
            }
        }
    }
}
