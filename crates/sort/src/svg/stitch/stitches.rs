//! What an object's parameters say about how it is sewn.

use std::f64::consts::PI;

use super::parameter::{is_on, numbers, parameter};
use super::zigzag::Zigzag;
use crate::artwork::options::pixels;
use crate::svg::index::SvgIndex;
use crate::svg::source::{Element, is_shape, tag};

/// Fill methods that stay within the outline and its compensation, unless they are named below.
const FILL_METHODS: [&str; 10] = [
    "auto_fill",
    "tatami_fill",
    "legacy_fill",
    "circular_fill",
    "contour_fill",
    "guided_fill",
    "linear_gradient_fill",
    "meander_fill",
    "tartan_fill",
    "cross_stitch",
];
const SATIN_METHODS: [&str; 4] = ["satin_column", "e_stitch", "s_stitch", "zigzag"];
/// Ink/Stitch's defaults.
const CROSS_MM: f64 = 3.0;
const CROSS_COVERAGE_PERCENT: f64 = 50.0;
const TOLERANCE_MM: f64 = 0.2;
/// Ink/Stitch slants a zigzag by no more than this many degrees.
const STEEPEST_SLANT: f64 = 89.0;

/// The parameters of an object that bear on order. A clone has those of all that it shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stitches {
    /// Whether the stroke is one thread wide, however wide it is drawn.
    pub(super) is_line: bool,
    pub(super) is_manual: bool,
    pub(super) is_zigzag: bool,
    pub(super) is_satin: bool,
    pub(super) is_ripple: bool,
    /// Whether it is a ripple that runs along a guide line or to a target.
    pub(super) is_led: bool,
    pub is_tartan: bool,
    /// Whether the stitches of that part may lie anywhere, for all that is known of them.
    pub(super) has_unknown_fill: bool,
    pub(super) has_unknown_stroke: bool,
    pub stroke_first: bool,
    pub stops: bool,
    pub(super) trims: bool,
    /// How much wider each part is sewn on each side.
    pub(super) fill_reach: f32,
    pub(super) stroke_reach: f32,
    /// A further share of its width.
    pub(super) share: f32,
    /// How much longer a satin is sewn at each end.
    pub(super) push: f32,
    /// The tangent of the angle by which a zigzag leans, either way.
    pub(super) slant: f32,
    /// The longest gap between subpaths that is sewn across, or 0 if locks are forced.
    pub(super) longest_link: f32,
    /// The number of the cutwork needle, which is a blade, that follows the stroke.
    pub blade: Option<i64>,
}

impl Stitches {
    pub(super) fn of<'a>(index: &SvgIndex<'a>, node: Element<'a>, version: u32) -> Self {
        let most = |name| numbers(node, name).fold(0.0, f64::max);
        let most_negative = |name| -numbers(node, name).fold(0.0, f64::min);
        let is_satin = is_on(node, "satin_column");
        let (fill, stroke) = (fill_method(node, version), stroke_method(index, node, version));
        let is_stroke = |method| is_shape(node) && !is_satin && stroke == method;
        let (is_running, is_manual) = (is_stroke("running_stitch"), is_stroke("manual_stitch"));
        let (is_zigzag, is_ripple) = (is_stroke("zigzag_stitch"), is_stroke("ripple_stitch"));
        let is_known_stroke = match parameter(node, "satin_method") {
            method if is_satin => method.is_none_or(|method| SATIN_METHODS.contains(&method)),
            _ => is_running || is_manual || is_zigzag || is_ripple,
        };
        let is_stacked = is_on(node, "sew_stack_only");

        let compensation =
            most("pull_compensation_mm") + most("expand_mm") + most("stroke_pull_compensation_mm");
        let past_fill = match fill {
            "cross_stitch" => past_cross_stitch(node),
            "meander_fill" => most("zigzag_width_mm") / 2.0,
            "contour_fill" | "guided_fill" => most("smoothness_mm"),
            _ => 0.0,
        };
        // An underlay with a negative inset shows beside the top stitches.
        let past_stroke = match most("running_stitch_tolerance_mm") {
            _ if is_satin => most_negative("contour_underlay_inset_mm")
                .max(most_negative("zigzag_underlay_inset_mm")),
            tolerance if tolerance > TOLERANCE_MM && !is_manual => tolerance,
            _ => 0.0,
        };
        let percent = most("pull_compensation_percent")
            + most("random_width_increase_percent")
            + most_negative("contour_underlay_inset_percent")
                .max(most_negative("zigzag_underlay_inset_percent"));
        let angle = most("zigzag_angle").max(most_negative("zigzag_angle")).min(STEEPEST_SLANT);
        let needle = numbers(node, "cutwork_needle").next().map(|number| number as i64);
        Self {
            is_line: is_running || is_manual,
            is_manual,
            is_zigzag,
            is_satin,
            is_ripple,
            is_led: false,
            is_tartan: fill == "tartan_fill",
            has_unknown_fill: is_shape(node) && (is_stacked || !FILL_METHODS.contains(&fill)),
            has_unknown_stroke: is_shape(node) && (is_stacked || !is_known_stroke),
            stroke_first: is_on(node, "stroke_first"),
            stops: is_on(node, "stop_after"),
            trims: is_on(node, "trim_after"),
            fill_reach: pixels(
                compensation + past_fill.max(most_negative("fill_underlay_inset_mm")),
            ),
            stroke_reach: pixels(compensation + past_stroke),
            share: percent as f32 / 100.0,
            push: pixels(most_negative("push_compensation_mm")),
            slant: if is_zigzag { angle.to_radians().tan() as f32 } else { 0.0 },
            longest_link: 0.0,
            blade: needle.filter(|&number| number != 0 && is_shape(node) && !is_satin),
        }
    }

    /// Where the needle goes along a stroke of this `width`. Only a zigzag leaves the line.
    pub(super) fn zigzag(self, width: f32) -> Zigzag {
        let half_width = if self.is_zigzag { width / 2.0 + self.stroke_reach } else { 0.0 };
        Zigzag::new(half_width.into(), self.slant.into())
    }

    pub(super) fn most(self, other: Self) -> Self {
        Self {
            is_line: self.is_line | other.is_line,
            is_manual: self.is_manual | other.is_manual,
            is_zigzag: self.is_zigzag | other.is_zigzag,
            is_satin: self.is_satin | other.is_satin,
            is_ripple: self.is_ripple | other.is_ripple,
            is_led: self.is_led | other.is_led,
            is_tartan: self.is_tartan | other.is_tartan,
            has_unknown_fill: self.has_unknown_fill | other.has_unknown_fill,
            // A guide line is not followed into a clone.
            has_unknown_stroke: self.has_unknown_stroke | other.has_unknown_stroke | other.is_led,
            stroke_first: self.stroke_first | other.stroke_first,
            stops: self.stops | other.stops,
            trims: self.trims | other.trims,
            fill_reach: self.fill_reach.max(other.fill_reach),
            stroke_reach: self.stroke_reach.max(other.stroke_reach),
            share: self.share.max(other.share),
            push: self.push.max(other.push),
            slant: self.slant.max(other.slant),
            longest_link: self.longest_link.max(other.longest_link),
            blade: self.blade.max(other.blade),
        }
    }
}

/// The fill's method by its present name. Files without a version number their methods.
fn fill_method(node: Element<'_>, version: u32) -> &str {
    match parameter(node, "fill_method") {
        Some("1") if version == 0 => "contour_fill",
        Some("2") if version == 0 => "guided_fill",
        None | Some("0" | "1" | "2" | "3") => "tatami_fill",
        Some(name) => name,
    }
}

/// The stroke's method by its present name, as Ink/Stitch upgrades an old file.
fn stroke_method<'a>(index: &SvgIndex<'a>, node: Element<'a>, version: u32) -> &'a str {
    match parameter(node, "stroke_method") {
        _ if version < 2 && tag(node) == "polyline" => "manual_stitch",
        _ if version == 0 && is_on(node, "manual_stitch") => "manual_stitch",
        Some("1") if version == 0 => "ripple_stitch",
        None if version == 0 && !index.styles.has(node, "stroke-dasharray") => "zigzag_stitch",
        None | Some("0" | "1") => "running_stitch",
        Some(name) => name,
    }
}

/// How far crosses reach past the outline, in mm. A cell is sewn whole if enough of it is covered,
/// so at most a quarter of a disc round one of its corners is bare.
fn past_cross_stitch(node: Element) -> f64 {
    let mut sides = numbers(node, "pattern_size_mm").map(f64::abs);
    let width = sides.next().unwrap_or(CROSS_MM);
    let height = sides.next().unwrap_or(width);
    let covered = numbers(node, "fill_coverage").next().unwrap_or(CROSS_COVERAGE_PERCENT) / 100.0;
    let radius = (4.0 / PI * (1.0 - covered).max(0.0) * width * height).sqrt();
    if radius <= width.min(height) { radius } else { width.hypot(height) }
}
