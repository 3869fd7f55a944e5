//! `brushplan generate`.

use std::io::{self, Write};

use brushplan_input::generate_boards;
use clap::{Subcommand, value_parser};

const EXAMPLE: &str = "\
Example:
  brushplan generate board --rectangles 15 --colors 4 --seed 1 --count 1000 > boards.in";

/// Write random problems
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(Subcommand)]
enum Kind {
    /// Write fully tiled boards in the judge's format
    ///
    /// Up to 50 rectangles, coordinates stay within the contest's 0 to 99.
    #[command(after_help = EXAMPLE)]
    Board {
        /// The number of rectangles in each board
        #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000_000))]
        rectangles: u32,

        /// Colors are drawn from 1 to K
        #[arg(long, value_name = "K", value_parser = value_parser!(u32).range(1..))]
        colors: u32,

        /// The same seed gives the same boards on every machine
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,

        /// The number of boards
        #[arg(long, value_name = "M", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
        count: u32,
    },
}

pub fn run(args: &Args, out: &mut impl Write) -> io::Result<()> {
    let Kind::Board { rectangles, colors, seed, count } = args.kind;
    writeln!(out, "{count}")?;
    for board in generate_boards(rectangles as usize, colors, seed).take(count as usize) {
        write!(out, "{board}")?;
    }
    Ok(())
}
