//! Exercises, made by the solver and marked against it. The screen and the paper both set these.
//!
//! A [`Syllabus`] lists [`Kind`]s of question, a kind draws [`Question`]s from a seed, and a
//! question is put as one or two [`Part`]s, which are plain data.

mod diagram;
mod grounds;
mod kind;
mod part;
mod question;
mod rules;
mod syllabus;
#[cfg(test)]
mod tests;
mod topic;
mod topics;

pub use diagram::Diagram;
pub use kind::Kind;
pub use part::{Answer, Cell, Form, Part};
pub use question::{Fingerprint, Question};
pub use syllabus::{Round, Syllabus};
pub use topic::Topic;
