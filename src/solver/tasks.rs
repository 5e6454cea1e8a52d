//! Feeds an engine from tasks whose next question depends on the last answer.

use super::dispatch::pursue;
use super::query::{Feed, Found, Goal, Query, Tag};
use super::simd::Backend;

/// Whether a task is over after an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    AskAgain,
    Done,
}

/// Numbered tasks, each of which asks the engine any number of questions, one after another.
pub trait Tasks {
    fn count(&self) -> usize;
    /// The task's current question. `None` means that the task needs no engine at all.
    fn query(&self, task: usize) -> Option<Query<'_>>;
    fn learn(&mut self, task: usize, found: &Found) -> Next;
}

struct Agenda<T> {
    tasks: T,
    /// The tasks that may have a question, the next one last.
    waiting: Vec<usize>,
}

impl<T: Tasks> Feed for Agenda<T> {
    #[inline(always)]
    fn pull(&mut self) -> Option<(Tag, Query<'_>)> {
        loop {
            let task = self.waiting.pop()?;
            if let Some(query) = self.tasks.query(task) {
                return Some((task as Tag, query));
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, tag: Tag, found: &Found) {
        if self.tasks.learn(tag as usize, found) == Next::AskAgain {
            self.waiting.push(tag as usize);
        }
    }
}

/// Runs the tasks to their end on the calling thread.
pub fn complete<T: Tasks>(backend: Backend, goal: Goal, tasks: T) -> T {
    let mut agenda = Agenda { waiting: (0..tasks.count()).rev().collect(), tasks };
    pursue(backend, goal, &mut agenda);
    agenda.tasks
}
