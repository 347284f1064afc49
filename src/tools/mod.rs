//! One job of the user's each. None imports another.

pub(crate) mod assist;
pub(crate) mod check;
pub(crate) mod lab;
pub(crate) mod print;
pub(crate) mod scenario;
pub(crate) mod sheets;
