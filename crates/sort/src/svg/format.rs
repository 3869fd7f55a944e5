//! Writes a drawing in a given order, and says where its picture differs.

use brushplan_core::FindingKind::{Changed, Held};
use brushplan_core::{Setting, message};

use super::compare::Comparer;
use super::read::Drawing;
use super::source::File;
use super::stitch::{Commands, Joins};
use super::write::{Written, write};
use crate::artwork::ink::Bounds;
use crate::artwork::{Artwork, DrawingError, Format, Order, Output, SortOptions, Unchanged};

const NO_LAYERS: &str = "no layers were written";
const LAYERS_RESTYLE: &str = "layers would change the picture in any order, as they do under a \
                              style rule like `svg > path`";
const SHUFFLED: &str = "numbered layers changed their order, which a plotter program would undo; \
                        for a plotter, use ";

pub(super) struct Svg<'s, 'a> {
    pub file: &'s File<'s>,
    pub drawing: &'s Drawing<'a>,
    pub comparer: &'s Comparer<'s>,
    /// What lies between its objects, if it is sewn.
    pub joins: Option<Joins<'s, 'a>>,
    pub options: &'s SortOptions,
}

impl Format for Svg<'_, '_> {
    type Written = Written;

    fn write(&self, _: &Artwork, order: &Order) -> Result<Written, DrawingError> {
        write(self.drawing, order.clone(), &Commands::default(), self.options)
    }

    fn differences(&self, written: &Written) -> Result<Vec<Bounds>, DrawingError> {
        self.comparer.changes(&written.text, self.options.layers)
    }

    fn resolution(&self) -> f32 {
        self.comparer.reach()
    }

    fn may_clash(&self) -> bool {
        self.joins.is_some()
    }

    fn clashes(&self, artwork: &Artwork, neighbours: [usize; 2], places: &[usize]) -> bool {
        self.joins.as_ref().is_some_and(|joins| joins.crosses(artwork, neighbours, places))
    }

    fn finish(
        &self,
        artwork: &Artwork,
        accepted: Result<Written, Unchanged>,
    ) -> Result<Output, DrawingError> {
        let notes = match &accepted {
            Ok(written) if written.shuffles_layers && self.joins.is_none() => {
                vec![Changed.says(message![SHUFFLED, Setting::Layers]).suggesting(Setting::Layers)]
            }
            Err(Unchanged::Differs) if self.options.layers => {
                vec![Held.says(LAYERS_RESTYLE), Held.says(NO_LAYERS)]
            }
            Err(_) if self.options.layers => vec![Held.says(NO_LAYERS)],
            _ => Vec::new(),
        };
        let (mut written, mut commands) = (accepted.ok(), Commands::default());
        if let Some((joins, accepted)) = self.joins.as_ref().zip(written.as_mut()) {
            // Commands change only now, since the picture shows the symbol of a stop.
            commands = joins.commands(artwork, &accepted.order);
            if commands.adds_any() || !commands.unstopped.is_empty() {
                *accepted = write(self.drawing, accepted.order.clone(), &commands, self.options)?;
            }
        } else if let Some(joins) = &self.joins {
            commands.notes.extend(joins.on_unwritten(artwork));
        }
        let text = written.as_ref().map(|written| &written.text[..]);
        Ok(Output {
            bytes: self.file.with_text(text, self.options.compress),
            splits: written.map_or(0, |written| written.splits),
            notes: [notes, commands.notes].concat(),
            ..Output::default()
        })
    }
}
