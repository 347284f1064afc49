//! Reads art from the project, and refuses what would cost too much to draw.

mod gallery;
mod load;
mod references;
mod svg;

pub(super) use gallery::Gallery;
