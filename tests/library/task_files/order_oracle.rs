//! Seeded order lists with every mix of settings, against trying every order.

use std::collections::HashMap;
use std::fmt::Write;

use brushplan::{Changes, CostFile, Machine, Options, PlanTable, ReadOptions, Stop, check, solve};
use fastrand::Rng;

use super::{plain, table, try_read};

const COLORS: [&str; 4] = ["white", "red", "black", "purge"];
const NOZZLES: [&str; 2] = ["1.2", "1.8"];
const NEVER: u32 = 1_000_000;

/// A color and a nozzle.
type Setup = [usize; 2];

#[derive(Debug)]
struct Row {
    setup: Setup,
    due: Option<u32>,
    is_urgent: bool,
    status: &'static str,
    job: usize,
    after: Option<usize>,
}

#[derive(Debug, PartialEq)]
enum Pricing {
    Count,
    Slots,
    Colors,
    Attributes(Changes),
}

#[derive(Debug)]
struct Case {
    rows: Vec<Row>,
    is_chained: bool,
    conditions: &'static [&'static str],
    firsts: &'static [&'static str],
    pricing: Pricing,
    /// By the attribute, and the two values. `None` is `*`.
    costs: HashMap<(usize, Option<usize>, Option<usize>), u32>,
    loaded: Option<Setup>,
    end: Option<Setup>,
    via: Option<Setup>,
}

impl Case {
    fn random(random: &mut Rng) -> Self {
        let pricings = [
            Pricing::Count,
            Pricing::Slots,
            Pricing::Colors,
            Pricing::Attributes(Changes::Sum),
            Pricing::Attributes(Changes::Longest),
        ];
        let pricing = pricings.into_iter().nth(random.usize(..5)).unwrap();
        let nozzles = if matches!(pricing, Pricing::Attributes(_)) { 2 } else { 1 };
        let has_rules = random.bool();
        let row = |at: usize| Row {
            setup: [random.usize(..3), random.usize(..nozzles)],
            due: Some(random.u32(8..12)).filter(|&day| day < 11),
            is_urgent: random.u8(..3) == 0,
            status: if at == 0 {
                "Open"
            } else {
                ["Open", "Open", "Held", "Done"][random.usize(..4)]
            },
            job: random.usize(..3),
            after: (has_rules && at > 0 && random.bool()).then(|| random.usize(..at)),
        };
        let rows = (0..7).map(row).collect();
        let mut costs = HashMap::new();
        for (attribute, values) in [(0, COLORS.len()), (1, NOZZLES.len())].into_iter().take(nozzles)
        {
            let mut cost = || if random.u8(..12) == 0 { NEVER } else { random.u32(..40) };
            costs.insert((attribute, None, None), cost());
            // Rows with one `*` tie if they stand on both sides, so each table has one kind.
            let is_leaving = cost() % 2 == 0;
            for from in (0..values).map(Some) {
                if from == Some(values - 1) || cost() % 3 == 0 {
                    let key =
                        if is_leaving { (attribute, from, None) } else { (attribute, None, from) };
                    costs.insert(key, cost());
                }
                for to in (0..values).map(Some) {
                    if cost() % 3 == 0 {
                        costs.insert(
                            (attribute, from, to),
                            if from == to { cost() % 7 } else { cost() },
                        );
                    }
                }
            }
        }
        let conditions: [&[&str]; 4] =
            [&[], &["Status=Open"], &["Status!=Done"], &["status=open", "Status=Held", "Job!=J2"]];
        let firsts: [&[&str]; 4] =
            [&[], &["Due"], &["Priority=urgent"], &["Priority=urgent", "Due"]];
        let mut setup = || random.bool().then(|| [random.usize(..3), random.usize(..nozzles)]);
        let (loaded, end) = (setup(), setup());
        let has_table = matches!(pricing, Pricing::Colors | Pricing::Attributes(_));
        let via = (has_table && random.bool()).then_some([3, nozzles - 1]);
        let (conditions, firsts) = (conditions[random.usize(..4)], firsts[random.usize(..4)]);
        Self {
            rows,
            is_chained: random.u8(..3) == 0,
            conditions,
            firsts,
            pricing,
            costs,
            loaded,
            end,
            via,
        }
    }

    fn list(&self) -> String {
        let has_rules = self.rows.iter().any(|row| row.after.is_some());
        let mut text = format!(
            "id;Job;Color;Nozzle;Due;Priority;Status{}\n",
            if has_rules { ";after" } else { "" }
        );
        for (at, row) in self.rows.iter().enumerate() {
            let (color, nozzle) = (COLORS[row.setup[0]], NOZZLES[row.setup[1]]);
            let due = row.due.map(|day| format!("{day}.1.2027")).unwrap_or_default();
            let priority = if row.is_urgent { "urgent" } else { "normal" };
            let after = row.after.map(|other| format!(";A{other}")).unwrap_or_default();
            writeln!(
                text,
                "A{at};J{};{color};{nozzle};{due};{priority};{}{after}",
                row.job, row.status
            )
            .unwrap();
        }
        text
    }

    fn machine(&self) -> (Option<Machine>, ReadOptions) {
        let by_attribute = matches!(self.pricing, Pricing::Attributes(_));
        let mut entries = Vec::from_iter(&self.costs);
        entries.sort_unstable();
        let mut text = format!("from,to,minutes{}\n", if by_attribute { ",attribute" } else { "" });
        for (&(attribute, from, to), &cost) in entries {
            let name = |value: Option<usize>| {
                value.map_or("*", |at| [&COLORS[..], &NOZZLES][attribute][at])
            };
            let cost = if cost == NEVER { "X".into() } else { cost.to_string() };
            let attribute = if by_attribute { [",Color", ",Nozzle"][attribute] } else { "" };
            writeln!(text, "{},{},{cost}{attribute}", name(from), name(to)).unwrap();
        }
        let costs = CostFile::read(text.as_bytes(), None).unwrap().into_costs();
        let mut options = plain().attributes_of(&costs);
        options = self.conditions.iter().fold(options, |all, own| all.rows_where(own));
        options = self.firsts.iter().fold(options, |all, own| all.first(own));
        if self.is_chained {
            options = options.chain_by("Job");
        }
        let mut machine = match self.pricing {
            Pricing::Count => Machine::new(),
            Pricing::Slots => Machine::new().slots(2),
            Pricing::Colors => Machine::new().costs(costs),
            Pricing::Attributes(changes) => Machine::new().costs(costs).changes(changes),
        };
        let name = |[color, nozzle]: Setup| match by_attribute {
            true => format!("{} / {}", COLORS[color], NOZZLES[nozzle]),
            false => COLORS[color].into(),
        };
        machine = self.loaded.into_iter().fold(machine, |all, own| all.loaded(&name(own)));
        machine = self.end.into_iter().fold(machine, |all, own| all.end_with(&name(own)));
        machine = self.via.into_iter().fold(machine, |all, own| all.via(&name(own)));
        (Some(machine).filter(|machine| *machine != Machine::new()), options)
    }

    fn kept(&self) -> Vec<usize> {
        let is_kept = |row: &Row| match self.conditions {
            [] => true,
            ["Status=Open"] => row.status == "Open",
            ["Status!=Done"] => row.status != "Done",
            _ => row.status != "Done" && row.job != 2,
        };
        (0..self.rows.len()).filter(|&at| is_kept(&self.rows[at])).collect()
    }

    fn waits(&self, earlier: usize, later: usize) -> bool {
        let is_in_one_job = self.is_chained && self.rows[earlier].job == self.rows[later].job;
        self.rows[later].after == Some(earlier) || is_in_one_job && earlier < later
    }

    fn rank(&self, row: usize, kept: &[usize]) -> (bool, u32) {
        let Row { is_urgent, due, .. } = self.rows[row];
        let is_later = self.firsts.contains(&"Priority=urgent") && !is_urgent;
        let own = (is_later, if self.firsts.contains(&"Due") { due.unwrap_or(99) } else { 0 });
        kept.iter()
            .filter(|&&other| self.waits(row, other))
            .map(|&other| self.rank(other, kept))
            .fold(own, Ord::min)
    }

    fn direct(&self, from: Setup, to: Setup) -> u32 {
        let of_attribute = |at: usize| {
            let (from, to) = (Some(from[at]), Some(to[at]));
            let keys = [(from, to), (from, None), (None, to), (None, None)];
            let mut keys = keys.into_iter().take(if from == to { 1 } else { 4 });
            keys.find_map(|(from, to)| self.costs.get(&(at, from, to))).copied().unwrap_or(0)
        };
        match self.pricing {
            Pricing::Attributes(Changes::Longest) => of_attribute(0).max(of_attribute(1)),
            _ => of_attribute(0) + of_attribute(1),
        }
    }

    fn cost(&self, order: &[usize]) -> u32 {
        let setups = order.iter().map(|&row| self.rows[row].setup);
        let mut setups = Vec::from_iter(self.loaded.into_iter().chain(setups).chain(self.end));
        setups.dedup();
        let change = |pair: &[Setup]| {
            let round = self.via.map(|via| self.direct(pair[0], via) + self.direct(via, pair[1]));
            self.direct(pair[0], pair[1]).min(round.unwrap_or(NEVER))
        };
        let free = u32::from(self.loaded.is_some());
        match self.pricing {
            Pricing::Count => setups.len() as u32 - free,
            Pricing::Slots => loads(&setups, [None; 2]) - free,
            _ => setups.windows(2).map(change).sum(),
        }
    }

    /// The least cost of any legal order that begins with `order`.
    fn best(&self, order: &mut Vec<usize>, kept: &[usize]) -> u32 {
        let left = Vec::from_iter(kept.iter().copied().filter(|row| !order.contains(row)));
        let is_before = |other: usize, row: usize| {
            self.waits(other, row) || self.rank(other, kept) < self.rank(row, kept)
        };
        let ready = left.iter().filter(|&&row| !left.iter().any(|&other| is_before(other, row)));
        let costs = ready.map(|&row| {
            order.push(row);
            let cost = self.best(order, kept);
            order.pop();
            cost
        });
        costs.min().unwrap_or_else(|| self.cost(order))
    }
}

/// The fewest loads of a machine with two slots.
fn loads(setups: &[Setup], held: [Option<Setup>; 2]) -> u32 {
    match setups {
        [] => 0,
        [next, rest @ ..] if held.contains(&Some(*next)) => loads(rest, held),
        [next, rest @ ..] => {
            1 + loads(rest, [Some(*next), held[0]]).min(loads(rest, [Some(*next), held[1]]))
        }
    }
}

#[test]
fn every_mix_of_settings_agrees_with_trying_every_order() {
    let (mut impossible, mut with_ways, mut with_closing) = (0, 0, 0);
    for seed in 0..1500 {
        let case = Case::random(&mut Rng::with_seed(seed));
        let (list, kept, (machine, options)) = (case.list(), case.kept(), case.machine());
        if kept.is_empty() {
            assert!(try_read("list.csv", &list, &options).is_err());
            continue;
        }
        let fit = |file| {
            machine
                .iter()
                .fold(file, |file: brushplan::TaskFile<'_>, own| file.with_machine(own).unwrap())
        };
        let file = fit(table(&list, &options));
        let (problem, best) = (file.problem(), case.best(&mut Vec::new(), &kept));
        let outcome = solve(problem, &Options::new());
        if best >= NEVER {
            assert_eq!(outcome.stop(), Stop::Impossible, "{case:?}");
            impossible += 1;
            continue;
        }
        assert_eq!((outcome.cost(), outcome.is_optimal()), (best.into(), true), "{case:?}");
        let plan = outcome.plan();
        with_ways += usize::from(plan.pickups().any(|step| step.tasks().is_empty()));
        with_closing += usize::from(problem.closing_changeover(plan).is_some());
        assert!(file.plan_as_written().is_none_or(|own| problem.cost_of(&own) >= outcome.cost()));

        let mut written = vec![Vec::new(); 2];
        file.write_csv(plan, None, &mut written[0]).unwrap();
        file.write_rows(plan, &mut written[1]).unwrap();
        #[cfg(feature = "workbook")]
        if seed % 10 == 0 {
            file.write_workbook(plan, written.push_mut(Vec::new())).unwrap();
        }
        for sheet in &written {
            let again = PlanTable::read(sheet, &file).unwrap().replay().unwrap();
            assert_eq!(check(problem, &again), Ok(()));
            assert_eq!(problem.cost_of(&again), outcome.cost(), "{case:?}");
            // A rule may name a row that was left out. And beside jobs that are not chained, a
            // column that is headed just `step` may as well number their operations.
            let is_unclear = sheet.starts_with(b"step,")
                && try_read("list.csv", sheet, &options)
                    .is_err_and(|error| error.to_string().contains("numbers the operations"));
            if kept.len() == case.rows.len() && !is_unclear {
                let as_list = fit(table(sheet, &options));
                assert_eq!(as_list.problem().tasks().len(), kept.len(), "{case:?}");
                assert_eq!(
                    solve(as_list.problem(), &Options::new()).cost(),
                    outcome.cost(),
                    "{case:?}"
                );
            }
        }
    }
    assert!(
        impossible > 20 && with_ways > 50 && with_closing > 200,
        "{impossible} {with_ways} {with_closing}"
    );
}
