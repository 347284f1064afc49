//! `why`, in words.

mod report;
mod steps;
mod unit;

pub(crate) use report::why;
