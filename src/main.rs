//! The `queens` program. The search itself is in the library.
//!
//! `cli` reads the command line, and then either opens a screen of `tui` or writes a `report`, an
//! `experiment` or a `worksheet`. Those are built as a `document`, with `charts` and `pictures`
//! that are drawn in `graphics`, and reach the disk through `staging`. `check` and `mark` read a
//! text with `notation`, and judge it with `marking`.

// Each of the two hosts, the terminal and the web page, leaves the other's code unused.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod charts;
mod cli;
mod consistency;
mod document;
mod environment;
mod experiment;
mod graphics;
#[cfg_attr(target_family = "wasm", path = "web/interrupt.rs")]
mod interrupt;
mod marking;
mod moment;
mod notation;
mod pictures;
mod progress;
mod report;
mod scene;
mod staging;
mod teach;
mod tui;
#[allow(dead_code)]
mod web;
mod words;
mod worksheet;

use std::io;
use std::process::ExitCode;

/// The exit status when reading or writing failed.
const FAILED: u8 = 1;
/// The exit status for any other error, such as a bad flag or placement.
const REFUSED: u8 = 2;

/// The page's script calls `web::bridge` instead.
#[cfg(target_family = "wasm")]
fn main() {}

#[cfg(not(target_family = "wasm"))]
fn main() -> ExitCode {
    interrupt::install();
    let status = cli::run().unwrap_or_else(|error| report_error(&error));
    interrupt::finish(status)
}

/// Prints the error, unless a closed pipe or a signal caused it, and returns the exit status.
fn report_error(error: &anyhow::Error) -> ExitCode {
    let io_error = error
        .chain()
        .find_map(|cause| cause.downcast_ref::<io::Error>());
    let status = match io_error.map(io::Error::kind) {
        // The reader has closed the pipe, as `| head` does.
        Some(io::ErrorKind::BrokenPipe) => return ExitCode::SUCCESS,
        Some(io::ErrorKind::Interrupted) if interrupt::check().is_err() => {
            return ExitCode::from(FAILED);
        }
        Some(_) => FAILED,
        None => REFUSED,
    };
    cli::note(&format!("error: {error:#}"));
    ExitCode::from(status)
}
