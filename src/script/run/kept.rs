//! Each script as this thread has made it ready, once it is first needed.

use std::cell::{OnceCell, RefCell};
use std::ops::Deref;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use super::program::Program;
use crate::content::{ScriptId, Scripts};
use crate::engine::Game;
use crate::script::compile::Code;
use crate::script::syntax::declare::Helpers;

/// How many projects' scripts a thread keeps.
const KEPT: usize = 8;

struct Project {
    /// A `Weak` keeps its address from being used again.
    scripts: Weak<Scripts>,
    helpers: Helpers,
    programs: Vec<OnceCell<Rc<Program>>>,
    compiled: Vec<OnceCell<Code>>,
}

impl Project {
    #[inline]
    fn has(&self, scripts: &Arc<Scripts>) -> bool {
        self.scripts.as_ptr() == Arc::as_ptr(scripts)
    }

    #[cold]
    fn compile(&self, game: &Game, id: ScriptId) -> &Code {
        self.compiled[id.0 as usize].get_or_init(|| Code::of(&game.library()[id], &self.helpers))
    }
}

thread_local! {
    /// The latest is last.
    static PROJECTS: RefCell<Vec<Project>> = const { RefCell::new(Vec::new()) };
}

/// `read` may run hooks, and so come here again, but only for the same project.
#[inline(always)]
fn with_project<G: Deref<Target = Game>, T>(game: G, read: impl FnOnce(G, &Project) -> T) -> T {
    PROJECTS.with(
        #[inline(always)]
        |projects| {
            let scripts = &game.library().scripts;
            loop {
                if let Some(project) = projects.borrow().last().filter(|it| it.has(scripts)) {
                    return read(game, project);
                }
                make_latest(&mut projects.borrow_mut(), scripts);
            }
        },
    )
}

#[cold]
fn make_latest(projects: &mut Vec<Project>, scripts: &Arc<Scripts>) {
    if let Some(known) = projects.iter().position(|project| project.has(scripts)) {
        return projects[known..].rotate_left(1);
    }
    projects.retain(|project| project.scripts.strong_count() > 0);
    projects.drain(..projects.len().saturating_sub(KEPT - 1));
    projects.push(Project {
        scripts: Arc::downgrade(scripts),
        helpers: Helpers::read(&scripts.helpers),
        programs: vec![OnceCell::new(); scripts.list.len()],
        compiled: scripts.list.iter().map(|_| OnceCell::new()).collect(),
    });
}

/// The script has no faults.
pub(super) fn program(game: &Game, id: ScriptId) -> Rc<Program> {
    with_project(game, |game, project| {
        let build = || Rc::new(Program::script(&game.library()[id], &project.helpers));
        project.programs[id.0 as usize].get_or_init(build).clone()
    })
}

/// Likewise.
#[inline(always)]
pub(super) fn with_code<G: Deref<Target = Game>, T>(
    game: G,
    id: ScriptId,
    run: impl FnOnce(G, &Code) -> T,
) -> T {
    with_project(game, |game, project| {
        let code = project.compiled[id.0 as usize].get();
        let code = code.unwrap_or_else(|| project.compile(&game, id));
        run(game, code)
    })
}
