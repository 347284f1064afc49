//! The lines of scenarios that cannot be run, and the names that the others use.

use std::collections::BTreeSet;

use super::words;
use crate::content::{Diagnostic, Source};
use crate::project::Project;

#[derive(Default)]
pub(super) struct Scenarios {
    pub count: usize,
    /// The words of the commands that can bring a script into play.
    pub named: BTreeSet<String>,
    /// The words of those that can make up a Unit, an icon or an attack kind.
    pub invented: BTreeSet<String>,
}

pub(super) fn read(project: &Project, findings: &mut Vec<Diagnostic>) -> Scenarios {
    let mut scenarios = Scenarios::default();
    for path in project.scenarios() {
        scenarios.count += 1;
        let decode = |bytes: Vec<u8>| {
            crate::content::text::decode(&bytes).map_err(|why| format!("cannot read {path}: {why}"))
        };
        match project.read(&path).and_then(decode) {
            Ok(text) => scenarios.add(&Source::new(path, text)),
            Err(why) => findings.push(Diagnostic::error(why)),
        }
    }
    scenarios
}

impl Scenarios {
    fn add(&mut self, source: &Source) {
        for line in source.text.lines() {
            let line = line.split(" #").next().unwrap_or_default().trim_start();
            let mut rest = words(line).skip_while(|word| word == "reject" || word == "why");
            match rest.next().as_deref().filter(|_| !line.starts_with('#')) {
                Some("give" | "do") => self.named.extend(rest),
                Some("new" | "define") => {
                    let rest: Vec<_> = rest.collect();
                    self.named.extend(rest.clone());
                    self.invented.extend(rest);
                }
                _ => {}
            }
        }
    }
}
