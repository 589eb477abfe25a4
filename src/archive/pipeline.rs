//! One thread reads, several run games, and the caller's thread takes their output in order.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::feed::{Feed, Task};
use super::worker::Worker;
use super::{Input, Misses, Plan, Remarked};
use crate::formats::ReadGame;
use crate::game::Runner;
use crate::interpret::RunContext;

/// Long enough to hide the cost of handing a task over, short enough to keep its output small.
const TASK_TIME: Duration = Duration::from_millis(2);
const MOST_GAMES_A_TASK: usize = 4096;
/// A task takes one place in the queue for each so many bytes, which bounds memory.
const BYTES_A_PLACE: u64 = 300 << 10;
/// Deep searches recurse, and some systems give a thread little.
pub(crate) const STACK_BYTES: usize = 64 << 20;

/// How much input an output stands for.
#[derive(Default)]
pub(crate) struct Progress {
    pub bytes: u64,
    /// It is the first of a file.
    pub opens_file: bool,
    pub remarks: Vec<Remarked>,
    /// The file has comments between its games, which belong to none of them.
    pub has_comments: bool,
}

/// Reads each selected game and calls `work`, which may run it. `sink` gets the outputs in input order,
/// until it breaks. One output collects the work of several neighbouring games. The result means something only
/// if no game was selected.
///
/// With several jobs, a break cancels `context`, and threads with no game left are lent to its searches.
pub(crate) fn each_game<O: Default + Send>(
    input: Input,
    plan: &Plan,
    context: RunContext,
    work: impl Fn(&ReadGame, &mut Runner, &mut O) + Sync,
    mut sink: impl FnMut(O, Progress) -> ControlFlow<()>,
) -> Misses {
    // The outputs wait here, and the threads pass on only their numbers. So the code for threads and channels is
    // compiled once, and not again for each type of output.
    let waiting = Mutex::new(HashMap::new());
    let waiting = || waiting.lock().unwrap_or_else(PoisonError::into_inner);
    let perform = |number, (worker, runner): &mut Stages, task| {
        let mut output = O::default();
        let cancel = &context.settings.limits.cancel;
        let remarks = worker.read(task, cancel, &mut |game| work(game, runner, &mut output));
        waiting().insert(number, output);
        remarks
    };
    run_tasks(input, plan, context, &perform, &mut |number, progress| {
        let output = waiting().remove(&number).expect("a task is performed before its output is taken");
        sink(output, progress)
    })
}

/// What one thread keeps from task to task.
type Stages<'a> = (Worker<'a>, Runner<'a>);

type TaskNumber = usize;

fn run_tasks(
    input: Input,
    plan: &Plan,
    context: RunContext,
    perform: &(dyn Fn(TaskNumber, &mut Stages, Task) -> Vec<Remarked> + Sync),
    sink: &mut dyn FnMut(TaskNumber, Progress) -> ControlFlow<()>,
) -> Misses {
    let batch_games = AtomicUsize::new(1);
    let tasks_begun = AtomicUsize::new(0);
    let cancel = &context.settings.limits.cancel;
    let new_stages = || (Worker::new(plan, context), Runner::new(context));
    let perform = |stages: &mut Stages, task: Task| {
        let number = tasks_begun.fetch_add(1, Ordering::Relaxed);
        let started = Instant::now();
        let games = if let Task::Games(_, batch) = &task { batch.pieces.len() } else { 0 };
        let remarks = perform(number, stages, task);
        let fitting = TASK_TIME.as_nanos() * games.max(1) as u128 / started.elapsed().as_nanos().max(1);
        batch_games.store(fitting.clamp(1, MOST_GAMES_A_TASK as u128) as usize, Ordering::Relaxed);
        (number, remarks)
    };
    let mut sink = |(number, remarks), mut progress: Progress| {
        progress.remarks.extend::<Vec<_>>(remarks);
        sink(number, progress)
    };
    if plan.jobs <= 1 {
        let mut stages = new_stages();
        let mut send = |task, progress| {
            sink(perform(&mut stages, task), progress)?;
            if cancel.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let _ = Feed::new(plan, &batch_games, &mut send).all(input);
        return stages.0.selector.misses.unwrap_or_default();
    }
    let (to_workers, tasks) = channel::<(Task, SyncSender<_>)>();
    let (to_sink, places) = sync_channel::<Option<(Receiver<_>, Progress)>>((plan.jobs * 8).clamp(16, 48));
    let tasks = Mutex::new(tasks);
    let batch_games = &batch_games;
    let next_task = || tasks.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
    let serve = || {
        let mut stages = new_stages();
        while let Some((task, reply)) = next_task() {
            let _ = reply.send(perform(&mut stages, task));
        }
        context.searcher.lend_threads(1);
        stages.0.selector.misses.unwrap_or_default()
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, serve).ok();
        let workers: Vec<_> = (0..plan.jobs).map_while(spawn).collect();
        assert!(!workers.is_empty(), "the system gives no threads; try --jobs 1");
        scope.spawn(move || {
            let mut send = |task, progress: Progress| {
                let (reply, output) = sync_channel(1);
                let more_places = (progress.bytes / BYTES_A_PLACE).min(16);
                let is_open = !cancel.is_cancelled()
                    && to_sink.send(Some((output, progress))).is_ok()
                    && to_workers.send((task, reply)).is_ok()
                    && (0..more_places).all(|_| to_sink.send(None).is_ok());
                if is_open { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let _ = Feed::new(plan, batch_games, &mut send).all(input);
        });
        for (output, progress) in places.into_iter().flatten() {
            if !output.recv().is_ok_and(|output| sink(output, progress).is_continue()) {
                cancel.cancel();
                break;
            }
        }
        let mut misses = Misses::default();
        for worker in workers {
            misses.add(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        misses
    })
}
