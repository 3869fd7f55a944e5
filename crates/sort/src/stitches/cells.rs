//! A set of places on the cloth, as a bitmap of cells 0.2 mm wide that stores only the tiles in use.

use hashbrown::{HashMap, HashSet};

use super::design::Point;

/// The side of a cell, in tenths of a millimetre.
const CELL: i32 = 2;
/// The side of a tile, in cells.
const TILE: i32 = 32;
const ROWS: usize = TILE as usize;
/// Half the width of each row of a disc 1.4 mm across, beside its middle cell.
const DISC: [u32; 7] = [2, 3, 3, 3, 3, 3, 2];
/// Satin or fill holds the disc at this many cells, 1 mm². A knot holds it at fewer.
const LEAST_SOLID_CELLS: u32 = 25;

/// A bit for each cell.
type Tile = [u32; ROWS];
/// A tile in the middle of its eight neighbours.
type Surroundings = [u128; 3 * ROWS];

#[derive(Default)]
pub(super) struct Cells {
    /// No tile is empty.
    tiles: HashMap<Point, Tile>,
}

impl Cells {
    /// The cells that the middle of the thread passes through.
    pub fn along(lines: &[Vec<Point>]) -> Self {
        let mut cells = Self::default();
        for stitch in lines.iter().flat_map(|line| line.windows(2)) {
            cells.draw(stitch[0], stitch[1]);
        }
        cells
    }

    fn draw(&mut self, from: Point, to: Point) {
        let mut cells = points_between(from, to, CELL).map(cell_of).peekable();
        while let Some(tile) = cells.peek().copied().map(tile_of) {
            let rows = self.tiles.entry(tile).or_default();
            while let Some(cell) = cells.next_if(|&cell| tile_of(cell) == tile) {
                rows[cell.y.rem_euclid(TILE) as usize] |= 1 << cell.x.rem_euclid(TILE);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    pub fn contains(&self, point: Point) -> bool {
        let cell = cell_of(point);
        let Some(rows) = self.tiles.get(&tile_of(cell)) else { return false };
        rows[cell.y.rem_euclid(TILE) as usize] >> cell.x.rem_euclid(TILE) & 1 == 1
    }

    pub fn add(&mut self, other: &Self) {
        for (&tile, added) in &other.tiles {
            let rows = self.tiles.entry(tile).or_default();
            for (row, bits) in rows.iter_mut().zip(added) {
                *row |= bits;
            }
        }
    }

    /// The share of these cells that `other` has too, from 0 to 1.
    pub fn share_in(&self, other: &Self) -> f64 {
        let mut all = 0;
        let mut shared = 0;
        for (tile, rows) in &self.tiles {
            all += u64::from(count(rows));
            if let Some(others) = other.tiles.get(tile) {
                shared += u64::from(count(&std::array::from_fn(|y| rows[y] & others[y])));
            }
        }
        shared as f64 / all.max(1) as f64
    }

    /// These cells and those up to `reach` tenths of a millimetre away, across and down. The reach
    /// is less than a tile's side.
    pub fn grown(&self, reach: i32) -> Self {
        let reach = (reach / CELL) as usize;
        let places: HashSet<Point> = self.tiles.keys().flat_map(|&tile| around(tile)).collect();
        Self::of_tiles(places.into_iter(), |tile| {
            let rows = self.surroundings(tile);
            std::array::from_fn(|y| {
                let near = &rows[ROWS + y - reach..=ROWS + y + reach];
                let mut row = near.iter().fold(0, |all, row| all | row);
                for _ in 0..reach {
                    row |= row << 1 | row >> 1;
                }
                (row >> TILE) as u32
            })
        })
    }

    /// The inner cells of satins and fills, if these cells are the path of the thread.
    pub fn solid(&self) -> Self {
        let covered = Self::of_tiles(self.tiles.keys().copied(), |tile| self.disc_centers(tile));
        Self::of_tiles(covered.tiles.keys().copied(), |tile| {
            let nearby: u32 = around(tile).filter_map(|it| covered.tiles.get(&it)).map(count).sum();
            if nearby >= LEAST_SOLID_CELLS { covered.tiles[&tile] } else { Tile::default() }
        })
    }

    /// The cells of a tile at which thread covers the whole disc.
    fn disc_centers(&self, tile: Point) -> Tile {
        let rows = self.surroundings(tile);
        // Thread covers a cell to each side of its middle, which joins rows up to 0.6 mm apart.
        let covered = |y: usize| {
            let row = rows[y - 1] | rows[y] | rows[y + 1];
            row << 1 | row | row >> 1
        };
        std::array::from_fn(|center| {
            let mut centers = u128::MAX;
            for (y, half_width) in (ROWS + center - DISC.len() / 2..).zip(DISC) {
                let mut row = covered(y);
                for _ in 0..half_width {
                    row &= row << 1 & row >> 1;
                }
                centers &= row;
            }
            (centers >> TILE) as u32
        })
    }

    fn of_tiles(places: impl Iterator<Item = Point>, rows_of: impl Fn(Point) -> Tile) -> Self {
        let tiles = places.map(|tile| (tile, rows_of(tile)));
        Self { tiles: tiles.filter(|(_, rows)| *rows != Tile::default()).collect() }
    }

    fn surroundings(&self, middle: Point) -> Surroundings {
        let mut rows = [0; 3 * ROWS];
        for tile in around(middle) {
            let Some(bits) = self.tiles.get(&tile) else { continue };
            let Point { x: across, y: down } = tile - middle + Point::new(1, 1);
            for (row, &bits) in rows[down as usize * ROWS..].iter_mut().zip(bits) {
                *row |= u128::from(bits) << (across * TILE);
            }
        }
        rows
    }
}

/// Points from `from` to `to`, with both, that are at most `pitch` apart across and down.
pub(super) fn points_between(from: Point, to: Point, pitch: i32) -> impl Iterator<Item = Point> {
    let by = to - from;
    let steps = by.reach() / pitch + 1;
    (0..=steps).map(move |step| from + Point::new(by.x * step / steps, by.y * step / steps))
}

fn cell_of(point: Point) -> Point {
    Point::new(point.x.div_euclid(CELL), point.y.div_euclid(CELL))
}

fn tile_of(cell: Point) -> Point {
    Point::new(cell.x.div_euclid(TILE), cell.y.div_euclid(TILE))
}

/// A tile and its eight neighbours.
fn around(tile: Point) -> impl Iterator<Item = Point> {
    (-1..=1).flat_map(move |down| (-1..=1).map(move |across| tile + Point::new(across, down)))
}

fn count(rows: &Tile) -> u32 {
    rows.iter().map(|row| row.count_ones()).sum()
}
