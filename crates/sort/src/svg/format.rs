//! Sorts a drawing: writes it in each order that is tried, and says where its picture differs.

use brushplan_core::FindingKind::{Changed, Held};
use brushplan_core::{Finding, Setting, message};

use super::mark::tasks;
use super::open::Opened;
use super::read::Drawing;
use super::request::{Request, Result};
use super::source::tag;
use super::stitch::commands::Commands;
use super::stitch::joins::Joins;
use super::write::{Reordered, write};
use crate::artwork::ink::Bounds;
use crate::artwork::{self, Artwork, Format, Order, Output, Sorted, Unchanged};

const NO_LAYERS: &str = "no layers were written";
const LAYERS_RESTYLE: &str = "layers would change the picture in any order, as they do under a \
                              style rule like `svg > path`";
const SHUFFLED: &str = "numbered layers changed their order, which a plotter program would undo; \
                        for a plotter, use ";

/// Sorts a file with the colors and the clones that it has.
pub(super) fn sort_as_it_is(svg: &[u8], request: Request) -> Result<Sorted> {
    let Request { options, limits, monitor } = request;
    request.open(svg, |opened @ Opened { drawing, .. }, artwork| {
        let colors = artwork.colors.len();
        let sewing = drawing.sewing.as_ref();
        let joins = sewing.map(|sewing| Joins::new(sewing, &drawing.marks, &artwork));
        let sorted = artwork::sort(artwork, &Svg { opened, joins }, options, limits, monitor)?;
        let changes = changes_in_clones(drawing);
        let may_save = changes.min(sorted.plan().len().saturating_sub(colors));
        let saves_much = may_save > 0 && may_save * 5 >= sorted.plan().len();
        // A layer has one pen, so a clone of several is plotted rightly only as copies.
        let helps = !options.unlink_clones && (saves_much || options.layers && changes > 0);
        let effect = "makes clones into copies, whose colors can be sorted apart";
        Ok(sorted.with_findings(helps.then(|| Finding::hint(Setting::UnlinkClones, effect, None))))
    })
}

/// How often the pen changes inside a clone that nothing else keeps whole.
fn changes_in_clones(drawing: &Drawing) -> usize {
    let units = drawing.units.iter().map(|unit| &drawing.marks[unit.clone()]);
    let is_clone = |piece| tag(piece) == "use" && drawing.holds.get(piece).is_none();
    let changes = units.filter(|marks| is_clone(marks[0].piece)).map(|marks| {
        tasks(marks).zip(tasks(marks).skip(1)).filter(|(one, next)| one.pen != next.pen).count()
    });
    changes.sum()
}

struct Svg<'a> {
    opened: &'a Opened<'a>,
    /// What lies between its objects, if it is sewn.
    joins: Option<Joins<'a>>,
}

impl Format for Svg<'_> {
    type Written = Reordered;

    fn write(&self, _: &Artwork, order: &Order) -> Result<Reordered> {
        write(self.opened.drawing, order, &Commands::default())
    }

    fn differences(&self, written: &Reordered) -> Result<Vec<Bounds>> {
        self.opened.comparer.changes(&written.text)
    }

    fn resolution(&self) -> f32 {
        self.opened.comparer.reach()
    }

    fn may_clash(&self) -> bool {
        self.joins.is_some()
    }

    fn clashes(&self, artwork: &Artwork, neighbours: [usize; 2], places: &[usize]) -> bool {
        self.joins.as_ref().is_some_and(|joins| joins.crosses(artwork, neighbours, places))
    }

    fn finish(&self, artwork: &Artwork, accepted: Result<Reordered, Unchanged>) -> Result<Output> {
        let Opened { file, drawing, .. } = self.opened;
        let mut notes = match &accepted {
            Ok(written) if written.shuffles_layers && self.joins.is_none() => {
                vec![Changed.says(message![SHUFFLED, Setting::Layers]).suggesting(Setting::Layers)]
            }
            Err(Unchanged::Differs) if drawing.options.layers => {
                vec![Held.says(LAYERS_RESTYLE), Held.says(NO_LAYERS)]
            }
            Err(_) if drawing.options.layers => vec![Held.says(NO_LAYERS)],
            _ => Vec::new(),
        };
        let mut written = accepted.ok();
        match (&self.joins, &mut written) {
            (Some(joins), Some(written)) => {
                // Commands change only now, since the picture shows the symbol of a stop.
                let commands = joins.commands(artwork, &written.order);
                if commands.adds_any() || !commands.removed.is_empty() {
                    *written = write(drawing, &written.order, &commands)?;
                }
                notes.extend(commands.notes);
            }
            (Some(joins), None) => notes.extend(joins.on_unwritten(artwork)),
            (None, _) => {}
        }
        let text = written.as_ref().map(|written| &written.text[..]);
        Ok(Output {
            bytes: file.with_text(text, drawing.options.compress),
            splits: written.map_or(0, |written| written.splits),
            notes,
            ..Output::default()
        })
    }
}
