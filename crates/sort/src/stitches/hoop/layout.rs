//! Packs the designs' bounding boxes into the hoop.
//!
//! Each box goes to the first free corner, by rows or by columns, among the largest rectangles that
//! are still free. Copies of one design then form a grid, and unturned no layout holds more. For
//! mixed or turned designs several orders are tried, and a tighter layout may exist.

use std::cell::Cell;

use crate::stitches::design::{Extent, Point};

/// Up to this many boxes, turning is tried from every row on.
const FEW_BOXES: usize = 200;

/// Whether a box is first tried turned, given its place in the order and its size.
type TurnRule<'a> = &'a dyn Fn(usize, Point) -> bool;

/// Where one copy goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub design: usize,
    /// The top left corner of its box, once it is turned.
    pub corner: Point,
    pub is_turned: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Layout<'a> {
    /// The size of each design.
    pub sizes: &'a [Point],
    pub hoop: Point,
    pub gap: i32,
    pub may_turn: bool,
}

fn turned(size: Point, is_turned: bool) -> Point {
    if is_turned { Point::new(size.y, size.x) } else { size }
}

impl Layout<'_> {
    /// A place for the given number of copies of each design, centered on the origin. They
    /// come design by design.
    pub fn places(self, copies: &[usize]) -> Option<Vec<Place>> {
        let mut places = self.pack(copies, &mut 0).or_else(|| {
            // Packing is a heuristic, so more copies may succeed where fewer failed.
            let most = self.most_copies(*copies.iter().max()? * 2);
            let mut places = self.pack(&vec![most; copies.len()], &mut 0)?;
            let mut found = vec![0; copies.len()];
            places.retain(|place| {
                found[place.design] += 1;
                found[place.design] <= copies[place.design]
            });
            copies.iter().all(|&count| count <= most).then_some(places)
        })?;
        let corners = |place: &Place| {
            [place.corner, place.corner + turned(self.sizes[place.design], place.is_turned)]
        };
        let center = Extent::of(places.iter().flat_map(corners)).center();
        places.iter_mut().for_each(|place| place.corner = place.corner - center);
        places.sort_by_key(|place| (place.design, place.corner.y, place.corner.x));
        Some(places)
    }

    /// How many copies of each design fit, up to `limit`.
    pub fn most_copies(self, limit: usize) -> usize {
        let (mut fitting, mut too_many) = (0, limit + 1);
        while fitting + 1 < too_many {
            let copies = fitting.midpoint(too_many);
            if self.fits(&vec![copies; self.sizes.len()]) {
                fitting = copies;
            } else {
                too_many = copies;
            }
        }
        fitting
    }

    /// A size with the gap on two of its sides.
    fn padded(self, size: Point) -> Point {
        Point::new((size.x + self.gap).max(1), (size.y + self.gap).max(1))
    }

    pub fn fits(self, copies: &[usize]) -> bool {
        self.fits_counting(copies, &mut 0)
    }

    /// Like [`Self::fits`], and adds to `work` in units of a few nanoseconds.
    pub fn fits_counting(self, copies: &[usize], work: &mut u64) -> bool {
        self.pack(copies, work).is_some()
    }

    /// Whether the hoop is as large as the copies with their gaps.
    pub fn has_area_for(self, copies: &[usize]) -> bool {
        let area = |size: Point| size.x as u128 * size.y as u128;
        let sizes = self.sizes.iter().zip(copies);
        let needed = sizes.map(|(&size, &count)| area(self.padded(size)) * count as u128);
        needed.sum::<u128>() <= area(self.padded(self.hoop))
    }

    fn pack(self, copies: &[usize], work: &mut u64) -> Option<Vec<Place>> {
        if !self.has_area_for(copies) {
            return None;
        }
        let work = Cell::from_mut(work);
        let area = |size: Point| i64::from(size.x) * i64::from(size.y);
        let size = |design: usize| self.padded(self.sizes[design]);
        let mut boxes: Vec<usize> =
            (0..).zip(copies).flat_map(|(design, &count)| vec![design; count]).collect();
        let keys: [&dyn Fn(Point) -> i64; 3] =
            [&|size| size.y.into(), &|size| size.x.into(), &area];
        let mut orders: Vec<Vec<usize>> = Vec::new();
        for key in keys {
            boxes.sort_by_key(|&design| (-key(size(design)), design));
            if !orders.contains(&boxes) {
                orders.push(boxes.clone());
            }
        }
        let attempt = |layout: Self, prefers_turned: TurnRule| {
            let mut ways = orders.iter().flat_map(|order| [(order, false), (order, true)]);
            ways.find_map(|(order, by_columns)| {
                layout.in_order(order, by_columns, prefers_turned, work)
            })
        };

        let unturned = attempt(Self { may_turn: false, ..self }, &|_, _| false);
        if unturned.is_some() || !self.may_turn {
            return unturned;
        }
        let counts = if boxes.len() <= FEW_BOXES {
            Vec::from_iter((0..=boxes.len()).rev())
        } else {
            vec![boxes.len(), 0]
        };
        let from_a_box_on = |count: usize| {
            attempt(self, &|number, _| number >= count)
                .or_else(|| attempt(self, &|number, _| number < count))
        };
        (counts.into_iter().find_map(from_a_box_on))
            .or_else(|| attempt(self, &|_, size| size.x < size.y))
            .or_else(|| attempt(self, &|_, size| size.x > size.y))
    }

    fn in_order(
        self,
        order: &[usize],
        by_columns: bool,
        turns: TurnRule,
        work: &Cell<u64>,
    ) -> Option<Vec<Place>> {
        let mut free = vec![Extent { min: Point::ORIGIN, max: self.padded(self.hoop) }];
        let place = |(number, &design): (usize, &usize)| {
            work.set(work.get() + 40 + 10 * free.len() as u64);
            let size = self.padded(self.sizes[design]);
            let first_corner = |is_turned: bool| {
                let size = turned(size, is_turned);
                let corners =
                    free.iter().filter(|room| room.contains(room.min + size)).map(|room| room.min);
                let corner = corners.min_by_key(|&corner| turned(corner, !by_columns))?;
                Some(Place { design, corner, is_turned })
            };
            let preferred = turns(number, size);
            let place = first_corner(preferred)
                .or_else(|| first_corner(!preferred).filter(|_| self.may_turn))?;
            let max = place.corner + turned(size, place.is_turned);
            take(&mut free, Extent { min: place.corner, max });
            Some(place)
        };
        order.iter().enumerate().map(place).collect()
    }
}

/// Replaces each free rectangle that `used` cuts by what is left of it on each side.
fn take(free: &mut Vec<Extent>, used: Extent) {
    let is_cut = |room: &mut Extent| {
        used.min.x < room.max.x
            && room.min.x < used.max.x
            && used.min.y < room.max.y
            && room.min.y < used.max.y
    };
    let sides = |Extent { min, max }| {
        [
            Extent { min, max: Point::new(used.min.x, max.y) },
            Extent { min, max: Point::new(max.x, used.min.y) },
            Extent { min: Point::new(used.max.x, min.y), max },
            Extent { min: Point::new(min.x, used.max.y), max },
        ]
    };
    let left: Vec<Extent> = free.extract_if(.., is_cut).flat_map(sides).collect();
    let holds =
        |outer: &Extent, inner: &Extent| outer.contains(inner.min) && outer.contains(inner.max);
    for room in left.into_iter().filter(|room| room.size().x > 0 && room.size().y > 0) {
        if !free.iter().any(|other| holds(other, &room)) {
            free.retain(|other| !holds(&room, other));
            free.push(room);
        }
    }
}
