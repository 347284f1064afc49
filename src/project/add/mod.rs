//! `kharnage add`: another project is read whole, tried as a pack in memory, and only then written.

mod archive;
mod folder;
mod gathered;
mod pack;
mod trial;

pub(crate) use pack::Pack;
pub(crate) use trial::Added;
