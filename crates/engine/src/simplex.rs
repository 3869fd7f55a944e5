//! The dual simplex method, for linear programs whose rows and bounds change from one call to the next.
//!
//! Each row is a sum of columns, and has a variable of its own that holds that sum. Every variable
//! has two finite bounds, so any basis is a legal start. The inverse of the basis is kept whole,
//! which is quick for up to some hundreds of rows. No proof rests on anything here: the duals are
//! only proposals, from which each user works out its bound in whole numbers.

use crate::simd::vectorized;

/// A variable this near to a bound is within it, and a reduced cost this near to zero has either sign.
const TOLERANCE: f64 = 1e-7;
const LEAST_PIVOT: f64 = 1e-6;
const NEGLIGIBLE: f64 = 1e-11;
/// Rows of the inverse have room for a multiple of this many entries.
const LANES: usize = 8;
const NOT_BASIC: u32 = u32::MAX;

pub enum Status {
    /// The values are optimal.
    Optimal,
    /// The objective has passed the limit.
    Beyond,
    /// No values fit. These duals show an objective beyond the limit.
    Infeasible(Vec<f64>),
    Unfinished,
}

#[derive(Clone, Copy)]
pub struct Variable {
    pub cost: f64,
    pub least: f64,
    pub most: f64,
    pub value: f64,
    pub reduced: f64,
    /// Its place in the basis.
    place: u32,
}

impl Variable {
    pub fn is_basic(&self) -> bool {
        self.place != NOT_BASIC
    }

    fn excess(&self) -> f64 {
        self.value - self.value.clamp(self.least, self.most)
    }
}

/// All that a pivot changes.
#[derive(Default)]
pub struct State {
    pub variables: Vec<Variable>,
    pub objective: f64,
    basis: Vec<u32>,
    /// A row for each place in the basis.
    inverse: Vec<f64>,
    /// The squared length of each row of the inverse, for the rule of the steepest edge.
    weights: Vec<f64>,
}

impl State {
    pub fn copy_from(&mut self, other: &Self) {
        self.variables.clone_from(&other.variables);
        self.basis.clone_from(&other.basis);
        self.inverse.clone_from(&other.inverse);
        self.weights.clone_from(&other.weights);
        self.objective = other.objective;
    }
}

#[derive(Default)]
pub struct Simplex {
    pub state: State,
    /// Each variable's rows, and each row's variables, with their coefficients.
    columns: Vec<Vec<(u32, f32)>>,
    rows: Vec<Vec<(u32, f32)>>,
    /// The variable of each row.
    pub sums: Vec<usize>,
    stride: usize,
    pub pivots: usize,
    pub work: u64,
    pivot_row: Vec<f64>,
    pivot_column: Vec<f64>,
}

vectorized! {
    /// Subtracts a multiple of `other` from `row`, and returns the squared length of the result.
    fn subtract(row: &mut [f64], factor: f64, other: &[f64]) -> f64 {
        let mut squares = [0.0; LANES];
        for (own, other) in row.as_chunks_mut::<LANES>().0.iter_mut().zip(other.as_chunks::<LANES>().0) {
            for lane in 0..LANES {
                own[lane] -= factor * other[lane];
                squares[lane] += own[lane] * own[lane];
            }
        }
        squares.iter().sum()
    }
}

impl Simplex {
    pub fn bytes(&self) -> usize {
        self.state.inverse.capacity() * 8
            + self.rows.iter().map(|row| row.len() * 32).sum::<usize>()
    }

    /// Makes room for `rows` in all.
    pub fn reserve(&mut self, rows: usize) {
        let stride = rows.next_multiple_of(LANES);
        if stride > self.stride {
            let mut inverse = vec![0.0; self.rows.len() * stride];
            for (new, old) in
                inverse.chunks_mut(stride).zip(self.state.inverse.chunks(self.stride.max(1)))
            {
                new[..old.len()].copy_from_slice(old);
            }
            self.work += inverse.len() as u64 / 4;
            (self.state.inverse, self.stride) = (inverse, stride);
        }
    }

    /// Adds a variable that is not basic, and gives its number. Call [`refresh`](Self::refresh) next.
    pub fn add_column(&mut self, cost: f64, most: f64, entries: Vec<(u32, f32)>) -> usize {
        let number = self.columns.len();
        entries
            .iter()
            .for_each(|&(row, factor)| self.rows[row as usize].push((number as u32, factor)));
        self.work += entries.len() as u64 * 4 + 16;
        self.columns.push(entries);
        self.state.variables.push(Variable {
            cost,
            least: 0.0,
            most,
            value: 0.0,
            reduced: 0.0,
            place: NOT_BASIC,
        });
        number
    }

    /// Adds the plain sum of some variables, which becomes basic. Gives the number of its variable.
    pub fn add_row(
        &mut self,
        members: impl Iterator<Item = usize>,
        least: f64,
        most: f64,
    ) -> usize {
        let (row, number) = (self.rows.len(), self.columns.len());
        if row == self.stride {
            self.reserve(row + 4 * LANES);
        }
        let State { variables, inverse, basis, weights, .. } = &mut self.state;
        let (mut entries, mut value) = (vec![(number as u32, -1.0)], 0.0);
        let mut new = vec![0.0; self.stride];
        new[row] = -1.0;
        let mut weight = 1.0;
        for member in members {
            entries.push((member as u32, 1.0));
            self.columns[member].push((row as u32, 1.0));
            value += variables[member].value;
            if variables[member].is_basic() {
                weight = subtract(
                    &mut new,
                    -1.0,
                    &inverse[variables[member].place as usize * self.stride..],
                );
                self.work += self.stride as u64 / 8;
            }
        }
        self.work += entries.len() as u64 * 2;
        variables.push(Variable { cost: 0.0, least, most, value, reduced: 0.0, place: row as u32 });
        inverse.extend(new);
        basis.push(number as u32);
        weights.push(weight);
        self.columns.push(vec![(row as u32, -1.0)]);
        self.rows.push(entries);
        self.sums.push(number);
        number
    }

    /// Takes back the last [`add_row`](Self::add_row). The state must be as that left it.
    pub fn pop_row(&mut self) {
        for (member, _) in self.rows.pop().into_iter().flatten() {
            self.columns[member as usize].pop();
        }
        self.columns.pop();
        self.sums.pop();
        let State { variables, inverse, basis, weights, .. } = &mut self.state;
        variables.pop();
        basis.pop();
        weights.pop();
        inverse.truncate(basis.len() * self.stride);
    }

    /// Makes basic as many of the `wanted` variables as are independent. Call [`refresh`](Self::refresh) next.
    pub fn set_basis(&mut self, wanted: &[bool]) {
        for entering in 0..wanted.len() {
            if wanted[entering] && !self.state.variables[entering].is_basic() {
                self.find_pivot_column(entering);
                let places =
                    (0..self.rows.len()).filter(|&place| !wanted[self.state.basis[place] as usize]);
                let size = |place: &usize| self.pivot_column[*place].abs();
                if let Some(place) = places.max_by(|a, b| size(a).total_cmp(&size(b)))
                    && size(&place) > LEAST_PIVOT
                {
                    self.exchange(place, entering);
                }
            }
        }
    }

    pub fn duals(&self) -> Vec<f64> {
        self.sums.iter().map(|&sum| self.state.variables[sum].reduced).collect()
    }

    /// Works out reduced costs and values anew, after bounds or columns have changed.
    pub fn refresh(&mut self) {
        let State { variables, inverse, basis, objective, .. } = &mut self.state;
        let mut duals = vec![0.0; self.stride];
        for (row, &basic) in inverse.chunks(self.stride).zip(basis.iter()) {
            subtract(&mut duals, -variables[basic as usize].cost, row);
        }
        let mut rest = vec![0.0; self.rows.len()];
        for (variable, column) in
            variables.iter_mut().zip(&self.columns).filter(|own| !own.0.is_basic())
        {
            let priced: f64 =
                column.iter().map(|&(row, factor)| duals[row as usize] * f64::from(factor)).sum();
            variable.reduced = variable.cost - priced;
            let stays_high = variable.value >= variable.most && variable.reduced < TOLERANCE;
            variable.value = if variable.reduced < -10.0 * TOLERANCE || stays_high {
                variable.most
            } else {
                variable.least
            };
            if variable.value != 0.0 {
                column.iter().for_each(|&(row, factor)| {
                    rest[row as usize] -= variable.value * f64::from(factor)
                });
            }
            self.work += column.len() as u64 / 2 + 1;
        }
        let rest: Vec<(usize, f64)> =
            rest.into_iter().enumerate().filter(|own| own.1 != 0.0).collect();
        for (row, &basic) in inverse.chunks(self.stride).zip(basis.iter()) {
            let variable = &mut variables[basic as usize];
            (variable.value, variable.reduced) =
                (rest.iter().map(|&(at, amount)| row[at] * amount).sum(), 0.0);
        }
        *objective = variables.iter().map(|variable| variable.cost * variable.value).sum();
        self.work += (basis.len() * (self.stride / 8 + rest.len() / 3)) as u64;
    }

    /// Pivots until the objective passes `limit`, or for at most `most_pivots`.
    pub fn solve(&mut self, limit: f64, most_pivots: usize) -> Status {
        for _ in 0..most_pivots {
            if self.state.objective > limit {
                return Status::Beyond;
            }
            let Some((place, excess)) = self.choose_leaving() else { return Status::Optimal };
            self.find_pivot_row(place);
            let Some(entering) = self.choose_entering(excess.signum()) else {
                let length = (limit - self.state.objective + 1.0) * 2.0 / excess;
                let ray = &self.state.inverse[place * self.stride..];
                return Status::Infeasible(
                    self.duals().iter().zip(ray).map(|(dual, step)| dual + length * step).collect(),
                );
            };
            self.pivot(place, excess, entering);
        }
        Status::Unfinished
    }

    fn choose_leaving(&self) -> Option<(usize, f64)> {
        let State { variables, basis, weights, .. } = &self.state;
        let (mut chosen, mut steepest) = (None, 0.0);
        for (place, (&basic, weight)) in basis.iter().zip(weights).enumerate() {
            let excess = variables[basic as usize].excess();
            if excess.abs() > TOLERANCE && excess * excess > steepest * weight {
                (chosen, steepest) = (Some((place, excess)), excess * excess / weight);
            }
        }
        chosen
    }

    fn find_pivot_row(&mut self, place: usize) {
        self.pivot_row.clear();
        self.pivot_row.resize(self.columns.len(), 0.0);
        for (row, &part) in self.rows.iter().zip(&self.state.inverse[place * self.stride..]) {
            if part.abs() > NEGLIGIBLE {
                row.iter().for_each(|&(own, factor)| {
                    self.pivot_row[own as usize] += part * f64::from(factor)
                });
                self.work += row.len() as u64 / 3;
            }
        }
        self.work += (self.rows.len() + self.columns.len()) as u64;
    }

    fn find_pivot_column(&mut self, entering: usize) {
        let column = &self.columns[entering];
        let times = |row: &[f64]| {
            column.iter().map(|&(at, factor)| row[at as usize] * f64::from(factor)).sum::<f64>()
        };
        self.pivot_column.clear();
        self.pivot_column.extend(self.state.inverse.chunks(self.stride).map(times));
        self.work += (self.rows.len() * (column.len() + 2) / 3) as u64;
    }

    /// Harris's test: of the variables whose reduced costs reach zero about first, the one with the
    /// largest pivot.
    fn choose_entering(&self, sign: f64) -> Option<usize> {
        let mut candidates = Vec::new();
        let mut longest = f64::INFINITY;
        for (number, (&entry, variable)) in
            self.pivot_row.iter().zip(&self.state.variables).enumerate()
        {
            if entry.abs() < LEAST_PIVOT || variable.is_basic() || variable.least == variable.most {
                continue;
            }
            let side = if variable.value == variable.least { 1.0 } else { -1.0 };
            let (rate, room) = (entry * sign * side, (variable.reduced * side).max(0.0));
            if rate > 0.0 && room <= longest * rate {
                longest = longest.min((room + TOLERANCE) / rate);
                candidates.push((number, rate, room));
            }
        }
        let first = candidates.into_iter().filter(|&(_, rate, room)| room <= longest * rate);
        first.max_by(|a, b| a.1.total_cmp(&b.1)).map(|candidate| candidate.0)
    }

    fn pivot(&mut self, place: usize, excess: f64, entering: usize) {
        self.find_pivot_column(entering);
        let State { variables, basis, objective, .. } = &mut self.state;
        let step = excess / self.pivot_column[place];
        let dual_step = variables[entering].reduced / self.pivot_row[entering];
        *objective += variables[entering].reduced * step;
        for (variable, entry) in variables.iter_mut().zip(&self.pivot_row) {
            variable.reduced -= dual_step * entry;
        }
        for (&basic, entry) in basis.iter().zip(&self.pivot_column) {
            variables[basic as usize].value -= step * entry;
        }
        variables[entering].value += step;
        let leaving = &mut variables[basis[place] as usize];
        leaving.value = if excess > 0.0 { leaving.most } else { leaving.least };
        self.exchange(place, entering);
        self.pivots += 1;
    }

    /// Puts `entering`, whose pivot column has been found, into the basis at `place`.
    fn exchange(&mut self, place: usize, entering: usize) {
        let State { variables, basis, inverse, weights, .. } = &mut self.state;
        variables[basis[place] as usize].place = NOT_BASIC;
        variables[entering].place = place as u32;
        basis[place] = entering as u32;
        let factor = 1.0 / self.pivot_column[place];
        let own = &mut inverse[place * self.stride..][..self.stride];
        own.iter_mut().for_each(|entry| {
            *entry = if entry.abs() > NEGLIGIBLE { *entry * factor } else { 0.0 }
        });
        weights[place] *= factor * factor;
        let own = own.to_vec();
        for (other, (row, &entry)) in
            inverse.chunks_mut(self.stride).zip(&self.pivot_column).enumerate()
        {
            if other != place && entry.abs() > NEGLIGIBLE {
                weights[other] = subtract(row, entry, &own);
                self.work += self.stride as u64 / 10;
            }
        }
    }
}
