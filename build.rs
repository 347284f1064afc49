//! The starter set is built into the binary, so an edit to it must rebuild the binary.

fn main() {
    for path in ["kharnage.toml", "factions", "scripts", "scenarios"] {
        println!("cargo::rerun-if-changed={path}");
    }
}
