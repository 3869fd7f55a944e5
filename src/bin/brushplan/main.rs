//! The `brushplan` command.

fn main() {}
