//! Makes drawings that mix every hazard. The fuzz target for the rewriter uses it too.

const HEAD: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
 xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" viewBox="0 0 100 100" preserveAspectRatio="none" "##;
const DEFINITIONS: &str = r##"
<style>.warm { fill: red } .cold path { stroke: blue } #e3 rect, #e8 { fill: gold }</style>
<defs>
  <linearGradient id="fade"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
  <pattern id="dots" width="6" height="6" patternUnits="userSpaceOnUse"><circle cx="3" cy="3" r="2" fill="gold"/></pattern>
  <clipPath id="disc"><circle cx="50" cy="50" r="38"/></clipPath>
  <clipPath id="half" clipPathUnits="objectBoundingBox"><rect width=".6" height="1"/></clipPath>
  <mask id="veil"><rect x="10" y="10" width="70" height="70" fill="#bbb"/></mask>
  <filter id="shift" x="-.5" width="2"><feOffset dx="6"/></filter>
  <marker id="knob" overflow="visible" markerUnits="userSpaceOnUse"><circle r="4" fill="lime"/></marker>
  <path id="leaf" d="M0 0Q14 0 14 14Q0 14 0 0z"/>
  <symbol id="pair" overflow="visible"><rect width="9" height="9" fill="blue"/><circle cx="9" r="4"/></symbol>
</defs>"##;
const COLORS: [&str; 8] = ["red", "#f00", "blue", "blue", "gold", "gold", "lime", "none"];
const WRAPPERS: [&str; 6] = ["g", "g", "g", "g", "a", "svg"];
/// Attributes that any element may have. Most have none.
const HAZARDS: [&str; 20] = [
    r#"transform="rotate(20 50 50)""#,
    r#"transform="translate(10 5) scale(.7 1.1)""#,
    r#"transform="matrix(-1 0 .2 1 90 0)""#,
    r#"opacity=".6""#,
    r#"fill-opacity=".5""#,
    r#"clip-path="url(#disc)""#,
    r#"clip-path="url(#half)""#,
    r#"mask="url(#veil)""#,
    r#"filter="url(#shift)""#,
    r#"style="mix-blend-mode:multiply""#,
    r#"style="fill:url(#fade)""#,
    r##"style='stroke-linecap:square; fill: url("#dots")'"##,
    r#"marker-end="url(#knob)""#,
    r#"paint-order="stroke""#,
    r#"stroke-linejoin="round" stroke-linecap="round""#,
    r#"stroke-dasharray="5 3""#,
    r#"class="warm""#,
    r#"class="cold""#,
    r#"display="none""#,
    r#"inkscape:groupmode="layer" inkscape:label="a &gt; b""#,
];

/// A drawing `height` hundredths as high as it is wide. `below` chooses a number below its argument.
pub fn scribble(height: usize, below: &mut dyn FnMut(usize) -> usize) -> String {
    let text = format!(r#"{HEAD}width="100" height="{height}">{DEFINITIONS}"#);
    let mut scribble = Scribble { below, text, elements: 0, closed: Vec::new() };
    (0..4 + (scribble.below)(10)).for_each(|_| scribble.element(0));
    scribble.text + "\n</svg>\n"
}

struct Scribble<'b> {
    below: &'b mut dyn FnMut(usize) -> usize,
    text: String,
    elements: usize,
    /// The elements that a clone can show without showing itself.
    closed: Vec<usize>,
}

impl Scribble<'_> {
    fn choose<T: Copy>(&mut self, all: &[T]) -> T {
        all[(self.below)(all.len())]
    }

    fn add_one_of(&mut self, texts: &[&str]) {
        let text = self.choose(texts);
        self.text += text;
    }

    fn element(&mut self, depth: usize) {
        self.elements += 1;
        let (number, is_group) = (self.elements, depth < 3 && (self.below)(4) == 1);
        let opening = if is_group { self.choose(&WRAPPERS).to_owned() } else { self.shape() };
        let lead = self.choose(&["\n", "\n  ", "", "\r\n", "\n<!-- a > b -->\n"]);
        let style = self.style();
        self.text += &format!(r#"{lead}<{opening} id="e{number}"{style}"#);
        if is_group {
            self.add_one_of(&[">", ">", "><title>group</title>"]);
            (0..=(self.below)(4)).for_each(|_| self.element(depth + 1));
            self.add_one_of(&["\n", "", "<!-- end -->"]);
            self.text += &format!("</{opening}>");
        } else {
            self.add_one_of(&["/>", " />", "/> <!-- note -->\n"]);
        }
        self.closed.push(number);
    }

    /// Corners are on a coarse grid, so that shapes often touch.
    fn shape(&mut self) -> String {
        let [x, y] = [(); 2].map(|()| 5 * (self.below)(17));
        let [w, h] = [(); 2].map(|()| 5 + 5 * (self.below)(6));
        match (self.below)(12) {
            0..=3 => format!(r#"rect x="{x}" y="{y}" width="{w}" height="{h}""#),
            4 => format!(r#"ellipse cx="{x}" cy="{y}" rx="{w}" ry="{h}""#),
            5 => format!(r#"line x1="{x}" y1="{y}" x2="{}" y2="{}""#, 3 * w, 3 * h),
            6 => format!(r#"path fill-rule="evenodd" d="M{x} {y}h35v35h-35zm5 5h25v25h-25z""#),
            7 => format!(r#"path d="M{x} {y}c{w} -{h} 40 {h} 10 {w}s-{h} 9 {w} -20""#),
            8 => format!(r#"path d="M{x} {y}l{w} 5l-{w} {h}l{h} -30""#),
            9 => {
                format!(r##"use x="{x}" y="{y}" xlink:href="#{}""##, self.choose(&["leaf", "pair"]))
            }
            10 if !self.closed.is_empty() => {
                let original = self.closed[(self.below)(self.closed.len())];
                format!(r##"use x="{w}" href="#e{original}""##)
            }
            _ => format!(r#"circle cx="{x}" cy="{y}" r="{}""#, w / 2),
        }
    }

    fn style(&mut self) -> String {
        let mut style = String::new();
        if (self.below)(5) > 0 {
            style += &format!(r#" fill="{}""#, self.choose(&COLORS));
        }
        if (self.below)(3) == 1 {
            let width = self.choose(&[1, 2, 5]);
            style += &format!(r#" stroke="{}" stroke-width="{width}""#, self.choose(&COLORS));
        }
        if (self.below)(3) == 1 {
            style += &format!(" {}", self.choose(&HAZARDS));
        }
        style
    }
}
