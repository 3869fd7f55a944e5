//! Runs the methods, whatever the kind of cost.
//!
//! | from the top | job |
//! |---|---|
//! | `solver` | Reduces the instance |
//! | `driver` | Splits it into components, which take turns |
//! | `rounds` | Searches one component |
//! | `portfolio`, `shares`, `account` | Give each method its work and memory, and merge what they find |

mod account;
mod driver;
mod portfolio;
mod rounds;
mod shares;
mod solver;

pub use account::{Account, Goal};
pub use portfolio::Portfolio;
pub use rounds::{Lineup, Search};
pub use solver::Solver;
