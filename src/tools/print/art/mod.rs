//! Reads art from the project, and refuses what would cost too much to draw.

mod load;
mod references;
mod svg;
