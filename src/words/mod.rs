//! The program's wording. This file has the small phrases that every part uses, such as numbers,
//! lists and the names of problems.

pub mod local_narrator;
pub mod narrator;
pub mod pseudocode;
pub mod terms;
pub mod verdict;

use queens::board::{Column, ColumnSet, Letters, Problem, Row, Size};
use queens::search::{Algorithm, BacktrackRule, Outcome, Strategy};

/// Where text reports wrap.
pub const PAGE_WIDTH: usize = 79;

/// Advice that follows the refusal of a size over 32.
pub const LARGER_BOARDS: &str = "For one solution on a larger board, use `queens find`";

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// The most exact form of `number` that fits `width` (4 or more): `12,345`, `12345`, `12k`.
pub fn fitted(number: u64, width: usize) -> String {
    let rounded = ["k", "M", "G", "T", "P", "E"]
        .into_iter()
        .zip(1..)
        .flat_map(|(unit, power)| {
            let scaled = number as f64 / 1000f64.powi(power);
            [format!("{scaled:.1}{unit}"), format!("{scaled:.0}{unit}")]
                .into_iter()
                .filter(move |_| scaled < 999.5)
        });
    let mut forms = [grouped(number), number.to_string()]
        .into_iter()
        .chain(rounded);
    forms
        .find(|form| form.len() <= width.max(4))
        .unwrap_or_default()
}

/// `1 solution`, `4 solutions`.
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!(
        "{} {noun}{}",
        grouped(number),
        if number == 1 { "" } else { "s" }
    )
}

/// The form of a word that agrees with `count`, as in `agreeing(2, "is", "are")`.
pub fn agreeing(count: usize, one: &'static str, several: &'static str) -> &'static str {
    if count == 1 { one } else { several }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items
        .into_iter()
        .map(|item| item.as_ref().to_owned())
        .collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// `line 3`, `lines 3 and 5`, and past `max` of them `lines 3, 5 and 2 more`.
pub fn numbered(noun: &str, numbers: &[usize], max: usize) -> String {
    let more = (numbers.len() > max).then(|| format!("{} more", numbers.len() - max));
    let named = listed(numbers.iter().take(max).map(usize::to_string).chain(more));
    format!("{noun}{} {named}", if numbers.len() > 1 { "s" } else { "" })
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(chars)
        .collect()
}

/// `text` in lines that fit a page, with no newline at the end.
pub fn paragraph(text: &str) -> String {
    wrapped(text, PAGE_WIDTH).join("\n")
}

/// Breaks `text` at spaces into lines of at most `width`, where its words allow.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    // A no-break space keeps the empty set on one line.
    const EMPTY_SET: &str = "{\u{a0}}";
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let text = text.replace("{ }", EMPTY_SET);
    let lines = textwrap::wrap(&text, options).into_iter();
    lines.map(|line| line.replace(EMPTY_SET, "{ }")).collect()
}

/// A bar for `value` on a scale where `highest` fills `width` cells. Only 0 gets an empty one.
pub fn bar(value: u64, highest: u64, width: usize) -> String {
    if value == 0 {
        return String::new();
    }
    let eighths = (value as f64 / highest as f64 * 8.0 * width as f64).ceil() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// `an 8×8 board`, `a 6×6 board`.
pub fn a_board(size: Size) -> String {
    format!(
        "{} {size} board",
        if matches!(size.get(), 8 | 11 | 18) {
            "an"
        } else {
            "a"
        }
    )
}

/// `whole board`, `first queen 1A`, `given 2D 4E`.
pub fn starting_point(problem: &Problem, letters: Letters) -> String {
    let givens = problem.givens();
    match givens.queens().next() {
        None => "whole board".into(),
        Some(only) if givens.len() == 1 && only.row.index() == 0 => {
            format!("first queen {}", letters.square(only))
        }
        Some(_) => format!("given {}", letters.squares(givens.queens())),
    }
}

/// Which of the rows and the columns have letters, in words.
pub fn axes(letters: Letters) -> &'static str {
    match letters {
        Letters::Rows => "rows lettered, columns numbered",
        Letters::Columns => "columns lettered, rows numbered",
    }
}

/// A row as a variable: `C`, or `Q3` if rows are numbered, since `3` would read as a value.
pub fn variable(row: Row, letters: Letters) -> String {
    match letters {
        Letters::Rows => letters.row(row).to_owned(),
        Letters::Columns => format!("Q{}", letters.row(row)),
    }
}

/// A domain: `{3}`, `{1,3,5-8}` or `{ }`.
pub fn as_set(columns: ColumnSet, letters: Letters) -> String {
    if columns.is_empty() {
        return "{ }".into();
    }
    let columns: Vec<Column> = columns.iter().collect();
    let name = |&column: &Column| letters.column(column).to_owned();
    let mut parts = Vec::new();
    for run in columns.chunk_by(|left, right| left.index() + 1 == right.index()) {
        match run {
            [first, _, .., last] => parts.push(format!("{}-{}", name(first), name(last))),
            _ => parts.extend(run.iter().map(name)),
        }
    }
    format!("{{{}}}", parts.join(","))
}

/// `8-queens, first queen 1A`.
pub fn problem_name(problem: &Problem, letters: Letters) -> String {
    format!(
        "{}-queens, {}",
        problem.size().get(),
        starting_point(problem, letters)
    )
}

/// `8×8, first queen 1A`.
pub fn short_problem_name(problem: &Problem, letters: Letters) -> String {
    format!("{}, {}", problem.size(), starting_point(problem, letters))
}

/// An algorithm's name in a list, or where its title is too long.
pub fn short_title(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Backtracking => "Backtracking",
        Algorithm::Backjumping => "Backjumping",
        Algorithm::Ac3Once => "AC-3 once",
        Algorithm::Directional => "Directional",
        Algorithm::LookAhead => "Look-ahead",
        Algorithm::FcCbj => "FC with jumps",
        _ => algorithm.title(),
    }
}

/// A share, rounded down: `42%`, `0.07%` or `<0.01%`.
pub fn percentage(share: f64) -> String {
    match share {
        ..=f64::MIN_POSITIVE | 0.01.. => format!("{}%", (100.0 * share).floor()),
        0.0001.. => format!("{:.2}%", (1e4 * share).floor() / 100.0),
        _ => "<0.01%".into(),
    }
}

/// A strategy's orders, to follow its algorithm's title: ` +fewest-values +middle-out`.
pub fn spaced_orders(strategy: Strategy) -> String {
    strategy.orders().replace('+', " +")
}

/// A report's title: `8-queens, first queen 1A (rows lettered, columns numbered)`.
pub fn headline(problem: &Problem, letters: Letters) -> String {
    format!("{} ({})", problem_name(problem, letters), axes(letters))
}

/// What a rule counts, to follow "a backtrack is".
pub fn rule_meaning(rule: BacktrackRule) -> &'static str {
    match rule {
        BacktrackRule::Failed => "a queen taken back because it led to no solution",
        BacktrackRule::Classic => "any queen taken back but the last of a solution",
        _ => "any queen taken back",
    }
}

/// Why a queen was taken back.
pub fn outcome_meaning(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Failed => "no solution under it",
        Outcome::Exhausted => "no more solutions under it",
        Outcome::Solved => "it completed a solution",
    }
}

/// `text` with control and invisible characters spelled out, as in `\u{1b}` or `\u{200b}`, so that
/// it cannot send commands to a terminal.
///
/// Backslashes stay as they are, so Windows paths read as usual and a second pass changes nothing.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || is_invisible(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// `text` with the program's own signs written in ASCII. Names that the user chose keep their
/// letters.
pub fn in_ascii(text: &str) -> String {
    const SIGNS: [(char, &str); 5] = [
        ('×', "x"),
        ('≠', "!="),
        ('∈', "in"),
        ('−', "-"),
        ('…', "..."),
    ];
    SIGNS.iter().fold(text.to_owned(), |text, &(sign, ascii)| {
        text.replace(sign, ascii)
    })
}

/// Whether `character` has no shape of its own, though it may reorder or break the text around it.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' // soft hyphen
        | '\u{34f}' // grapheme joiner
        | '\u{61c}' // Arabic letter mark
        | '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' // Hangul fillers
        | '\u{180e}' // Mongolian vowel separator
        | '\u{200b}'..='\u{200f}' // zero widths and direction marks
        | '\u{2028}'..='\u{202e}' // line separators and direction overrides
        | '\u{2060}'..='\u{206f}' // joiners and direction isolates
        | '\u{feff}' // byte-order mark
        | '\u{fff9}'..='\u{fffb}' // annotations
        | '\u{1d173}'..='\u{1d17a}' // musical formatting
        | '\u{e0000}'..='\u{e007f}' // tags
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lists_of_numbers_are_cut_short() {
        let lists = [&[3][..], &[3, 5], &[3, 5, 6, 9]].map(|numbers| numbered("line", numbers, 2));
        assert_eq!(lists, ["line 3", "lines 3 and 5", "lines 3, 5 and 2 more"]);
    }

    #[test]
    fn a_set_shortens_runs_of_three_or_more() {
        let set = |numbers: &[usize], letters| {
            let columns = numbers.iter().map(|number| Column::new(number - 1));
            as_set(columns.collect(), letters)
        };
        assert_eq!(set(&[], Letters::Rows), "{ }");
        assert_eq!(set(&[3], Letters::Rows), "{3}");
        assert_eq!(set(&[1, 3, 5, 6, 7, 8], Letters::Rows), "{1,3,5-8}");
        assert_eq!(set(&[1, 2, 4, 5, 6], Letters::Columns), "{A,B,D-F}");
    }

    #[test]
    fn the_empty_set_is_never_broken() {
        assert_eq!(wrapped("C={2} D={ }", 9), ["C={2}", "D={ }"]);
    }

    #[test]
    fn numbers_keep_as_many_digits_as_fit() {
        let forms = [
            (12_345, 6),
            (12_345, 5),
            (12_345, 4),
            (999_999, 4),
            (1_234_567, 5),
            (u64::MAX, 4),
        ];
        assert_eq!(
            forms.map(|(number, width)| fitted(number, width)),
            ["12,345", "12345", "12k", "1.0M", "1.2M", "18E"]
        );
    }

    #[test]
    fn what_a_terminal_would_obey_is_spelled_out() {
        let hidden = "a\x1b[2J\r\n\u{9b}\u{202e}\u{200b}z";
        let shown = r"a\u{1b}[2J\r\n\u{9b}\u{202e}\u{200b}z";
        assert_eq!(printable(hidden), shown);
        assert_eq!(printable(shown), shown);
    }

    #[test]
    fn ordinary_text_is_left_alone() {
        let text = r#"C:\Users\Zoë\"8×8" ♛ 皇后"#;
        assert_eq!(printable(text), text);
    }
}
