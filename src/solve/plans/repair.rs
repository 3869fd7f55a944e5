//! Solves a stretch of the word again, between what its start paints and what its end can paint.
//!
//! A new stretch that is only as short is taken too: it shifts what its neighbours have to do, and
//! most gains come after many such moves.

use crate::solve::crew::Crew;
use crate::solve::graph::{Graph, Lists, Word};
use crate::solve::pass::Pass;
use crate::solve::schedule::Schedule;
use crate::solve::standing::Standing;
use crate::solve::urgency::Urgency;
use crate::solve::view::{Direction, View};

/// The usual length of a stretch and the width of its beam. Sweeps take turns among these.
const SIZES: [(usize, usize); 4] = [(20, 64), (28, 128), (16, 64), (56, 256)];
/// A step does about this much work for each task and rule, so that setting it up costs little.
const STEP_WORK: usize = 40;

pub struct Repair {
    word: Word,
    /// Where the sweep goes on.
    place: usize,
    sweeps: usize,
    random: fastrand::Rng,
}

impl Repair {
    pub fn new() -> Self {
        Self { word: Word::new(), place: 0, sweeps: 0, random: fastrand::Rng::with_seed(0) }
    }

    /// Sweeps on along the word. Returns the work done, or `None` if it has no room.
    pub fn step(&mut self, graph: &Graph, standing: &mut Standing, crew: Crew) -> Option<usize> {
        if self.word.is_empty() || standing.word.len() < self.word.len() {
            self.word.clone_from(&standing.word);
        }
        let old = std::mem::take(&mut self.word);
        let latest = Schedule::latest(graph, &old);
        let due = latest.iter().enumerate().map(|(v, &place)| (place as usize, v as u32));
        let due = Lists::grouped(old.len(), due);
        let mut start = Start::new(graph);

        // `stretch` stands for the part of the old word between the new start and `end`.
        let mut end = self.place.min(old.len());
        let mut stretch = old[..end].to_vec();
        start.left.extend((0..graph.len() as u32).filter(|&v| (latest[v as usize] as usize) < end));
        start.extend(stretch.drain(..end.saturating_sub(SIZES[0].0 / 2)));

        let (length, width) = SIZES[self.sweeps % SIZES.len()];
        let (mut work, mut had_room) = (graph.size() * 3, false);
        while end < old.len() && work < graph.size() * STEP_WORK + 100_000 && !crew.is_stopped() {
            let more = self.random.usize(length / 4..=length * 3 / 4).min(old.len() - end);
            stretch.extend(&old[end..end + more]);
            (end..end + more).for_each(|place| start.left.extend(&due[place]));
            end += more;
            let surplus =
                stretch.len().saturating_sub(self.random.usize(length * 3 / 4..=length * 5 / 4));
            start.extend(stretch.drain(..surplus));

            let direction = Direction::BOTH[self.random.usize(..2)];
            let urgency = Urgency { slope: 0.1 + 0.5 * self.random.f32(), tier_weight: 0.0 };
            let view = View::new(&graph.part(&start.left), direction);
            let report = Pass { urgency, width, ..Pass::new(&view, stretch.len()) }.run(crew);
            work += view.work + report.work;
            had_room |= !report.out_of_memory;
            stretch = report.word.unwrap_or(stretch);
        }

        self.word = start.word;
        self.word.extend(stretch);
        self.place = if end < old.len() { self.word.len() } else { 0 };
        self.sweeps += usize::from(end == old.len());
        had_room |= end == old.len() && work == graph.size() * 3;
        self.word.extend(&old[end..]);
        standing.learn(Some(&self.word), 0);
        had_room.then_some(work)
    }
}

/// The part of the word that this sweep is done with.
struct Start<'g> {
    graph: &'g Graph,
    word: Word,
    /// For each color, its places in the word.
    places: Vec<Vec<u32>>,
    /// The pick-up that paints each task, if one does.
    painted_at: Vec<Option<u32>>,
    /// The tasks that neither this nor the rest of the old word paints.
    left: Vec<u32>,
}

impl<'g> Start<'g> {
    fn new(graph: &'g Graph) -> Self {
        let (places, painted_at) = (vec![Vec::new(); graph.colors], vec![None; graph.len()]);
        Self { graph, word: Word::new(), places, painted_at, left: Vec::new() }
    }

    fn extend(&mut self, colors: impl Iterator<Item = u32>) {
        for color in colors {
            self.places[color as usize].push(self.word.len() as u32);
            self.word.push(color);
        }
        let Self { graph, places, painted_at, left, .. } = self;
        left.sort();
        left.retain(|&v| {
            let mut before = graph.before[v as usize].iter();
            let free =
                before.try_fold(0, |free, u| Some(free.max(painted_at[u.task()]? + u.gap())));
            let places = &places[graph.color[v as usize] as usize];
            let first = |free| places.get(places.partition_point(|&place| place < free)).copied();
            painted_at[v as usize] = free.and_then(first);
            painted_at[v as usize].is_none()
        });
    }
}
