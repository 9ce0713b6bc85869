//! Making an experiment's runs on several threads.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::report::experiment::{Experiment, Run};

const LONGEST_WAIT: Duration = Duration::from_millis(50);

pub struct Finished {
    /// Its place in the experiment's list.
    pub index: usize,
    pub run: Run,
}

struct Work {
    experiment: Arc<Experiment>,
    next: AtomicUsize,
    is_called_off: AtomicBool,
    /// For each thread, the share of its run that is done, as the bits of an `f64`.
    shares: Vec<AtomicU64>,
}

pub struct Pool {
    work: Arc<Work>,
    finished: Receiver<Result<Finished>>,
}

impl Pool {
    pub fn start(experiment: &Arc<Experiment>, threads: usize) -> Result<Self> {
        let threads = threads.min(experiment.run_count());
        let work = Arc::new(Work {
            experiment: Arc::clone(experiment),
            next: AtomicUsize::new(0),
            is_called_off: AtomicBool::new(false),
            shares: (0..threads).map(|_| AtomicU64::new(0)).collect(),
        });
        let (sender, finished) = mpsc::channel();
        for number in 0..threads {
            let work = Arc::clone(&work);
            let sender = sender.clone();
            // Never joined: on a huge board, a single step can outlast the user's patience.
            thread::Builder::new()
                .spawn(move || work.serve(&work.shares[number], &sender))
                .context("cannot start a thread: ask for fewer with `--threads`")?;
        }
        Ok(Self { work, finished })
    }

    /// A run, if one is finished within a moment. Some must still be to come.
    pub fn wait(&self) -> Result<Option<Finished>> {
        match self.finished.recv_timeout(LONGEST_WAIT) {
            Ok(finished) => finished.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("a thread died, so some runs are lost"),
        }
    }

    /// How many whole runs the unfinished ones add up to.
    pub fn under_way(&self) -> f64 {
        let shares = self.work.shares.iter();
        shares
            .map(|share| f64::from_bits(share.load(Ordering::Relaxed)))
            .sum()
    }

    /// Calls off the unfinished runs. Returns the finished ones that nobody has waited for.
    pub fn stop(self) -> Vec<Finished> {
        self.work.is_called_off.store(true, Ordering::Relaxed);
        self.finished.try_iter().flatten().collect()
    }
}

impl Work {
    fn serve(&self, share: &AtomicU64, sender: &Sender<Result<Finished>>) {
        let listener = |done: f64| {
            share.store(done.to_bits(), Ordering::Relaxed);
            match self.is_called_off.load(Ordering::Relaxed) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        while listener(0.0).is_continue()
            && let index = self.next.fetch_add(1, Ordering::Relaxed)
            && index < self.experiment.run_count()
            && let Some(run) = self.experiment.run(index, &listener).transpose()
            && sender.send(run.map(|run| Finished { index, run })).is_ok()
        {}
    }
}
