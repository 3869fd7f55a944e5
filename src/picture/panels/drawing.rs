//! A drawing within a panel, put together from its art as `page/art.js` does it.
//!
//! The items of each panel are defined once, in runs that open and close their own groups. A group
//! that goes on from one panel to the next, such as a translucent one, is opened where it is shown.

use std::ops::Range;

use super::{Panels, VEIL};
use crate::picture::art::{Art, Ink, Item, Style};
use crate::picture::canvas::Canvas;
use crate::picture::figure::{Shape, round};
use crate::picture::palette::FAINT_INK;

/// Shorter path data is written twice, painted and traced, since a link to it would save little.
const LEAST_LINKED: usize = 200;

enum Piece<'a> {
    Open(&'a Style),
    Close,
    /// The number of a run, which is defined painted as `s` and traced as `t`.
    Run(usize),
}

pub(super) struct Drawing<'a> {
    panels: &'a Panels<'a>,
    art: &'a Art,
    /// What lies under the first panel's work, and then the work of each panel.
    pieces: Vec<Vec<Piece<'a>>>,
}

impl<'a> Drawing<'a> {
    pub(super) fn define(canvas: &mut Canvas, panels: &'a Panels<'a>, art: &'a Art) -> Self {
        art.definitions.iter().for_each(|markup| writeln!(canvas, "{markup}"));
        let (width, height) = (panels.figure.width, panels.figure.height);
        writeln!(
            canvas,
            "<filter id='{}' filterUnits='userSpaceOnUse' x='0' y='0' width='{width}' height='{height}' color-interpolation-filters='sRGB'>\
             <feFlood flood-color='{}' flood-opacity='{VEIL}'/><feComposite in2='SourceGraphic' operator='atop'/></filter>",
            panels.id('p', 0),
            panels.figure.paper,
        );
        let mut drawing = Self { panels, art, pieces: Vec::new() };
        let mut start = 0;
        for &end in art.starts.iter().step_by(panels.per_panel).chain([&art.items.len()]) {
            let pieces = drawing.define_runs(canvas, start..end);
            drawing.pieces.push(pieces);
            start = end;
        }
        drawing
    }

    fn define_runs(&self, canvas: &mut Canvas, range: Range<usize>) -> Vec<Piece<'a>> {
        let items = &self.art.items;
        // The items that close a group of an earlier panel, or open one for a later panel.
        let (mut cuts, mut open) = (Vec::new(), Vec::new());
        for place in range.clone() {
            match items[place] {
                Item::Open(_) => open.push(place),
                Item::Close if open.pop().is_none() => cuts.push(place),
                _ => {}
            }
        }
        let (mut pieces, mut start) = (Vec::new(), range.start);
        for cut in cuts.into_iter().chain(open).chain([range.end]) {
            if start < cut {
                self.define_run(canvas, start..cut);
                pieces.push(Piece::Run(start));
            }
            pieces.extend(range.contains(&cut).then(|| match items[cut] {
                Item::Open(style) => Piece::Open(&self.art.styles[style]),
                _ => Piece::Close,
            }));
            start = cut + 1;
        }
        pieces
    }

    fn define_run(&self, canvas: &mut Canvas, run: Range<usize>) {
        let (mut painted, mut traced) = (String::new(), String::new());
        for place in run.clone() {
            match &self.art.items[place] {
                Item::Open(style) => {
                    let Style(paint, trace) = &self.art.styles[*style];
                    painted += &format!("<g{paint}>");
                    traced += &format!("<g{trace}>");
                }
                Item::Close => [&mut painted, &mut traced].into_iter().for_each(|it| *it += "</g>"),
                Item::Ink(Ink {
                    style,
                    tasks: [start, end],
                    markup,
                    traces_markup,
                    without_image,
                }) => {
                    let Style(paint, trace) = &self.art.styles[*style];
                    let mut paths = paths(&self.panels.figure.shapes[*start..*end]);
                    if markup.is_none() && paths.len() >= LEAST_LINKED {
                        write!(canvas, "<g id='{}'>{paths}</g>", self.panels.id('c', place));
                        paths = self.panels.uses('c', place..place + 1);
                    }
                    let stand_in = without_image.as_ref().filter(|_| canvas.is_for_png);
                    painted += &styled(stand_in.or(markup.as_ref()).unwrap_or(&paths), paint);
                    traced += &styled(
                        markup.as_ref().filter(|_| *traces_markup).unwrap_or(&paths),
                        trace,
                    );
                }
            }
        }
        let [paint, trace] = ['s', 't'].map(|group| self.panels.id(group, run.start));
        writeln!(canvas, "<g id='{paint}'>{painted}</g><g id='{trace}'>{traced}</g>");
    }

    /// Past the last panel, it shows the finished drawing.
    pub(super) fn show(&self, canvas: &mut Canvas, panel: usize) {
        let Panels { figure, scale, .. } = *self.panels;
        let (width, height, paper) = (figure.width, figure.height, figure.paper);
        let sheet = format!("<rect width='{width}' height='{height}' fill='{paper}'");
        let (done, later) = self.pieces.split_at(panel + 1);
        let mut groups = Groups::new(self.panels, 's');
        groups.add(done);
        let mut marks = String::new();
        if let Some((now, to_come)) = later.split_at_checked(1) {
            groups.pale(&format!("{sheet} fill-opacity='{VEIL}'/>"));
            groups.add(now);
            let mut traces = groups.emptied('t');
            traces.add(to_come);
            let thin = round(0.8 * self.panels.pixel());
            let look = format!("stroke='{FAINT_INK}' stroke-width='{thin}' stroke-opacity='.45'");
            marks = format!("<g {look}>{}</g>{}", traces.finish(), self.unseen(panel));
        }
        writeln!(
            canvas,
            "<svg width='{}' height='{}' viewBox='0 0 {width} {height}'><g fill='none'>{sheet}/>{}{marks}</g></svg>",
            round(width * scale),
            round(height * scale),
            groups.finish(),
        );
    }

    /// Dotted outlines of the panel's shapes that only a machine would show.
    fn unseen(&self, panel: usize) -> String {
        let Panels { scene, figure, scale, .. } = *self.panels;
        let dots = format!(" stroke-width='{0}' stroke-dasharray='{0}'", round(2.0 / scale));
        let of_pickups = self.panels.pickups(panel).iter().map(|pickup| {
            let unseen = figure.shapes[pickup.tasks.clone()].iter().filter(|shape| shape.unseen);
            styled(&paths(unseen), &format!(" stroke='{}'{dots}", scene.colors[pickup.color].fill))
        });
        of_pickups.collect()
    }
}

/// The figure and the groups that are open in it, each with its content so far.
struct Groups<'a> {
    panels: &'a Panels<'a>,
    /// Whether runs are painted, `s`, or traced, `t`.
    kind: char,
    outside: String,
    open: Vec<(&'a Style, String)>,
}

impl<'a> Groups<'a> {
    fn new(panels: &'a Panels<'a>, kind: char) -> Self {
        Self { panels, kind, outside: String::new(), open: Vec::new() }
    }

    /// The same open groups, with nothing in them.
    fn emptied(&self, kind: char) -> Self {
        let open = self.open.iter().map(|(style, _)| (*style, String::new())).collect();
        Self { open, ..Self::new(self.panels, kind) }
    }

    fn add(&mut self, pieces: &[Vec<Piece<'a>>]) {
        for piece in pieces.iter().flatten() {
            match *piece {
                Piece::Open(style) => self.open.push((style, String::new())),
                Piece::Close => self.close(),
                Piece::Run(run) => self.write(&self.panels.uses(self.kind, run..run + 1)),
            }
        }
    }

    fn write(&mut self, markup: &str) {
        *self.open.last_mut().map_or(&mut self.outside, |(_, content)| content) += markup;
    }

    fn close(&mut self) {
        let Some((Style(paint, trace), content)) = self.open.pop() else { return };
        self.write(&format!("<g{}>{content}</g>", if self.kind == 's' { paint } else { trace }));
    }

    /// Makes all that is there pale. A `veil` inside an open group would take on its effects.
    fn pale(&mut self, veil: &str) {
        self.outside += veil;
        for (_, content) in self.open.iter_mut().filter(|(_, content)| !content.is_empty()) {
            *content = format!("<g filter='url(#{})'>{content}</g>", self.panels.id('p', 0));
        }
    }

    fn finish(mut self) -> String {
        while !self.open.is_empty() {
            self.close();
        }
        self.outside
    }
}

fn paths<'s>(shapes: impl IntoIterator<Item = &'s Shape>) -> String {
    let outlines = shapes.into_iter().flat_map(|shape| &shape.outline);
    outlines.map(|data| format!("<path d='{data}'/>")).collect()
}

/// Gives `markup` these `attributes`, with no group if it is a single empty element.
fn styled(markup: &str, attributes: &str) -> String {
    match markup.strip_suffix("/>").filter(|start| !start.contains('>')) {
        _ if markup.is_empty() => String::new(),
        Some(start) => format!("{start}{attributes}/>"),
        None => format!("<g{attributes}>{markup}</g>"),
    }
}
