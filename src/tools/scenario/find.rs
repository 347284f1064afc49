//! Which scenarios a run is about, and which snapshot files belong to each.

use std::collections::BTreeMap;

use crate::base::text::{self, fold};
use crate::base::{Diagnostic, Diagnostics};
use crate::project::Project;

const SCENARIO: &str = ".scenario";
const SNAPSHOT: &str = ".snap";
const PENDING: &str = ".snap.new";

/// A scenario and its files. Paths are from the project's folder.
#[derive(Clone, Debug)]
pub(super) struct Case {
    pub path: String,
    /// Where its snapshot is, or would be.
    pub snapshot: String,
    pub has_snapshot: bool,
    /// The transcript that waits for review, if one does.
    pub pending: Option<String>,
    /// An earlier scenario with the same name but for letter case, which has the snapshot.
    pub twin: Option<String>,
}

impl Case {
    /// A file that is not among the scenarios, such as a saved game.
    pub fn alone(path: &str) -> Case {
        let (snapshot, has_snapshot, pending, twin) = Default::default();
        Case { path: path.to_owned(), snapshot, has_snapshot, pending, twin }
    }

    /// Its path inside the scenarios' folder, with no extension.
    pub fn name(&self) -> &str {
        name_of(&self.path[..self.path.len() - SCENARIO.len()])
    }

    pub fn pending_path(&self) -> String {
        self.pending.clone().unwrap_or_else(|| format!("{}.new", self.snapshot))
    }
}

pub(super) struct Found {
    /// By path.
    pub cases: Vec<Case>,
    /// Snapshots with no scenario.
    pub stale: Vec<String>,
    /// Why any folder was left out.
    pub skipped: Vec<String>,
}

fn without<'a>(path: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, end) = path.split_at_checked(path.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(stem)
}

fn name_of(stem: &str) -> &str {
    stem.split_once('/').map_or(stem, |(_, name)| name)
}

impl Found {
    /// It is an error for any one filter to match nothing.
    pub fn among(project: &Project, filters: &[String]) -> Result<Found, Diagnostics> {
        let (paths, skipped) = project.scenario_folder();
        let filters: Vec<_> = filters.iter().map(|typed| Filter::new(typed)).collect();
        let is_wanted = |name: &str| filters.is_empty() || filters.iter().any(|f| f.takes(name));
        let (mut snapshots, mut pending) =
            (Files::of(&paths, SNAPSHOT), Files::of(&paths, PENDING));
        let mut seen = BTreeMap::new();
        let mut cases = Vec::new();
        for path in &paths {
            let Some(stem) = without(path, SCENARIO) else { continue };
            let first: &String = seen.entry(fold(stem)).or_insert(path);
            let twin = (first != path).then(|| first.clone());
            let snapshot = snapshots.take(stem);
            cases.push(Case {
                path: path.clone(),
                has_snapshot: snapshot.is_some(),
                snapshot: snapshot.unwrap_or_else(|| format!("{stem}{SNAPSHOT}")),
                pending: pending.take(stem),
                twin,
            });
        }
        let idle = filters.iter().filter(|f| !cases.iter().any(|case| f.takes(case.name())));
        let faults: Vec<_> = idle.map(|filter| filter.fault(&cases)).collect();
        if !faults.is_empty() {
            return Err(Diagnostics(faults));
        }
        cases.retain(|case| is_wanted(case.name()));
        let left = snapshots.0.into_values().chain(pending.0.into_values()).flatten();
        let left = left.filter(|(stem, _)| is_wanted(name_of(stem)));
        let mut stale: Vec<_> = left.map(|(_, path)| path.to_owned()).collect();
        stale.sort();
        Ok(Found { cases, stale, skipped })
    }
}

/// The stem and path of each file with one ending, by its folded stem.
struct Files<'a>(BTreeMap<String, Vec<(&'a str, &'a str)>>);

impl<'a> Files<'a> {
    fn of(paths: &'a [String], ending: &str) -> Files<'a> {
        let mut files = BTreeMap::<_, Vec<_>>::new();
        for path in paths {
            if let Some(stem) = without(path, ending) {
                files.entry(fold(stem)).or_default().push((stem, path.as_str()));
            }
        }
        Files(files)
    }

    /// The one with that stem, spelt the same if there is a choice.
    fn take(&mut self, stem: &str) -> Option<String> {
        let files = self.0.get_mut(&fold(stem)).filter(|files| !files.is_empty())?;
        let at = files.iter().position(|file| file.0 == stem).unwrap_or(0);
        Some(files.remove(at).1.to_owned())
    }
}

/// Part of a scenario's name, where `*` stands for anything. Written as a path, with the
/// scenarios' folder or an extension, it must match at that end.
struct Filter<'a> {
    typed: &'a str,
    pattern: String,
}

impl Filter<'_> {
    fn new(typed: &str) -> Filter<'_> {
        let folded = fold(&typed.trim().replace('\\', "/"));
        let path = folded.trim_start_matches("./");
        let (start, path) = match path.strip_prefix("scenarios/") {
            Some(rest) => ("/", rest),
            None if path == "scenarios" => ("/", ""),
            None => ("*", path),
        };
        let pattern = match [SCENARIO, SNAPSHOT, PENDING].iter().find_map(|e| without(path, e)) {
            Some(stem) if start == "*" && !stem.is_empty() => format!("*/{stem}"),
            Some(stem) => format!("{start}{stem}"),
            None => format!("{start}{path}*"),
        };
        Filter { typed, pattern }
    }

    fn takes(&self, name: &str) -> bool {
        let name = format!("/{}", fold(name));
        let Some((first, parts)) = self.pattern.split_once('*') else {
            return name == self.pattern;
        };
        let (middle, last) = parts.rsplit_once('*').unwrap_or(("", parts));
        let rest = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
        let after = |rest| middle.split('*').try_fold(rest, |r: &str, p| Some(r.split_once(p)?.1));
        rest.and_then(after).is_some()
    }

    fn fault(&self, cases: &[Case]) -> Diagnostic {
        let word = self.pattern.trim_matches(['*', '/']);
        let names = cases.iter().flat_map(|case| case.name().split('/').chain([case.name()]));
        let hint = match text::nearest(word, names) {
            Some(near) => format!("did you mean `{near}`?"),
            None if cases.is_empty() => "this project has no file in scenarios/".to_owned(),
            None => "a filter is any part of a name or path under scenarios/".to_owned(),
        };
        Diagnostic::error(format!("no scenario matches `{}`", self.typed)).hint(hint)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(paths: &[&str], filters: &[&str]) -> Result<Found, Diagnostics> {
        let project = Project::from_files(paths.iter().map(|p| (format!("scenarios/{p}"), "")));
        Found::among(&project, &filters.iter().map(|f| f.to_string()).collect::<Vec<_>>())
    }

    #[test]
    fn a_filter_is_part_of_a_name_or_a_path() {
        let paths = ["a/shield.scenario", "a/shield_wall.scenario", "Épée.scenario"];
        let names = |filter| {
            let cases = found(&paths, &[filter]).map_or(Vec::new(), |found| found.cases);
            cases.iter().map(Case::name).collect::<Vec<_>>().join(" ")
        };
        for both in ["SHIELD", "a/", "scenarios/a", ".\\scenarios\\a\\", "a/*l*d", "s*.scenario"] {
            assert_eq!(names(both), "a/shield a/shield_wall", "{both}");
        }
        for one in ["shield.scenario", "scenarios/a/shield.snap", "a/shield.snap.new"] {
            assert_eq!(names(one), "a/shield", "{one}");
        }
        assert_eq!(names("e\u{301}pe\u{301}e"), "Épée");
        assert_eq!(names("scenarios"), "a/shield a/shield_wall Épée");
        for none in ["scenario", "scenarios/shield", "wall.scenario"] {
            assert_eq!(names(none), "", "{none}");
        }
    }

    #[test]
    fn each_filter_must_match() {
        let faults = found(&["shield.scenario"], &["shield", "sheild"]).err().unwrap();
        assert_eq!(faults.brief(), "no scenario matches `sheild`; did you mean `shield`?");
    }

    #[test]
    fn a_snapshot_belongs_to_its_scenario_in_any_letter_case() {
        let paths = ["É.SCENARIO", "e\u{301}.SNAP", "gone.snap", "gone.snap.new", "gone.snap~"];
        let found = found(&paths, &[]).unwrap();
        assert_eq!(found.cases[0].snapshot, "scenarios/e\u{301}.SNAP");
        assert_eq!(found.stale, ["scenarios/gone.snap", "scenarios/gone.snap.new"]);
    }
}
