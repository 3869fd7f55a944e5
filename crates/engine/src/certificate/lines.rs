//! The lines of a certificate: a word, and then whole numbers.

use std::io::{self, Write};

use crate::counted_pass::Child;
use crate::graph::Graph;

/// Text is handed on once there is this much.
const BUFFER: usize = 1 << 16;

pub struct Lines<'a> {
    out: &'a mut (dyn Write + Send),
    text: Vec<u8>,
}

impl<'a> Lines<'a> {
    pub fn new(out: &'a mut (dyn Write + Send)) -> Self {
        Self { out, text: Vec::new() }
    }

    pub fn line(&mut self, word: &str, numbers: impl IntoIterator<Item = u32>) -> io::Result<()> {
        self.text.extend(word.as_bytes());
        for number in numbers {
            self.text.push(b' ');
            self.text.extend(itoa::Buffer::new().format(number).as_bytes());
        }
        self.text.push(b'\n');
        if self.text.len() >= BUFFER { self.hand_on() } else { Ok(()) }
    }

    pub fn hand_on(&mut self) -> io::Result<()> {
        self.out.write_all(&self.text)?;
        self.text.clear();
        Ok(())
    }

    pub fn graph(&mut self, graph: &Graph) -> io::Result<()> {
        self.graph_in_colors(graph, &graph.color)
    }

    pub fn graph_in_colors(&mut self, graph: &Graph, colors: &[u32]) -> io::Result<()> {
        self.line("tasks", colors.iter().copied())?;
        for (word, steps) in [("steps", true), ("loose", false)] {
            let rules = (0..graph.len()).flat_map(|v| {
                let links = graph.after[v].iter().filter(move |link| link.is_step() == steps);
                links.flat_map(move |link| [v as u32, link.task() as u32])
            });
            self.line(word, rules)?;
        }
        Ok(())
    }

    pub fn pairs(
        &mut self,
        is_turned: bool,
        pairs: impl Iterator<Item = [u32; 2]>,
    ) -> io::Result<()> {
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_unstable();
        pairs.dedup();
        self.line(if is_turned { "turned" } else { "pairs" }, pairs.into_flattened())
    }

    /// Writes states in the order of their parents. `numbers` has the place in the certificate of
    /// each state of the layer before, and then that of each of these.
    pub fn layer(&mut self, states: &[Child], numbers: &mut Vec<u32>) -> io::Result<()> {
        let key = |(state, place): (&Child, u32)| {
            (u64::from(numbers[state.parent as usize]) << 32 | u64::from(state.color), place)
        };
        let mut order: Vec<(u64, u32)> = states.iter().zip(0..).map(key).collect();
        order.sort_unstable_by_key(|state| state.0);
        numbers.resize(states.len(), 0);
        order.iter().zip(0..).for_each(|(state, number)| numbers[state.1 as usize] = number);
        let mut last = 0;
        let written = order.iter().flat_map(|&(key, _)| {
            let parent = (key >> 32) as u32;
            [parent - std::mem::replace(&mut last, parent), key as u32]
        });
        self.line("layer", written)
    }
}
