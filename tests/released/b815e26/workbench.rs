//! A program that uses all of this release's library. It must compile and pass, unedited.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use kharnage::Workbench;

const _: fn() -> ExitCode = kharnage::main;

/// `release` is the folder that holds this file.
pub fn run(release: &Path) -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut bench: Workbench = Workbench::open(release.join("starter"))?;
    assert_eq!(bench.answers(), Vec::<String>::new());
    bench.execute("new humans dwarves --empty")?;
    bench.execute("set p2.army warrior crossbow")?;
    let said: String = bench.execute("do p1 assault 2")?;
    assert_eq!(said, "  p1 assaults with 2 points\n");
    assert_eq!(bench.answers(), ["target p2", "pass"]);

    bench.execute("target p2")?;
    let refusal: kharnage::Error = bench.execute("kill crossbow").unwrap_err();
    assert!(refusal.to_string().contains("warrior still stands in line 1 (rule 19)"));
    assert_eq!(bench.answers(), ["kill warrior", "pass"]);
    assert!(bench.execute("quit").is_err());

    bench.execute("new orcs undead --seed 6")?;
    while let Some(answer) = bench.answers().first() {
        bench.execute(answer)?;
    }
    assert_eq!(bench.execute("eval [p1.score, p2.score]")?, "  [12, 23]\n");

    assert!(Workbench::open("no such folder").is_err());
    let mut built_in = Workbench::starter();
    built_in.execute("new humans dwarves")?;
    assert!(built_in.answers()[0].starts_with("play "));
    Ok(())
}
