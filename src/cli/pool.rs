//! Runs numbered jobs on several threads, for `count` and `compare`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use anyhow::{Context, Result, bail};

use crate::progress::ProgressSink;

/// How long [`Pool::wait`] blocks, so that its caller can report progress in between.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// Threads that take the jobs in order, and send back each one's number and result.
///
/// They are never joined: a job can take minutes, and an error or Ctrl-C must not wait for it.
pub struct Pool<T> {
    shared: Arc<PoolState>,
    results: Receiver<(usize, T)>,
}

/// What the pool and its threads share.
struct PoolState {
    next_job: AtomicUsize,
    is_stopped: AtomicBool,
    /// The work that each thread has done, as the bits of an `f64`.
    work_done: Vec<AtomicU64>,
}

/// Where a job reports how much work it has done so far, in any unit that all jobs share.
pub struct JobProgress {
    shared: Arc<PoolState>,
    thread: usize,
    /// The work of this thread's earlier jobs.
    earlier: f64,
    current: f64,
}

impl ProgressSink for JobProgress {
    fn progress(&mut self, work: f64) -> io::Result<()> {
        self.current = work;
        let total = self.earlier + work;
        self.shared.work_done[self.thread].store(total.to_bits(), Ordering::Relaxed);
        match self.shared.is_stopped.load(Ordering::Relaxed) {
            true => Err(io::ErrorKind::Interrupted.into()),
            false => Ok(()),
        }
    }
}

impl<T: Send + 'static> Pool<T> {
    /// Starts on the jobs `0..jobs`. Each thread gets its own worker from `new_worker`, which can
    /// keep memory from one job to the next.
    pub fn start<Worker>(
        jobs: usize,
        threads: usize,
        new_worker: impl Fn() -> Worker,
    ) -> Result<Self>
    where
        Worker: FnMut(usize, &mut JobProgress) -> T + Send + 'static,
    {
        let threads = threads.min(jobs);
        let shared = Arc::new(PoolState {
            next_job: AtomicUsize::new(0),
            is_stopped: AtomicBool::new(false),
            work_done: (0..threads).map(|_| AtomicU64::new(0)).collect(),
        });
        let (sender, results) = mpsc::channel();
        for thread in 0..threads {
            let sender = sender.clone();
            let mut worker = new_worker();
            let mut progress = JobProgress {
                shared: Arc::clone(&shared),
                thread,
                earlier: 0.0,
                current: 0.0,
            };
            let serve = move || {
                while progress.progress(0.0).is_ok()
                    && let job = progress.shared.next_job.fetch_add(1, Ordering::Relaxed)
                    && job < jobs
                    && sender.send((job, worker(job, &mut progress))).is_ok()
                {
                    progress.earlier += progress.current;
                }
            };
            thread::Builder::new()
                .spawn(serve)
                .context("cannot start a thread: ask for fewer with `--threads`")?;
        }
        Ok(Self { shared, results })
    }

    /// A job's number and result, if one comes within `LONGEST_WAIT`. Call it only while some
    /// result is still to come.
    pub fn wait(&self) -> Result<Option<(usize, T)>> {
        match self.results.recv_timeout(LONGEST_WAIT) {
            Ok(result) => Ok(Some(result)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("a thread died, so some work is lost"),
        }
    }

    /// The work that all jobs have reported, finished or not.
    pub fn work_done(&self) -> f64 {
        let threads = self.shared.work_done.iter();
        threads
            .map(|work| f64::from_bits(work.load(Ordering::Relaxed)))
            .sum()
    }

    /// Asks the running jobs to stop. Returns the results that nobody has waited for yet.
    pub fn stop(self) -> Vec<(usize, T)> {
        self.shared.is_stopped.store(true, Ordering::Relaxed);
        self.results.try_iter().collect()
    }
}
