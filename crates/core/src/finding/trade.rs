//! The words that each kind of user has for the parts of a plan.

use crate::wording::counted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trade {
    /// The contest's boards, and whatever a program builds itself.
    #[default]
    Painting,
    Embroidery,
    Plotting,
    Production,
}

impl Trade {
    /// One color with the tasks that are done in it.
    pub fn step(self) -> &'static str {
        self.choose(["pick-up", "step", "step", "step"])
    }

    /// What a plan should have few of.
    pub fn change(self) -> &'static str {
        self.choose(["pick-up", "thread change", "pen change", "changeover"])
    }

    /// Beginning a step, as an instruction.
    pub fn take(self) -> &'static str {
        self.choose(["Pick up", "Thread", "Put in", "Set up"])
    }

    /// What is done to a task.
    pub fn verb(self) -> &'static str {
        self.choose(["paint", "sew", "draw", "run"])
    }

    /// Where the machine holds a color.
    pub fn slot(self) -> &'static str {
        self.choose(["slot", "needle", "slot", "slot"])
    }

    /// Putting a color into a slot.
    pub fn load(self) -> &'static str {
        self.choose(["load", "needle load", "pen load", "tool load"])
    }

    /// How many [changes](Self::change) a plan of `pickups` has. Only painters count the first.
    pub fn changes_in(self, pickups: usize) -> usize {
        pickups.saturating_sub(usize::from(self != Self::Painting))
    }

    /// "5 pick-ups", or for the same plan "4 thread changes".
    pub fn count(self, pickups: usize) -> String {
        counted(self.changes_in(pickups), self.change())
    }

    fn choose(self, words: [&'static str; 4]) -> &'static str {
        words[self as usize]
    }
}
