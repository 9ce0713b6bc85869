//! The list after `-n`.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::{Context, Result, ensure};

use crate::words::numbers::read_count;

const LARGEST: u64 = 1_000_000;
const MOST_SIZES: usize = 1000;

/// Rising, distinct and not empty.
#[derive(Debug, Clone)]
pub struct Sizes(pub Vec<usize>);

/// Sizes and inclusive ranges, with commas between.
pub fn parse_sizes(text: &str) -> Result<Sizes> {
    let mut sizes = BTreeSet::new();
    for item in text.split(',') {
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        let first = parse_side(first)?;
        let last = parse_side(last.trim_start_matches('='))?;
        ensure!(
            first <= last,
            "a range runs upwards, as in `{last}..{first}`"
        );
        sizes.extend((first..=last).take(MOST_SIZES + 1));
        ensure!(
            sizes.len() <= MOST_SIZES,
            "that is over 1,000 sizes: list a few, as in `10,100,1000`"
        );
    }
    Ok(Sizes(sizes.into_iter().collect()))
}

fn parse_side(text: &str) -> Result<usize> {
    let text = text.trim();
    ensure!(
        !(text.len() == 3 && text.starts_with('0')),
        "a comma separates two sizes: write a thousand as `1000` or `1e3`"
    );
    let side = read_count(text)
        .filter(|&side| side > 0)
        .context("sizes are whole numbers from 1, as in `8`, `4..12` or `8,16,100`")?;
    ensure!(
        side <= LARGEST,
        "experiments go up to a million queens: `queens find` solves a larger board"
    );
    Ok(side as usize)
}

/// As it is read.
impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item = |run: &[usize]| match run {
            [first, .., last] => format!("{first}..{last}"),
            _ => run[0].to_string(),
        };
        let runs = self.0.chunk_by(|&one, &other| one + 1 == other);
        f.write_str(&Vec::from_iter(runs.map(item)).join(","))
    }
}
