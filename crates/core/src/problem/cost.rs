//! An exact decimal amount.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;
use std::str::FromStr;

/// Enough for every digit that a spreadsheet keeps of a third.
const DECIMALS: u32 = 18;
const ONE: u128 = 10u128.pow(DECIMALS);
/// The largest cost that is read. Sums of any plan that fits in memory then stay exact.
const LARGEST: u128 = 1_000_000_000_000;

/// An amount of zero or more, in whatever unit the user keeps. Sums are exact.
///
/// ```
/// use brushplan::Cost;
///
/// let total = "0.1".parse::<Cost>()? + "0.2".parse()? + Cost::from(2);
/// assert_eq!(total.to_string(), "2.3");
/// # Ok::<(), brushplan::ParseCostError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(#[doc(hidden)] pub u128);

/// Why a text is not a [`Cost`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseCostError {
    /// It is not a decimal number.
    #[error("a cost is a number such as 5 or 2.5")]
    NotANumber,
    /// It is below zero.
    #[error("a cost cannot be negative")]
    Negative,
    /// It is over a million million.
    #[error("a cost is at most {LARGEST}")]
    TooLarge,
    /// It has more than 18 decimal places.
    #[error("a cost has at most {DECIMALS} decimal places")]
    TooFine,
}

impl Cost {
    /// No cost.
    pub const ZERO: Self = Self(0);
    #[doc(hidden)]
    pub const ONE: Self = Self(ONE);
    /// Stands for a forbidden change. It is above every real cost, and millions of it can be added.
    #[doc(hidden)]
    pub const NEVER: Self = Self(1 << 103);

    /// The cost of `count` pick-ups where no machine is described.
    #[doc(hidden)]
    pub fn of_count(count: usize) -> Self {
        Self(count as u128 * ONE)
    }

    /// Without its fraction.
    #[doc(hidden)]
    pub fn whole(self) -> usize {
        (self.0 / ONE) as usize
    }

    /// A time as minutes, to the nearest millionth of one.
    #[doc(hidden)]
    pub fn of_seconds(seconds: Self) -> Self {
        const MILLIONTH: u128 = ONE / 1_000_000;
        Self((seconds.0 + 30 * MILLIONTH) / (60 * MILLIONTH) * MILLIONTH)
    }

    /// Reads a sum of costs, which may be larger than any one of them.
    #[doc(hidden)]
    pub fn parse_total(text: &str) -> Result<Self, ParseCostError> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (number, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let exponent: i32 = exponent.parse().map_err(|_| ParseCostError::NotANumber)?;
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let digits = [whole, fraction].concat();
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(ParseCostError::NotANumber);
        }
        let significant = digits.trim_end_matches('0');
        if significant.is_empty() {
            return Ok(Self::ZERO);
        }
        if text.starts_with('-') {
            return Err(ParseCostError::Negative);
        }
        let zeros = i64::from(DECIMALS) + i64::from(exponent) + whole.len() as i64
            - significant.len() as i64;
        let zeros = u32::try_from(zeros).map_err(|_| ParseCostError::TooFine)?;
        let units = || significant.parse::<u128>().ok()?.checked_mul(10u128.checked_pow(zeros)?);
        units().map(Self).ok_or(ParseCostError::TooLarge)
    }
}

impl From<u32> for Cost {
    fn from(whole: u32) -> Self {
        Self(u128::from(whole) * ONE)
    }
}

impl FromStr for Cost {
    type Err = ParseCostError;

    /// Reads `5`, `2.5`, `.5` or `1e-3`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Self::parse_total(text)? {
            cost if cost.0 > LARGEST * ONE => Err(ParseCostError::TooLarge),
            cost => Ok(cost),
        }
    }
}

impl fmt::Display for Cost {
    /// The shortest exact decimal form, which is also a JSON number.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format!("{}.{:02$}", self.0 / ONE, self.0 % ONE, DECIMALS as usize);
        f.pad_integral(true, "", text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::ZERO, Self::add)
    }
}

#[cfg(test)]
mod tests {
    use super::ParseCostError::*;
    use super::*;

    #[test]
    fn it_reads_and_writes_decimals_exactly() {
        let again = |text: &str| text.parse::<Cost>().map(|cost| cost.to_string());
        for (text, shortest) in [
            ("0", "0"),
            ("-0.0", "0"),
            ("100", "100"),
            ("+02.50", "2.5"),
            (".5", "0.5"),
            ("5.", "5"),
            ("1E3", "1000"),
            ("8.33333333333333e-2", "0.0833333333333333"),
            ("1000000000000", "1000000000000"),
        ] {
            assert_eq!(again(text).as_deref(), Ok(shortest));
        }
        for text in ["", ".", "1,5", "1.2.3", "NaN", "inf", "5 min", "1e", "--1"] {
            assert_eq!(again(text), Err(NotANumber), "{text}");
        }
        assert_eq!(again("-1"), Err(Negative));
        assert_eq!(again("1e-19"), Err(TooFine));
        assert_eq!(again("1000000000000.5"), Err(TooLarge));
        assert_eq!(again("1e2000000000"), Err(TooLarge));
    }
}
