//! An earlier revision is read whole, or refused with the remedy.

use std::os::unix::fs::symlink;
use std::process::Command;

use crate::support::{BINARY, Folder, Run};

const SVG: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'/>";
const ONE_CHANGE: &str = "print 1 × elves.scout\no.pdf: 1 card, 1 page\n";

#[track_caller]
fn git(folder: &Folder, line: &str) {
    let mut git = Command::new("git");
    git.current_dir(folder.path()).env("GIT_CONFIG_GLOBAL", "/dev/null");
    for setting in ["user.name=a", "user.email=a@example.org", "protocol.file.allow=always"] {
        git.args(["-c", setting]);
    }
    let output = git.args(line.split(' ')).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
}

fn commit(folder: &Folder, repository: &str) {
    for line in ["init", "config uploadpack.allowFilter true", "add -A", "commit -m a"] {
        git(folder, &format!("-C {repository} {line}"));
    }
}

/// A repository `p`, with a project in `game`, whose last commit changes only `scout`. The other
/// Unit has art of an odd extension behind two links, and a script from a submodule.
fn history() -> Folder {
    let folder = Folder::empty();
    folder.write("lib/tough.rhai", "//! +1.\nfn defence(me, value) { value + 1 }");
    commit(&folder, "lib");
    let elves = |defence| {
        let same = "{ line = 1, defence = 1, art = 'art/a.jfif', abilities = ['tough'] }";
        let text = format!("[units]\nsame = {same}\nscout = {{ line = 1, defence = {defence} }}");
        folder.write("p/game/factions/elves.toml", text);
    };
    elves(1);
    folder.write("p/game/kharnage.toml", "").write("p/game/pictures/real", SVG);
    symlink("pictures", folder.path().join("p/game/art")).unwrap();
    symlink("real", folder.path().join("p/game/pictures/a.jfif")).unwrap();
    git(&folder, "-C p init");
    git(&folder, "-C p submodule add ../lib game/scripts/lib");
    commit(&folder, "p");
    elves(2);
    commit(&folder, "p");
    folder
}

fn changes(folder: &Folder, repository: &str) -> Run {
    folder.run(&[
        "-C",
        &format!("{repository}/game"),
        "print",
        "-o",
        "o.pdf",
        "--changed-since",
        "HEAD~1",
    ])
}

fn clone(folder: &Folder, flag: &str, name: &str) {
    let from = folder.path().join("p");
    git(folder, &format!("clone --recurse-submodules {flag} file://{} {name}", from.display()));
}

#[test]
fn links_submodules_and_art_of_any_extension_are_read() {
    assert_eq!(changes(&history(), "p").exits(0).stdout, ONE_CHANGE);
}

#[test]
fn what_a_clone_lacks_is_refused_with_a_remedy_that_works() {
    let folder = history();
    for (name, flag, remedy) in [
        ("blobless", "--filter=blob:none", "fetch --refetch --no-filter"),
        ("treeless", "--filter=tree:0", "fetch --refetch --no-filter"),
        ("shallow", "--depth=1", "fetch --unshallow --tags"),
    ] {
        clone(&folder, flag, name);
        changes(&folder, name).exits(2).complains(remedy);
        git(&folder, &format!("-C {name} {remedy}"));
        assert_eq!(changes(&folder, name).exits(0).stdout, ONE_CHANGE, "{name}");
    }
    git(&folder, "-C p submodule deinit --all");
    folder.write("p/game/scripts/tough.rhai", folder.read("lib/tough.rhai"));
    changes(&folder, "p").exits(2).complains("git submodule update --init");
}

#[test]
fn old_art_that_a_clone_lacks_is_refused() {
    let folder = history();
    folder.write("p/game/pictures/real", SVG.replace('9', "8"));
    commit(&folder, "p");
    clone(&folder, "--filter=blob:none", "q");
    changes(&folder, "q").exits(2).complains("does not have pictures/real");
}

#[test]
fn a_hook_of_a_worktree_reads_the_projects_own_folder() {
    let folder = history();
    git(&folder, "-C p worktree add ../w");
    git(&folder, "-C w submodule update --init");
    let mut hook = Command::new(BINARY);
    hook.current_dir(folder.path().join("w")).env("XDG_DATA_HOME", folder.path());
    hook.env("GIT_DIR", folder.path().join("p/.git/worktrees/w"));
    let output = hook.args("-C game print -o o.pdf --changed-since HEAD~1".split(' ')).output();
    assert_eq!(String::from_utf8_lossy(&output.unwrap().stdout), ONE_CHANGE);
}
