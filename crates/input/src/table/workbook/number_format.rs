//! The number formats of .xlsx that make names and times, such as `0000`, `"T"00` and `h:mm`.
//!
//! Thousands are not grouped, since a comma parts the ids of a list. Percentages, fractions,
//! exponents and conditions are not applied.

use super::shown::ClockStyle;

/// Excel takes no longer code.
const LONGEST_CODE: usize = 255;

pub(super) enum NumberFormat {
    Digits(Vec<Piece>),
    Clock(ClockStyle),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Piece {
    /// `0`, which is a zero where the number has no digit.
    Digit,
    /// `#` or `?`.
    OptionalDigit,
    Point,
    /// `General`.
    WholeValue,
    Text(char),
}

impl NumberFormat {
    /// Reads the part of `code` that is for numbers above zero.
    pub(super) fn parse(code: &str) -> Option<Self> {
        if code.len() > LONGEST_CODE || code.eq_ignore_ascii_case("general") {
            return None;
        }
        let (mut pieces, mut letters) = (Vec::new(), String::new());
        let mut rest = code.chars();
        while let Some(c) = rest.next() {
            match c {
                ';' => break,
                '"' => pieces.extend(rest.by_ref().take_while(|&c| c != '"').map(Piece::Text)),
                '\\' => pieces.extend(rest.next().map(Piece::Text)),
                // These pad a cell with the width of the next character, or with copies of it.
                '_' | '*' => _ = rest.next(),
                '[' => {
                    let inside: String = rest.by_ref().take_while(|&c| c != ']').collect();
                    if inside.starts_with(['<', '>', '=']) {
                        return None;
                    } else if let Some(currency) = inside.strip_prefix('$') {
                        pieces.extend(currency.chars().take_while(|&c| c != '-').map(Piece::Text));
                    } else if inside.chars().all(|c| "hmsHMS".contains(c)) {
                        letters += &inside.to_lowercase();
                    }
                }
                '0' => pieces.push(Piece::Digit),
                '#' | '?' => pieces.push(Piece::OptionalDigit),
                '.' if !pieces.contains(&Piece::Point) => pieces.push(Piece::Point),
                ',' => {}
                'G' | 'g' if rest.as_str().to_lowercase().starts_with("eneral") => {
                    rest.nth("eneral".len() - 1);
                    pieces.push(Piece::WholeValue);
                }
                _ if "%/@dehmsyDEHMSY".contains(c) => letters.push(c.to_ascii_lowercase()),
                _ => pieces.push(Piece::Text(c)),
            }
        }
        if letters.is_empty() {
            return Some(Self::Digits(pieces));
        }
        let is_time = letters.contains(['h', 's']) || code.to_lowercase().contains("[m");
        let style = ClockStyle {
            pads_hours: letters.contains("hh"),
            hides_seconds: !letters.contains('s'),
        };
        (is_time && !letters.contains(['d', 'y'])).then_some(Self::Clock(style))
    }
}

/// Sets the digits of `bare` into `pieces`. It never rounds.
pub(super) fn apply(pieces: &[Piece], bare: &str) -> String {
    let (whole, fraction) = bare.split_once('.').unwrap_or((bare, ""));
    let point = pieces.iter().position(|&piece| piece == Piece::Point).unwrap_or(pieces.len());
    let is_digit = |piece: &Piece| matches!(piece, Piece::Digit | Piece::OptionalDigit);
    let last = pieces.iter().rposition(is_digit);
    let mut places_left = pieces[..point].iter().filter(|piece| is_digit(piece)).count();
    let (mut whole, mut fraction) = (whole, fraction.chars());
    let mut text = String::new();
    for (at, piece) in pieces.iter().enumerate() {
        match piece {
            Piece::Text(c) => text.push(*c),
            Piece::WholeValue => text += bare,
            Piece::Point => text.push('.'),
            _ if at < point => {
                places_left -= 1;
                // The first place takes all the digits that the others have no room for.
                let count = whole.len().saturating_sub(places_left);
                if count == 0 && *piece == Piece::Digit {
                    text.push('0');
                }
                text += &whole[..count];
                whole = &whole[count..];
            }
            _ => match fraction.next() {
                Some(digit) => text.push(digit),
                None if *piece == Piece::Digit => text.push('0'),
                None => {}
            },
        }
        if Some(at) == last && !fraction.as_str().is_empty() {
            if at < point {
                text.push('.');
            }
            text.extend(fraction.by_ref());
        }
    }
    text.trim().to_owned()
}
