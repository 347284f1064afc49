//! A transcript against its snapshot: whether they differ, where first, and how.

pub(super) mod cause;
mod diff;
mod transcript;

pub(super) use cause::Cause;
pub(super) use diff::Diff;
pub(super) use transcript::{Transcript, is_command};
