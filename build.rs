//! The starter set and the page are built into the binary, so an edit to them must rebuild the binary.

fn main() {
    for path in ["kharnage.toml", "factions", "scripts", "scenarios", "assets/web"] {
        println!("cargo::rerun-if-changed={path}");
    }
}
