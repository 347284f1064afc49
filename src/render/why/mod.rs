//! `why`, in words.

mod power;
mod report;
mod steps;
mod unit;

pub(crate) use report::why;
