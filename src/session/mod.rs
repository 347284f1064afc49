//! Lines in, text out: a [`Table`](crate::table::Table) on a project, with the commands that reach
//! files. The prompt, scenarios and saved games all go through [`Session::execute`].

mod complete;
mod execute;

mod pin;
mod real;
mod run;
mod saving;
mod state;
#[cfg(test)]
mod tests;
mod typed;

pub(crate) use complete::takes_expression;
pub(crate) use real::{Bookmark, RealGame};
pub(crate) use run::{Run, Stopped};
pub(crate) use state::{Options, Reply, Session};
