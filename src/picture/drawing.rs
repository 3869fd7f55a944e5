//! Adds a sorted drawing to a picture.

use brushplan_core::printable;
use brushplan_sort::Sorted;

use super::figure::Figure;
use super::scene::{Color, Scene};
use super::{Picture, step_notes};
use crate::report::Answer;

impl Picture {
    /// Adds a sorted drawing, shown as its fills and strokes. `name` heads it, unless it is empty.
    pub fn add_drawing(&mut self, name: &str, sorted: &Sorted) {
        self.add(|| {
            let (answer, plan, bound) =
                (Answer::of_sorted(sorted), sorted.plan(), sorted.lower_bound());
            let mut scene = Scene::new("Drawing", &answer, || Some(Figure::of_drawing(sorted)));
            scene.name = printable(name);
            if let Some(sheet) = sorted.sheet() {
                step_notes::add_stitches(&mut scene, plan, sheet);
            }
            // The name of a gradient or a pattern does not tell how it looks.
            for (shown, pickup) in scene.pickups.iter().zip(plan.pickups()) {
                let Some(&task) = pickup.tasks().first() else { continue };
                let (color, look) =
                    (&mut scene.colors[shown.color], sorted.outline(task).rgb.into());
                *color = Color::new(std::mem::take(&mut color.label), look);
            }
            if sorted.as_it_came().is_recolored {
                // The tasks no longer tell the colors that the file had.
                scene.before = None;
            }
            // A careful sort adds rules of its own, and their chains prove nothing of the drawing.
            scene.why.take_if(|why| why.sum > bound);
            scene
        });
    }
}
