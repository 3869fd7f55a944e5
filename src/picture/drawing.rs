//! Adds a sorted drawing to a picture.

use brushplan_core::TaskId;
use brushplan_sort::{Sheet, Sorted};

use super::Picture;
use super::figure::Figure;
use super::scene::{Color, Pickup};
use super::stitch_sheet::StitchSheet;
use crate::report::Answer;

impl Picture {
    /// Adds a sorted drawing, shown as its fills and strokes. `name` heads it, unless it is empty.
    pub fn add_drawing(&mut self, name: &str, sorted: &Sorted) {
        let figure = || Some(Figure::of_drawing(sorted));
        let Some(scene) = self.add("Drawing", name, &Answer::of_sorted(sorted), figure) else {
            return;
        };
        for (shown, pickup) in scene.pickups.iter_mut().zip(sorted.plan().pickups()) {
            if let Some(sheet) = sorted.sheet() {
                add_stitches(shown, pickup.tasks(), sheet);
            }
            // The name of a gradient or a pattern does not tell how it looks.
            let (color, look) = (&mut scene.colors[shown.color], sorted.outline(pickup.tasks()[0]));
            *color = Color::new(std::mem::take(&mut color.label), look.rgb.into());
        }
        scene.stitch_sheet = sorted.sheet().map(|sheet| StitchSheet::new(name, sorted, sheet));
        // A careful sort adds rules of its own, and their chains prove nothing of the drawing.
        scene.why.take_if(|why| why.sum > sorted.lower_bound());
    }
}

/// Gives a pick-up the count of stitches of its `tasks`, and says why the machine stops after it.
fn add_stitches(shown: &mut Pickup, tasks: &[TaskId], sheet: &Sheet) {
    let rows = || tasks.iter().map(|task| &sheet.rows[task.index()]);
    shown.stitches = Some(rows().map(|row| row.stitches).sum());
    if rows().any(|row| row.is_fabric_step) {
        shown.notes.push("Fabric step: when the machine stops, lay or cut any fabric.".into());
    } else if rows().any(|row| row.is_stop) {
        shown.notes.push("The design stops here on purpose, within one thread.".into());
    }
}
