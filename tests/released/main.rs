//! Each release's program on the library. `tests/suite/released.rs` opens the rest of its folder.
//!
//! This is a crate apart, as the suite does not link the library: with Rhai's `smartstring` in a
//! crate, `String + &String` no longer compiles there.

use std::path::Path;

#[path = "b815e26/workbench.rs"]
mod b815e26;

#[test]
fn the_program_of_b815e26_still_runs() {
    b815e26::run(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/b815e26")).unwrap();
}
