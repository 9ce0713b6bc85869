//! Understands the words beside a board or a number: which search and which figure they name. A
//! label is only a claim, since a program may misname what it counts.

use std::cmp::Ordering;

use queens::search::{Algorithm, ColumnOrder, RowOrder, Strategy};

use super::counts::ClaimedFigure;
use super::runs::{BOARD_MARK, has_words, word_hash};

/// The starts of words that name a figure. Where several fit, the first wins.
const FIGURES: [(&str, ClaimedFigure); 14] = [
    ("wipe", ClaimedFigure::Wipeouts),
    ("dead", ClaimedFigure::DeadEnds),
    ("backtrack", ClaimedFigure::Backtracks),
    ("bts", ClaimedFigure::Backtracks),
    ("reject", ClaimedFigure::Rejected),
    ("prun", ClaimedFigure::Pruned),
    ("assign", ClaimedFigure::Assignments),
    ("placements", ClaimedFigure::Assignments),
    ("placed", ClaimedFigure::Assignments),
    ("tried", ClaimedFigure::Tried),
    ("tries", ClaimedFigure::Tried),
    ("attempt", ClaimedFigure::Tried),
    ("checks", ClaimedFigure::Checks),
    ("call", ClaimedFigure::Calls),
];

/// The starts of words for some kind of work, which do not say exactly what is counted.
const OTHER_WORK: &str = "step node check fail visit expan explor iter move comparisons undo tests tested \
    states recurs remov retr backjump lift operation \
    nodo nós noeud nœud knoten estado paso passo schritt tentativ intento llamada chamada retroce";
/// Words for numbers that count no work, such as times, memory, limits and seeds.
const MEASURES: &str = "time tiempo tempo timing elapsed runtime duration allowed ms msec millis milliseconds \
    us µs μs microseconds ns nanoseconds sec secs second seconds minutes cpu clock memory mem bytes \
    kb kib mb mib gb max maximum min minimum most fewest rate limit seed date version id \
    domain domains arcs fitness conflicts score depth enter choice am pm";
/// Words for numbers that are worked out from counts.
const DERIVED: &str = "save saved saves saving savings avoided avoids fewer less more than many \
    difference differences diff delta reduction reduced reduces improvement gain ratio factor \
    speed speedup faster slower average averages avg mean median deviation desviacion desviación std stdev variance \
    estimate estimated expected percent percentage";
/// Words that name a board.
const BOARDS: &str = "answer board columns final found placement position positions queens \
    result sol solution solutions state";
/// Words for a board that is on the way to a result.
const COMMENTARY: &str = "try trying exploring placing placed place removing undoing visiting \
    checking testing current initial initially initialized inicial initiale iniziale begin start \
    starting random before step iteration generation move moved restart original \
    assign assigning debug partial path";
/// Words for searches whose counts cannot be checked, such as local searches.
const OTHER_SEARCHES: &str = "hill hillclimbing climbing climbed annealing genetic minconflicts ga \
    bfs breadth astar vegas beam tabu sat local restarts sideways";

/// The words in the usual ways to say how many solutions there are.
const TOTAL_WORDS: &str = "solution solutions answers total number no num of count found there is are \
    were exist exists the all valid distinct possible in has have we i for with using to";
/// The words in the usual names of the systematic searches.
pub const SEARCH_WORDS: &str = "chronological backtracking look ahead lookahead forward checking \
    arc consistency bt fc la mac ac";

/// How sure a label makes it that its number counts the work of a search.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CountClaim {
    NoCount,
    Unclear,
    Count,
    /// The number is in one of this program's reports, which says exactly what it counts.
    Exact,
}

/// The search that a label names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum NamedSearch {
    Systematic(Strategy),
    /// A search that no count can be compared with, such as hill climbing.
    Other,
    /// A search that its heading does not identify. The hash of the heading tells it from others.
    Unknown(u32),
}

impl NamedSearch {
    pub fn strategy(self) -> Option<Strategy> {
        match self {
            Self::Systematic(strategy) => Some(strategy),
            Self::Other | Self::Unknown(_) => None,
        }
    }
}

/// The words of a label, in lower case. `camelCase` is split into words.
#[derive(Debug, Clone)]
pub struct Label<'a> {
    text: &'a str,
    words: Vec<String>,
}

fn is_listed(word: &str, list: &str) -> bool {
    list.as_bytes()
        .split(|&byte| byte == b' ')
        .any(|known| known == word.as_bytes())
}

impl<'a> Label<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut spaced = String::with_capacity(text.len() + 4);
        let mut follows_lower_case = false;
        for character in text.chars() {
            if follows_lower_case && character.is_uppercase() {
                spaced.push(' ');
            }
            follows_lower_case = character.is_lowercase();
            spaced.extend(character.to_lowercase());
        }
        for spelling in ["back track", "back-track", "bactrack"] {
            if spaced.contains(spelling) {
                spaced = spaced.replace(spelling, "backtrack");
            }
        }
        // This `No` heads the numbers of a table's lines, and denies nothing.
        let spaced = spaced.trim_start().trim_start_matches("no  ");
        let words = spaced.split(|c: char| !c.is_alphabetic());
        Self {
            text,
            words: words
                .filter(|word| !word.is_empty())
                .map(String::from)
                .collect(),
        }
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// Whether it has one of the words in `list`, which are separated by spaces.
    pub fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| is_listed(word, list))
    }

    /// Whether it has words, and all are in `list`.
    pub fn has_only(&self, list: &str) -> bool {
        !self.words.is_empty() && self.words.iter().all(|word| is_listed(word, list))
    }

    /// Whether its last word is in `list`.
    pub fn ends_with(&self, list: &str) -> bool {
        self.words.last().is_some_and(|last| is_listed(last, list))
    }

    /// Whether its words, run together, contain `phrase`: `Look-ahead` says `lookahead`.
    pub fn says(&self, phrase: &str) -> bool {
        self.words.concat().contains(phrase)
    }

    pub fn names_a_board(&self) -> bool {
        self.has(BOARDS)
    }

    /// Whether it describes a step of the search, as `Trying` and `Initial board` do.
    pub fn is_commentary(&self) -> bool {
        let is_result =
            self.has("solution answer final found result solved") && !self.has("partial path");
        let is_going_back = self.has("backtrack backtracking backtracked") && self.says("fromrow");
        let is_input = self.has("input") && self.has("state");
        is_going_back
            || ((self.has(COMMENTARY) || is_input) && !is_result && self.search().is_none())
    }

    /// Whether it heads a result. `Solution 3` does, and a sentence about solutions does not.
    pub fn is_a_result(&self) -> bool {
        let words = self.words.iter().filter(|word| word.len() > 1);
        self.has("solution solutions answer") && !self.is_commentary() && words.count() <= 3
    }

    pub fn is_derived(&self) -> bool {
        self.has(DERIVED) && !self.says("nomore")
    }

    /// Whether a word starts with `start`, other than in the name of an algorithm, action or thing.
    fn has_word_starting(&self, start: &str) -> bool {
        let is_in_name = |word: &str| match word {
            "backtracking" => !self.counts_backtracking(),
            "backtrack" => {
                self.has("solutions") && self.has_only("backtrack search done found solutions")
            }
            "backjumping" => true,
            "placed" => self.says("preplaced"),
            "check" => self.has("forward"),
            // One assignment is a board, or the coursework.
            "assignment" => !self.has("count counter total number num"),
            _ => word.ends_with("ing") && is_listed(word, COMMENTARY),
        };
        (self.words.iter()).any(|word| word.starts_with(start) && !is_in_name(word))
    }

    /// Whether `backtracking` names a count here, and not the algorithm.
    fn counts_backtracking(&self) -> bool {
        let text = self.text.to_lowercase();
        [
            "backtracking step",
            "backtracking count",
            "backtracking call",
            "of backtracking",
            "backtracking happened",
            "backtracking occurred",
            "backtracking is called",
            "backtracking was called",
        ]
        .iter()
        .any(|phrase| text.contains(phrase))
    }

    /// The figures that its words name, the likeliest first.
    fn figures(&self) -> impl Iterator<Item = ClaimedFigure> {
        let named = FIGURES
            .iter()
            .filter(|(start, _)| self.has_word_starting(start));
        let is_abbreviated = self.has("bt") && !self.abbreviates("BT") && !self.names_work();
        (named.map(|&(_, figure)| figure))
            .chain(is_abbreviated.then_some(ClaimedFigure::Backtracks))
    }

    /// The figure that it names. None for a sum, such as `placed + backtracks`, and where
    /// `backtrack` may be the function whose calls or assignments are counted.
    pub fn figure(&self) -> Option<ClaimedFigure> {
        let mut figures = self.figures();
        let first = figures.next()?;
        let may_name_function = first == ClaimedFigure::Backtracks && !self.has("backtracks bts");
        let is_unclear =
            (self.text.contains(" + ") || may_name_function) && figures.any(|other| other != first);
        (!is_unclear).then_some(first)
    }

    pub fn counts_solutions(&self) -> bool {
        self.has("solutions answers soluciones soluzioni soluções solucoes lösungen")
            && self.claim() != CountClaim::Count
            && !self.has("time seconds ms per enter max limit unique fundamental")
            && !self.is_derived()
    }

    /// Whether it says nothing but that its number is that of the solutions. Any other word, as in
    /// `89 more solutions`, may change the meaning.
    pub fn is_only_a_total(&self) -> bool {
        (self.words_beside_search().iter()).all(|word| is_listed(word, TOTAL_WORDS))
    }

    /// Its words, without those of a search's name.
    pub fn words_beside_search(&self) -> Vec<String> {
        let others = self
            .words
            .iter()
            .filter(|word| !is_listed(word, SEARCH_WORDS));
        others.cloned().collect()
    }

    fn names_work(&self) -> bool {
        !self.words.is_empty()
            && OTHER_WORK
                .split_ascii_whitespace()
                .any(|start| self.has_word_starting(start))
    }

    pub fn claim(&self) -> CountClaim {
        let is_quotient = self.has("per") && !self.has("row level depth column queen solution");
        let is_a_bound = self.has("possible theoretical");
        if self.has(MEASURES) || self.is_derived() || is_quotient || is_a_bound {
            CountClaim::NoCount
        } else if self.figures().next().is_some() || self.names_work() {
            CountClaim::Count
        } else if self.has("solution solutions answer answers found queens board n size column col unique distinct given first s") {
            CountClaim::NoCount
        } else {
            CountClaim::Unclear
        }
    }

    /// Whether a list under this label holds something other than queens.
    pub fn denies_a_board(&self) -> bool {
        let names_both = self.has("solutions") && self.has("and with");
        // As in `bt_solution` and `Backtrack result`.
        let is_result_of_search = matches!(&self.words[..], [search, noun]
            if is_listed(search, "bt backtrack") && is_listed(noun, "solution solutions result"));
        self.claim() == CountClaim::Count && !names_both && !is_result_of_search
            || self.has(MEASURES)
            || self.has("count counts counter total totals sizes per order")
    }

    /// The search that it names. None if it compares algorithms, as `BT vs FC` does.
    pub fn search(&self) -> Option<NamedSearch> {
        let phrases = [
            "minconflict",
            "minimumconflict",
            "bestfirst",
            "randomrestart",
        ];
        if self.has(OTHER_SEARCHES)
            || phrases.iter().any(|phrase| self.says(phrase))
            || self.text.contains("A* ")
        {
            return Some(NamedSearch::Other);
        }
        let mut strategy_words = self
            .text
            .split([' ', ':', ','])
            .filter(|word| word.contains('+'));
        if let Some(strategy) = strategy_words.find_map(|word| word.parse().ok()) {
            return Some(NamedSearch::Systematic(strategy));
        }
        // `lookahead=False` and "without look-ahead" only say which search it is not, and the
        // answer to "Use look-ahead?" may be no. Of several settings, those that are true count.
        let is_switched_off = self.has("false off disabled") || self.text.contains('?');
        let affirmed = (self.words)
            .split_inclusive(|word| is_listed(word, "true false off disabled"))
            .filter(|setting| !is_switched_off || setting[setting.len() - 1] == "true")
            .flatten()
            .take_while(|word| *word != "without" && *word != "no");
        let positive = Label {
            text: self.text,
            words: affirmed.cloned().collect(),
        };
        let Some(mut strategy) = positive.algorithm().map(Strategy::new) else {
            let denies_one = (is_switched_off
                || self.has("without")
                || self.text.contains("(no ")
                || self.words.first().is_some_and(|word| word == "no"))
                && self.algorithm().is_some();
            // Beside a number, "heuristic" is the score of a board.
            let has_heuristic =
                positive.has("heuristic heuristics") && !self.text.contains(char::is_numeric);
            return (denies_one
                || has_heuristic
                || positive.has("mrv lcv dfs brute bruteforce plain naive"))
            .then(|| NamedSearch::Unknown(word_hash(self.text)));
        };
        if positive.has("mrv") || positive.says("minimumremaining") {
            strategy = strategy.with_row_order(RowOrder::FewestValues);
        }
        if positive.has("lcv") || positive.says("leastconstrain") {
            strategy = strategy.with_column_order(ColumnOrder::LeastConstraining);
        }
        Some(NamedSearch::Systematic(strategy))
    }

    /// The algorithms that it says were not used, as in "without look-ahead" or `lookahead=False`.
    pub fn denied_algorithms(&self) -> Vec<Algorithm> {
        const DENIALS: &str = "without no false off disabled";
        let is_denial = self.has(DENIALS)
            && matches!(self.search(), Some(NamedSearch::Unknown(_)))
            && !self.text.contains('?');
        let settings = self.text.split(',').filter(|_| is_denial).map(Label::new);
        let denials = settings.filter(|setting| setting.has(DENIALS));
        denials.filter_map(|denial| denial.algorithm()).collect()
    }

    /// Whether it has a search's initials, such as `BT`. Lower case counts only in a name such as
    /// `bt.txt` or `bt_backtracks`, or beside a word such as `method`.
    fn abbreviates(&self, initials: &str) -> bool {
        // `BT count` is a number of backtracks.
        if initials == "BT" && self.words == ["bt", "count"] {
            return false;
        }
        let mut words = self.text.split(|c: char| !c.is_alphabetic());
        words.any(|word| {
            word == initials
                || word.eq_ignore_ascii_case(initials)
                    && self.has("txt log out output backtracks method algorithm")
        })
    }

    fn algorithm(&self) -> Option<Algorithm> {
        let is_forward = self.says("forwardcheck") || self.has("fc forward foward");
        let jumps = self.says("backjump") && !self.has("backjumps") || self.has("cbj");
        let is_ac3 = self.says("arcconsist") || self.has("mac ac gac");
        let is_plain = self.says("chronological")
            || (self.has("backtracking") && !self.counts_backtracking())
            || self.has("backtrack") && self.has("backtracks")
            || self.abbreviates("BT")
            || self.abbreviates("CB")
            || self.abbreviates("CBT");
        let candidates = [
            (is_forward && jumps, Algorithm::FcCbj),
            (jumps, Algorithm::Backjumping),
            (self.has("directional dac"), Algorithm::Directional),
            (self.says("partiallook"), Algorithm::PartialLookAhead),
            (self.says("fulllook") && !is_ac3, Algorithm::FullLookAhead),
            (is_ac3 && self.has("once"), Algorithm::Ac3Once),
            (is_ac3, Algorithm::LookAhead),
            (is_forward, Algorithm::ForwardChecking),
            (
                self.says("lookahead") || self.says("lookingahead") || self.abbreviates("LA"),
                Algorithm::LookAhead,
            ),
            (is_plain, Algorithm::Backtracking),
        ];
        let mut named = candidates.iter().filter(|(is_named, _)| *is_named);
        let first = named.next()?.1;
        let compares = self.has("vs versus against comparison compared comparing or than and")
            || self.text.contains(['|', '\t'])
            || self.text.contains(" / ")
            || self.text.trim().contains("   ");
        let is_one = first == Algorithm::FcCbj || named.all(|&(_, other)| other == first);
        (is_one || !compares).then_some(first)
    }
}

/// Whether `text` names a systematic search.
pub fn names_a_search(text: &str) -> bool {
    matches!(Label::new(text).search(), Some(NamedSearch::Systematic(_)))
}

/// The algorithm that `line` names, if it also has a number and speaks of backtracks.
pub fn algorithm_with_backtracks(line: &str) -> Option<Algorithm> {
    let label = (line.contains("acktracks") && has_number(line)).then(|| Label::new(line))?;
    Some(label.search()?.strategy()?.algorithm)
}

/// Whether `text` may say that only some of the solutions follow.
pub fn announces_a_sample(text: &str) -> bool {
    let label = Label::new(text);
    label.has("showing shown displaying printing") && !label.has("all")
        || label.has("first") && label.has("solutions") && !label.has("queen row column")
}

/// `text` without the name AC-3, whose digit is no number.
pub fn without_ac3(text: &str) -> String {
    text.replace("AC-3", "")
        .replace("AC3", "")
        .replace("ac3", "")
}

/// Whether `text` has a digit, other than that of AC-3.
pub fn has_number(text: &str) -> bool {
    without_ac3(text).contains(char::is_numeric)
}

/// Whether `text` names a count, and no time, average or the like.
pub fn may_be_counts(text: &str) -> bool {
    Label::new(text).claim() == CountClaim::Count
}

/// Tidies a label for quoting: no quotes or signs around it, single spaces, and cut short after
/// about 80 characters.
pub fn tidy_label(text: &str) -> String {
    const LONGEST: usize = 80;
    let text = text
        .split(BOARD_MARK)
        .find(|it| has_words(it))
        .unwrap_or(text);
    let text = text.replace(['"', BOARD_MARK], "").replace("': '", ": ");
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let text = text.trim_end_matches(|c: char| !c.is_alphanumeric() && c != ')');
    let mut text = Vec::from_iter(text.split_whitespace().take(LONGEST)).join(" ");
    if let Some((cut, _)) = text.char_indices().nth(LONGEST) {
        text.truncate(text[..cut].rfind(' ').unwrap_or(cut));
        text += " …";
    }
    if text.matches(['[', ']']).next() == Some("]") {
        text.insert(0, '[');
    }
    match text.matches('(').count().cmp(&text.matches(')').count()) {
        Ordering::Greater => text + ")",
        Ordering::Less => text.trim_end_matches(')').into(),
        Ordering::Equal => text,
    }
}
