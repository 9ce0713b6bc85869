//! A line of text, and the numbers in it.

use std::ops::Range;

use crate::notation::offers::runs::Value;
use crate::notation::text::Token;

pub const SEPARATORS: [char; 4] = [',', ';', '|', '\t'];

pub struct Line<'t, 'a> {
    pub tokens: &'t [Token<'a>],
    pub values: &'t [Value],
    /// How many tokens its label takes.
    pub label: usize,
}

impl Line<'_, '_> {
    pub fn written(&self, values: Range<usize>) -> Range<usize> {
        self.values[values.start].tokens.start..self.values[values.end - 1].tokens.end
    }

    /// The tokens between a value and the one before.
    pub fn glue(&self, value: usize) -> &[Token<'_>] {
        &self.tokens[self.values[value - 1].tokens.end..self.values[value].tokens.start]
    }

    /// The values after the label.
    pub fn body(&self) -> Range<usize> {
        self.values
            .partition_point(|value| value.tokens.start < self.label)..self.values.len()
    }
}
