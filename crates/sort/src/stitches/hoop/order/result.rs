//! What a whole order comes to.

use brushplan_core::{Finding, FindingKind, Stop, counted};

use crate::artwork::Sorted;

/// One file of an order.
#[derive(Clone, Debug)]
pub struct Hoop {
    pub(super) sorted: Sorted,
    pub(super) times: usize,
    pub(super) copies: Vec<(usize, usize)>,
}

impl Hoop {
    /// The file, with its plan and its notes.
    pub fn sorted(&self) -> &Sorted {
        &self.sorted
    }

    /// How often to sew it.
    pub fn times(&self) -> usize {
        self.times
    }

    /// What it holds: the place of a design among the files, from 0, and its number of copies.
    pub fn copies(&self) -> &[(usize, usize)] {
        &self.copies
    }
}

/// An order that [`hoops`](crate::hoops()) has laid out.
///
/// Its *threads* count each time that a thread is put on the machine: once for each step, or on a
/// machine with several needles, for each load. Each hoop counts as often as it is sewn.
#[derive(Clone, Debug)]
pub struct Hoops {
    pub(super) files: Vec<Hoop>,
    pub(super) hoop_bound: usize,
    pub(super) thread_bound: usize,
    pub(super) before: Option<(usize, usize)>,
    pub(super) limit: Option<Stop>,
    pub(super) notes: Vec<Finding>,
    pub(super) hints: Vec<Finding>,
}

impl Hoops {
    /// Each different hoop.
    pub fn files(&self) -> &[Hoop] {
        &self.files
    }

    /// How many hoops are sewn in all.
    pub fn hoops(&self) -> usize {
        self.files.iter().map(Hoop::times).sum()
    }

    /// The threads of all the hoops.
    pub fn threads(&self) -> usize {
        self.files.iter().map(|hoop| threads_of(&hoop.sorted) * hoop.times).sum()
    }

    /// No layout of the designs' boxes takes fewer hoops.
    pub fn hoop_bound(&self) -> usize {
        self.hoop_bound
    }

    /// No layout in so few hoops takes fewer threads.
    pub fn thread_bound(&self) -> usize {
        self.thread_bound
    }

    /// Whether both the hoops and the threads are proved to be the fewest.
    pub fn is_optimal(&self) -> bool {
        (self.hoops(), self.threads()) == (self.hoop_bound, self.thread_bound)
    }

    /// The hoops and threads if hoops are filled in the order of the files, and each is sorted.
    /// They are not known if such a hoop could not be sewn or written.
    pub fn before(&self) -> Option<(usize, usize)> {
        self.before
    }

    /// The limit that ended a search early, if one did.
    pub fn limit(&self) -> Option<Stop> {
        self.limit.filter(|_| !self.is_optimal())
    }

    /// The hoops and threads in a sentence, with what is proved of them.
    pub fn summary(&self) -> Finding {
        let copies = |hoop: &Hoop| hoop.times * hoop.copies.iter().map(|it| it.1).sum::<usize>();
        let designs = counted(self.files.iter().map(copies).sum(), "design");
        let (hoops, threads) = (counted(self.hoops(), "hoop"), counted(self.threads(), "thread"));
        let proof = |count: usize, bound: usize| match count == bound {
            true => "the fewest possible".to_owned(),
            false => format!("not proved optimal; the lower bound is {bound}"),
        };
        let mut text = if self.is_optimal() {
            format!("{designs} in {hoops} with {threads} in all, the fewest possible")
        } else {
            let of_hoops = proof(self.hoops(), self.hoop_bound);
            let of_threads = proof(self.threads(), self.thread_bound);
            format!("{designs} in {hoops} ({of_hoops}) with {threads} in all ({of_threads})")
        };
        if let Some((hoops, threads)) = self.before {
            let (hoops, threads) = (counted(hoops, "hoop"), counted(threads, "thread"));
            text += &format!("; the order given takes {hoops} and {threads}");
        }
        FindingKind::Summary.says(text)
    }

    /// The warning that the files cannot stop a machine with several needles, if any must.
    pub fn missing_stops(&self) -> Option<&Finding> {
        let mut notes = self.files.iter().flat_map(|hoop| hoop.sorted.notes());
        notes.find(|note| note.kind() == FindingKind::MissingStops)
    }

    /// What holds for every hoop.
    pub fn notes(&self) -> &[Finding] {
        &self.notes
    }

    /// The settings that would take fewer hoops.
    pub fn hints(&self) -> &[Finding] {
        &self.hints
    }
}

pub(super) fn threads_of(sorted: &Sorted) -> usize {
    sorted.problem().changeovers(sorted.plan()).iter().filter(|step| step.is_load()).count()
}
