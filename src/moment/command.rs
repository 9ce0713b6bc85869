//! Builds command lines for the user to copy, quoted for this platform's shells.

use clap::ValueEnum;
use queens::board::{Letters, Problem, Size};
use queens::search::{BacktrackRule, ColumnOrder, RowOrder, Strategy};

/// The first word of every command.
pub const PROGRAM: &str = "queens";

/// A command line, flag by flag.
pub struct CommandLine(String);

impl From<CommandLine> for String {
    fn from(command: CommandLine) -> Self {
        command.0
    }
}

impl CommandLine {
    pub fn of_visualizer() -> Self {
        Self(PROGRAM.into())
    }

    pub fn of(subcommand: &str) -> Self {
        Self(format!("{PROGRAM} {subcommand}"))
    }

    pub fn add(&mut self, flag: &str, value: impl ToString) {
        self.0 += &format!(" {flag} {}", value.to_string());
    }

    /// Adds nothing for an empty list.
    pub fn add_list(&mut self, flag: &str, values: impl Iterator<Item = String>) {
        let values: Vec<String> = values.collect();
        if !values.is_empty() {
            self.add(flag, values.join(","));
        }
    }

    /// Adds nothing if there is no value.
    pub fn add_optional(&mut self, flag: &str, value: Option<impl ToString>) {
        if let Some(value) = value {
            self.add(flag, value);
        }
    }

    /// Adds nothing for the default.
    pub fn add_letters(&mut self, letters: Letters) {
        if letters == Letters::Columns {
            self.add("--letters", "columns");
        }
    }

    /// Adds nothing for the default.
    pub fn add_rule(&mut self, rule: BacktrackRule) {
        if rule != BacktrackRule::Failed {
            self.add("--backtracks", rule.name());
        }
    }

    /// Adds an enum's value by its name on the command line, or nothing if there is no value.
    pub fn add_choice(&mut self, flag: &str, choice: Option<impl ValueEnum>) {
        if let Some(value) = choice.and_then(|choice| choice.to_possible_value()) {
            self.add(flag, value.get_name());
        }
    }

    pub fn add_board(&mut self, problem: &Problem, letters: Letters) {
        let size = problem.size();
        if size != Size::EIGHT {
            self.add("-n", size.get());
        }
        self.add_letters(letters);
        let givens: Vec<_> = problem.givens().queens().collect();
        let names = letters.squares(givens.iter().copied());
        match givens[..] {
            [] => {}
            [only] if only.row.index() == 0 => self.add("--first", names),
            [_] => self.add("--given", names),
            _ => self.add("--given", format!("\"{names}\"")),
        }
    }
}

/// A strategy's abbreviated name, as in `fc+mrv`.
pub fn short_name(strategy: Strategy) -> String {
    let mut parts = vec![strategy.algorithm.abbreviation()];
    if strategy.row_order != RowOrder::default() {
        parts.push(strategy.row_order.abbreviation());
    }
    if strategy.column_order != ColumnOrder::default() {
        parts.push(strategy.column_order.abbreviation());
    }
    parts.join("+")
}

/// `text` as one word for a shell. It is quoted unless it has only letters, digits and
/// `safe_symbols`.
pub fn shell_word(text: &str, safe_symbols: &str) -> String {
    shell_word_on(text, safe_symbols, cfg!(windows))
}

fn shell_word_on(text: &str, safe_symbols: &str, is_windows: bool) -> String {
    let is_plain = |character: char| {
        character.is_alphanumeric()
            || safe_symbols.contains(character)
            || (is_windows && character == '\\')
    };
    if text.chars().all(is_plain) {
        return text.to_owned();
    }
    if !is_windows {
        return format!("'{}'", text.replace('\'', r#"'"'"'"#));
    }
    // Double quotes do not protect these. Single quotes do, but only in PowerShell.
    if text.contains(['$', '`', '%', '"']) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    // Backslashes at the end are doubled, or the last would escape the quote.
    let backslashes = &text[text.trim_end_matches('\\').len()..];
    format!("\"{text}{backslashes}\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unix_shells_get_single_quotes() {
        for (text, word) in [
            ("res/one", "res/one"),
            (r"res\one", r"'res\one'"),
            ("my runs", "'my runs'"),
            ("Ann's", r#"'Ann'"'"'s'"#),
        ] {
            assert_eq!(shell_word_on(text, "/", false), word);
        }
    }

    #[test]
    fn windows_gets_the_double_quotes_that_both_its_shells_take() {
        for (text, word) in [
            (r"res\one", r"res\one"),
            (r"res\", r"res\"),
            ("my runs", r#""my runs""#),
            ("Ann's", r#""Ann's""#),
            ("a&b", r#""a&b""#),
            (r"C:\my runs\", r#""C:\my runs\\""#),
            (r"my runs\\", r#""my runs\\\\""#),
        ] {
            assert_eq!(shell_word_on(text, "/", true), word);
        }
    }

    #[test]
    fn windows_gets_single_quotes_where_double_ones_would_not_protect() {
        for (text, word) in [
            ("Ann's $3", "'Ann''s $3'"),
            ("a`b", "'a`b'"),
            ("%TEMP%", "'%TEMP%'"),
            (r#"a"b"#, r#"'a"b'"#),
        ] {
            assert_eq!(shell_word_on(text, "/", true), word);
        }
    }
}
