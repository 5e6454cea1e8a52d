//! Feeds an engine from batches of tasks, without letting lanes drain between batches.

use super::query::{Feed, Found, Query, Tag};
use super::tasks::{Step, Tasks};

struct OpenBatch<T> {
    tasks: T,
    unfinished: usize,
}

/// A feed over a stream of batches. `take` must not wait; `finish` gets batches in any order.
pub struct TaskFeed<T, Take, Finish> {
    take: Take,
    finish: Finish,
    open: Vec<Option<OpenBatch<T>>>,
    /// The newest batch's place in `open`, and its tasks that have not started.
    newest: usize,
    unstarted: std::ops::Range<usize>,
    asking_again: Vec<Tag>,
}

fn tag_of(batch: usize, task: usize) -> Tag {
    (batch as Tag) << 32 | task as Tag
}

fn place_of(tag: Tag) -> (usize, usize) {
    ((tag >> 32) as usize, tag as u32 as usize)
}

impl<T: Tasks, Take: FnMut() -> Option<T>, Finish: FnMut(T)> TaskFeed<T, Take, Finish> {
    pub fn new(take: Take, finish: Finish) -> Self {
        Self {
            take,
            finish,
            open: Vec::new(),
            newest: 0,
            unstarted: 0..0,
            asking_again: Vec::new(),
        }
    }

    #[inline]
    fn query(&self, tag: Tag) -> Option<Query<'_>> {
        let (batch, task) = place_of(tag);
        self.open[batch].as_ref()?.tasks.query(task)
    }

    #[inline]
    fn start_task(&mut self) -> Option<Tag> {
        loop {
            let Some(task) = self.unstarted.next() else {
                self.open_batch()?;
                continue;
            };
            let tag = tag_of(self.newest, task);
            if self.query(tag).is_some() {
                return Some(tag);
            }
            self.end_task(self.newest);
        }
    }

    #[cold]
    fn open_batch(&mut self) -> Option<()> {
        let tasks = (self.take)()?;
        self.unstarted = 0..tasks.count();
        self.newest = self.open.iter().position(Option::is_none).unwrap_or_else(|| {
            self.open.push(None);
            self.open.len() - 1
        });
        // One extra task, ended at once, lets an empty batch finish like any other.
        self.open[self.newest] = Some(OpenBatch { unfinished: tasks.count() + 1, tasks });
        self.end_task(self.newest);
        Some(())
    }

    #[inline]
    fn still_open(&mut self, batch: usize) -> &mut OpenBatch<T> {
        self.open[batch].as_mut().expect("a batch stays open until its last answer")
    }

    #[inline]
    fn end_task(&mut self, batch: usize) {
        let open = self.still_open(batch);
        open.unfinished -= 1;
        if open.unfinished == 0 {
            self.close_batch(batch);
        }
    }

    #[inline(never)]
    fn close_batch(&mut self, batch: usize) {
        if let Some(open) = self.open[batch].take() {
            (self.finish)(open.tasks);
        }
    }
}

impl<T: Tasks, Take: FnMut() -> Option<T>, Finish: FnMut(T)> Feed for TaskFeed<T, Take, Finish> {
    fn pull(&mut self) -> Option<(Tag, Query<'_>)> {
        let tag = self.asking_again.pop().or_else(|| self.start_task())?;
        Some((tag, self.query(tag)?))
    }

    fn push(&mut self, tag: Tag, found: &Found) {
        let (batch, task) = place_of(tag);
        match self.still_open(batch).tasks.learn(task, found) {
            Step::AskAgain => self.asking_again.push(tag),
            Step::Done => self.end_task(batch),
        }
    }
}
