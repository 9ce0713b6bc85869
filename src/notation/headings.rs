//! Follows the headings of a text, to know which search each line is about.

use std::collections::{HashMap, HashSet};

use super::labels::{CountClaim, Label, NamedSearch, names_a_search, tidy_label};
use super::runs::{BOARD_MARK, has_words, mix_hash, word_hash};

/// The search that a text is about, as its lines are read one by one.
#[derive(Debug, Default)]
pub struct HeadingTracker {
    /// The search that the text is now about, and the words that named it.
    pub current: Option<(NamedSearch, String)>,
    /// The search that the latest line named, if that line closes the results above it.
    pub footer: Option<(NamedSearch, String)>,
    /// A search that is said to be over before any of its counts, which may yet follow.
    pub finished: Option<(NamedSearch, String)>,
    /// Whether results have come under no heading, since the start or the latest footer.
    has_unnamed_results: bool,
    /// The search that the line before named, if that was a heading.
    previous: Option<NamedSearch>,
    /// Up to three characters before the first letter of the latest heading that named a search,
    /// such as `===`. Any digit is `0`.
    opening: String,
    /// The hash of the words that lead up to the name of the current search.
    lead_in: Option<u32>,
    repeated: Option<RepeatedHeading>,
    /// The hashes of the lines that name a search, but belong to a log.
    log_lines: HashSet<u32>,
    /// The labels read so far, by their hash. Reading one is slow, and most come many times.
    label_cache: HashMap<u32, (Option<NamedSearch>, CountClaim)>,
}

/// The latest heading, and how often it has come with no board or count between.
#[derive(Debug)]
struct RepeatedHeading {
    hash: u32,
    times: usize,
    /// The heading that it replaced.
    replaced: Option<(NamedSearch, String)>,
}

impl HeadingTracker {
    fn look_up(&mut self, text: &str) -> (Option<NamedSearch>, CountClaim) {
        let read = || {
            let label = Label::new(text);
            (label.search(), label.claim())
        };
        if !has_words(text) {
            return (None, CountClaim::Unclear);
        }
        // Case and signs matter, as in `BT:` and `bt=`, but not which numbers there are.
        let has_number = text.bytes().any(|byte| byte.is_ascii_digit());
        let key = (text.bytes().filter(|byte| !byte.is_ascii_digit()))
            .fold(has_number.into(), |hash, byte| mix_hash(hash, byte.into()));
        *self.label_cache.entry(key).or_insert_with(read)
    }

    pub fn search_in(&mut self, text: &str) -> Option<NamedSearch> {
        self.look_up(text).0
    }

    /// Whether the text is now about a search such as hill climbing.
    pub fn is_at_other_search(&self) -> bool {
        matches!(self.current, Some((NamedSearch::Other, _)))
    }

    /// Whether the lines so far name a search such as hill climbing, and no other kind of search.
    pub fn names_only_other_searches(&self) -> bool {
        let searches = self.label_cache.values().filter_map(|(search, _)| *search);
        HashSet::<NamedSearch>::from_iter(searches) == [NamedSearch::Other].into()
    }

    /// Whether `text` may have the counts of more than one search.
    pub fn may_count_several_searches(&mut self, text: &str) -> bool {
        match self.look_up(text) {
            (search, CountClaim::Count) => search.is_some() || text.contains(" and "),
            // A saving or a time may follow the counts.
            (search, claim) => search.is_some() && claim == CountClaim::NoCount,
        }
    }

    /// Reads the next line that has no board.
    pub fn read(&mut self, line: &str) {
        if line.trim().is_empty() {
            return;
        }
        // A prompt may offer several searches. What follows it names the one that was chosen.
        let answer = line.rsplit_once("): ").map(|(_, answer)| answer);
        let line = answer
            .filter(|answer| self.search_in(answer).is_some())
            .unwrap_or(line);
        let (search, claim) = self.look_up(line);
        let is_value = |value: &str| {
            value
                .trim_start_matches([' ', '['])
                .starts_with(|c: char| c.is_ascii_digit())
        };
        let has_count = match claim {
            CountClaim::Count => line.contains(|c: char| c.is_ascii_digit()),
            CountClaim::Unclear => line
                .rsplit_once([':', '='])
                .is_some_and(|(_, value)| is_value(value)),
            _ => {
                search.is_some()
                    && line.split_once(':').is_some_and(|(name, value)| {
                        is_value(value) && self.search_in(name).is_none()
                    })
            }
        };
        let search = search.filter(|_| !has_count);
        if search.is_some() && self.is_log_line(line) {
            return;
        }
        if let Some(search) = search {
            // A menu names one search after another, and runs only one.
            let is_item = line
                .trim_start()
                .starts_with(|c: char| !c.is_alphabetic() && !"=#*".contains(c));
            let is_new = |other: NamedSearch| other != search && is_item;
            let is_menu = self.previous.is_some_and(is_new);
            // "Backtracking finished" is about what stands above it.
            let is_current = self
                .current
                .as_ref()
                .is_some_and(|(current, _)| *current == search);
            let label = Label::new(line);
            let is_finished = label.has("finished done completed complete took ended");
            let closes_results = std::mem::take(&mut self.has_unnamed_results)
                && (is_finished || label.has("found"))
                && !line.trim_end().ends_with(':');
            let is_over = closes_results || is_finished && !is_current;
            let named = (search, naming_part(line));
            self.footer = closes_results.then(|| named.clone());
            self.finished = (is_over && !closes_results).then(|| named.clone());
            self.current = (!is_menu && !is_over).then_some(named);
        }
        // A line in the style of a search's heading starts an unknown search, unless it has a word
        // such as `Results`.
        let marks = line.trim_start().chars().take_while(|c| !c.is_alphabetic());
        let opening: String = (marks.take(3))
            .map(|c| if c.is_numeric() { '0' } else { c })
            .collect();
        let has_same_opening = opening.len() == 3
            && opening == self.opening
            && self.previous.is_none()
            && claim == CountClaim::Unclear
            && has_words(line);
        let has_same_lead_in =
            || self.lead_in.is_some() && !has_count && lead_in(line) == self.lead_in;
        if search.is_some() {
            (self.opening, self.lead_in) = (opening, lead_in(line));
        } else if (has_same_opening || has_same_lead_in())
            && !Label::new(line).has("statistics stats results result summary done end")
        {
            self.current = Some((NamedSearch::Unknown(word_hash(line)), tidy_label(line)));
        }
        self.previous = search;
    }

    /// Whether a line that names a search keeps coming, as `Backtracking from (5, 6)` does in a log.
    /// If so, it is no heading from now on, and the heading that it replaced is current again.
    fn is_log_line(&mut self, line: &str) -> bool {
        const MAX_REPEATS: usize = 2;
        let hash = mix_hash(
            word_hash(line),
            line.trim_end().ends_with(char::is_alphabetic).into(),
        );
        if self.log_lines.contains(&hash) {
            return true;
        }
        self.repeated.take_if(|repeated| repeated.hash != hash);
        let repeated = self.repeated.get_or_insert_with(|| RepeatedHeading {
            hash,
            times: 0,
            replaced: self.current.clone(),
        });
        repeated.times += 1;
        if repeated.times > MAX_REPEATS {
            self.current = repeated.replaced.take();
            self.log_lines.insert(hash);
        }
        repeated.times > MAX_REPEATS
    }

    /// As `note_board_or_count`, for a result that a footer may yet name.
    pub fn note_result(&mut self) {
        self.note_board_or_count();
        self.has_unnamed_results = self.current.is_none();
    }

    /// As `note_board_or_count`, for a board. One that comes after a line such as `Backtracking
    /// finished` belongs to the next search, and so do the counts below it.
    pub fn note_board(&mut self) {
        self.note_board_or_count();
        if self.finished.take().is_some() {
            self.has_unnamed_results = false;
        }
    }

    /// Notes that a board or a count has come, so the next heading is no item of a menu.
    pub fn note_board_or_count(&mut self) {
        (self.previous, self.repeated) = (None, None);
    }
}

/// The part of a line that names a search, without a prompt before it or a count after it.
pub fn naming_part(line: &str) -> String {
    let mut parts = line.split([':', ',', '[', ']', BOARD_MARK]);
    let whole = Label::new(line);
    let is_systematic = |search: NamedSearch| search.strategy().is_some();
    let names_one = whole.search().is_some_and(is_systematic);
    // A part of `Look-ahead: off` would say the opposite of the whole.
    let is_alike = |part: &&str| Label::new(part).search().map(is_systematic) == Some(names_one);
    let mut naming = parts.clone().filter(is_alike);
    let is_numbered = parts.next().is_some_and(|first| first.starts_with("Part "));
    let denies_several = whole.denied_algorithms().len() > 1;
    let part = naming
        .next_back()
        .filter(|_| !is_numbered && !denies_several);
    let part = part.unwrap_or(line);
    // The 3 of `AC 3` is a part of the name.
    let is_number = |&(at, _): &(usize, &str)| {
        part[at + 1..]
            .trim_start_matches('(')
            .starts_with(char::is_numeric)
            && !part[..at].ends_with("AC")
    };
    let start = part
        .match_indices(' ')
        .find(is_number)
        .map(|(at, _)| &part[..at]);
    tidy_label(start.filter(|start| names_a_search(start)).unwrap_or(part))
}

/// The hash of the words that lead up to a name, as in `Method: A*` and `Solution using A*`.
fn lead_in(line: &str) -> Option<u32> {
    let (words, name) = line.split_once(" using ").or(line.split_once(": "))?;
    let is_a_name = name.starts_with(char::is_alphabetic) && !name.contains(char::is_numeric);
    let is_lead_in = is_a_name && Label::new(words).search().is_none();
    Some(word_hash(words)).filter(|&hash| hash != 0 && is_lead_in)
}
