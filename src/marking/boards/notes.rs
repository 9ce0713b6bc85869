//! Says what was found about a hand-in's boards. Each note carries its own judgement, so the result
//! always comes with its reason.

use queens::board::{Letters, Size};

use super::{MarkedBoards, OtherView};
use crate::marking::answer::MarkedAnswer;
use crate::marking::counts::{Judgement, strategy_name};
use crate::notation::{STORE_COPIES, UnreadBoard, UnreadKind};
use crate::words::{a_board, counted, grouped, listed, paragraph, printable};

const NO_USUAL_BUG: &str = "None of the usual bugs explains that.";
const HOW_BOARDS_WERE_READ: &str = "`queens check` shows how each board was read.";
const SAFEST_FORM: &str = "The safest form is `Solution: [2,4,1,3]`, with the column of each row.";
const STEP_OR_STUCK: &str =
    "That is no fault if it is a step on the way, or where a local search got stuck.";
const SHOWN_AGAIN: &str = "Some are shown more than once.";
const PERHAPS_STEPS: &str = "it shows other boards too, perhaps as steps";

/// One thing that was found about the boards.
#[derive(Debug)]
pub struct Note {
    /// None if it does not bear on the result.
    pub judgement: Option<Judgement>,
    /// A few words for a gradebook. Empty if there is nothing to add there.
    brief: String,
    /// A paragraph for the author.
    pub text: String,
}

impl Note {
    fn new(judgement: Option<Judgement>, brief: &str, text: &str) -> Self {
        Self {
            judgement,
            brief: brief.into(),
            text: paragraph(text),
        }
    }

    fn aside(text: &str) -> Self {
        Self::new(None, "", text)
    }

    fn right(text: &str) -> Self {
        Self::new(Some(Judgement::Right), "", text)
    }

    fn doubt(brief: &str, text: &str) -> Self {
        Self::new(Some(Judgement::Undecided), brief, text)
    }

    fn wrong(brief: &str, text: &str) -> Self {
        Self::new(Some(Judgement::Wrong), brief, text)
    }
}

impl MarkedBoards {
    /// The score for a gradebook: `3 of 4`, or just `3` with no answer to a problem.
    pub fn score(&self) -> String {
        let shown = || grouped(self.solutions.values().sum::<usize>() as u64);
        self.answer.as_ref().map_or_else(shown, MarkedAnswer::score)
    }

    /// The reasons for the judgement, in a few words each.
    pub fn remarks(&self) -> Vec<String> {
        let judgement = self.judgement();
        let reasons = (self.notes.iter())
            .filter(|note| note.judgement == judgement && !note.brief.is_empty());
        reasons.map(|note| note.brief.clone()).collect()
    }

    pub(super) fn write_notes(&self, letters: Letters) -> Vec<Note> {
        let mut notes = match &self.answer {
            Some(answer) => self.answer_notes(answer, letters),
            None => self.summary_notes(letters),
        };
        for fault in &self.faults {
            let brief = match fault.stops_at_first() {
                true => &format!("{}, or prunes too much", fault.name()),
                false => fault.name(),
            };
            notes.push(Note::wrong(brief, &fault.diagnosis(letters)));
        }
        notes.extend(self.steps_note());
        if let (Some(strategy), None) = (self.strategy_without_boards, self.no_solution_claim) {
            let name = strategy_name(strategy);
            let text = format!(
                "No finished board was found under the heading of {name}, so what it finds is not \
                 checked."
            );
            notes.push(match self.step_lines.is_empty() {
                true => Note::aside(&text),
                false => Note::doubt("it shows unfinished boards", &text),
            });
        }
        if self.solutions_of_other_sizes > 0 {
            let solutions = counted(self.solutions_of_other_sizes, "solution");
            notes.push(Note::aside(&format!(
                "Not marked: {solutions} of another size."
            )));
        }
        if self.has_large_boards {
            notes.push(Note::aside(
                "Not marked: boards larger than 32×32. `queens check` tests those.",
            ));
        }
        if let Some(total) = self.totals.iter().find(|total| !total.is_right()) {
            notes.push(Note::doubt(
                "it states another number of solutions",
                &total.sentence(letters),
            ));
        }
        if let Some(claim) = self.no_solution_claim {
            notes.push(Note::wrong(
                super::NoSolutionClaim::NAME,
                &claim.diagnosis(),
            ));
        }
        if let Some(line) = self.crash_line {
            notes.push(Note::doubt(
                "it crashed",
                &format!("Line {line} shows that the program crashed."),
            ));
        }
        notes.extend(self.unread_board.as_ref().map(unread_note));
        notes
    }

    fn steps_note(&self) -> Option<Note> {
        let (line, later) = self.step_lines.split_first()?;
        let advice = match self.solutions.is_empty() {
            true => " If this is the log of a backtracking search, add `--trace`.",
            false => "",
        };
        Some(Note::aside(&match later {
            [] => format!("Not marked: line {line}, which may show a start or a step."),
            _ => format!(
                "Not marked: line {line} and others like it, which may show steps on the way.{advice}"
            ),
        }))
    }

    fn answer_notes(&self, answer: &MarkedAnswer, letters: Letters) -> Vec<Note> {
        let score = answer.score();
        let in_full = |judgement, brief| Note {
            text: answer.to_brief_text(letters).trim_end().into(),
            ..Note::new(Some(judgement), brief, "")
        };
        let wrong_board = self.wrong_board_sentence(letters);
        let note = match (answer.is_correct(), answer.expected()) {
            _ if let Some(view) = self.other_view => other_view_note(view),
            _ if self.may_be_in_a_log(answer) => {
                let extra = wrong_board.as_deref().unwrap_or(SHOWN_AGAIN);
                let found = match answer.missing() {
                    [] => "No solution is missing.",
                    _ => "Its last board is a solution.",
                };
                let excuse = match self.has_other_search || !answer.missing().is_empty() {
                    true => STEP_OR_STUCK,
                    false => "That is no fault in a log of moves, which `--trace` checks.",
                };
                let text = format!("{found} {extra} {excuse}");
                Note::doubt(PERHAPS_STEPS, &text)
            }
            _ if self.unread_board.is_some() && answer.has_no_wrong_board() => Note::aside(
                &format!("The boards that could be read are right: {score}."),
            ),
            (Some(true), _)
                if self.no_solution_claim.is_some()
                    || self.strategy_without_boards.is_some()
                    || self.totals.iter().any(|it| !it.is_right()) =>
            {
                Note::right(&format!("The boards that it shows are right: {score}."))
            }
            (Some(true), Some(0)) => Note::right("The answer is right: there is no solution."),
            (Some(true), Some(1)) => Note::right("The solution is right."),
            (Some(true), Some(all)) => {
                Note::right(&format!("The solutions are right: all {}.", grouped(all)))
            }
            _ if self.is_wrong(answer) && !self.faults.is_empty() => in_full(Judgement::Wrong, ""),
            _ if self.is_wrong(answer)
                && self.wrong.is_empty()
                && let Some(size) = self
                    .hinted_size
                    .filter(|it| !self.solutions.contains_key(it))
                && let Some(shown) = self.solutions_sentence() =>
            {
                let text = format!("{shown} But the task is on {size}. `-n` sets another size.");
                Note::wrong("solutions of another board", &text)
            }
            _ if self.is_wrong(answer) => {
                let brief = match answer.only_repeats() {
                    _ if answer.has_no_wrong_board() => "missing solutions",
                    true => "repeated solutions",
                    false if self.wrong.is_empty() => "solutions from other first queens",
                    false => "wrong solutions",
                };
                let mut advice = format!("{} {NO_USUAL_BUG}", wrong_board.unwrap_or_default());
                if !self.solutions.is_empty() || !self.wrong.is_empty() {
                    advice = format!("{advice} {HOW_BOARDS_WERE_READ}");
                }
                return vec![
                    in_full(Judgement::Wrong, brief),
                    Note::aside(advice.trim_start()),
                ];
            }
            (Some(false), _) if let Some(total) = self.right_total() => {
                let text = format!(
                    "Line {} has the right number of solutions, {}, but the output shows only \
                     {score}. Print them all to have them checked.",
                    total.line,
                    grouped(total.stated)
                );
                Note::doubt("it does not show all its solutions", &text)
            }
            _ => in_full(
                Judgement::Undecided,
                "the solutions could not all be checked",
            ),
        };
        vec![note]
    }

    /// Says what is wrong with the first board that is no solution.
    fn wrong_board_sentence(&self, letters: Letters) -> Option<String> {
        let ((line, board), others) = self.wrong.split_first()?;
        let fault = match board.attacks().next() {
            Some((one, other, _)) => {
                format!("{} attacks {}", letters.square(one), letters.square(other))
            }
            None => format!(
                "it has {} on {}",
                counted(board.len(), "queen"),
                a_board(board.size())
            ),
        };
        let more = match others.len() {
            0 => String::new(),
            1 => " One more board is not a solution either.".into(),
            more => format!(" {} are not solutions either.", counted(more, "more board")),
        };
        Some(format!(
            "The board on line {line} is no solution: {fault}.{more}"
        ))
    }

    /// Describes the boards, when they are not the answer to a problem.
    fn summary_notes(&self, letters: Letters) -> Vec<Note> {
        let total = self.right_total().map(|total| total.sentence(letters));
        let shown = self.solutions_sentence();
        let is_evidence = shown.is_some() || total.is_some();
        let lack = match self.step_lines.is_empty() {
            _ if !self.wrong.is_empty() => None,
            true => Some("No board was recognised in it.".into()),
            false => Some("No finished board was recognised in it.".into()),
        };
        let repeats = self.has_repeats.then(|| SHOWN_AGAIN.into());
        let sentences = [shown.or(lack), repeats, total];
        let text = Vec::from_iter(sentences.into_iter().flatten()).join(" ");
        let mut notes = match self.has_problem {
            _ if text.is_empty() => vec![],
            true if !self.is_unsolvable => vec![Note::doubt("no solution was read", &text)],
            false if is_evidence => vec![Note::right(&text)],
            _ => vec![Note::aside(&text)],
        };
        if let Some(sentence) = self.wrong_board_sentence(letters) {
            notes.push(match self.may_be_steps {
                true => Note::doubt(PERHAPS_STEPS, &format!("{sentence} {STEP_OR_STUCK}")),
                false if self.faults.is_empty() => Note::wrong("wrong solutions", &sentence),
                false => Note::aside(&sentence),
            });
        }
        if let Some(size) = self.hinted_size
            && !self.solutions.is_empty()
            && !self.solutions.contains_key(&size)
        {
            let text =
                format!("None is of the {size} board. If it ran on that, it left rows empty.");
            notes.push(Note::doubt(&format!("no solution of {size}"), &text));
        }
        if let Some(super::NoSolutionClaim { line }) = self.doubtful_claim {
            let text = format!(
                "But line {line} says that there is no solution. If that is about the same board, \
                 name the first queen with `--first`."
            );
            notes.push(Note::doubt(
                "one search says that there is no solution",
                &text,
            ));
        }
        if self.do_searches_disagree {
            let text = "Its searches show different numbers of boards. To have each list \
                        marked, name the first queen with `--first`.";
            notes.push(Note::doubt(
                "its searches show different numbers of boards",
                text,
            ));
        }
        if let Some(copies) = self.copies {
            let times = grouped(copies as u64);
            let text = format!("The same board is shown all {times} times. {STORE_COPIES}.");
            notes.push(Note::wrong("repeated solutions", &text));
        }
        if self.says_none {
            let text = "It says that there is no solution. Every board from 4×4 up has some, so \
                        name its first queen with `--first`, and its size with `-n`.";
            notes.push(Note::doubt("it says that there is no solution", text));
        }
        notes
    }

    /// Says how many solutions of each size are shown. None if there are none.
    fn solutions_sentence(&self) -> Option<String> {
        let solutions = |count: usize| match self.has_repeats && count > 1 {
            true => counted(count, "different solution"),
            false => counted(count, "solution"),
        };
        let of_size =
            |(size, &count): (&Size, &usize)| format!("{} of the {size} board", solutions(count));
        match Vec::from_iter(self.solutions.keys())[..] {
            [] => None,
            [first, _, _, .., last] => {
                let all = solutions(self.solutions.values().sum());
                Some(format!("It shows {all}, of boards from {first} to {last}."))
            }
            _ => Some(format!(
                "It shows {}.",
                listed(self.solutions.iter().map(of_size))
            )),
        }
    }
}

fn other_view_note(view: OtherView) -> Note {
    match view {
        OtherView::LetteredColumns => Note::doubt(
            "right if its letters name the other axis: see --letters",
            "The solutions are right if their letters name the other axis, as in chess. If they \
             do, mark it again with the other `--letters` (`columns` or `rows`), and write `--first` \
             as the program would.",
        ),
        OtherView::RowsFromBottom => Note::doubt(
            "right if its rows count from the bottom",
            "The solutions are right if their rows count from the bottom, as in chess, or the last \
             row is listed first. To be sure, print each row's column, starting with the row of \
             the first queen.",
        ),
        OtherView::OtherOrder => Note::doubt(
            "valid solutions, but not the first ones",
            "Its solutions are valid, but not all of them are what the usual searches find first. \
             That is no fault if any solution will do, or if the program tries squares in an \
             order of its own.",
        ),
        OtherView::ShownAgain => Note::doubt(
            "it shows solutions again",
            "It has every solution asked for, but shows some again, perhaps mirrored or in a \
             summary. To be sure, print each solution just once.",
        ),
        OtherView::SeveralStarts => Note::doubt(
            "it has solutions from other first queens too",
            "It has every solution asked for, and blocks of solutions from other first queens too. \
             If the program ran once from each, mark the output of one run alone.",
        ),
    }
}

fn unread_note(board: &UnreadBoard) -> Note {
    let (line, cause) = (board.line, printable(&board.cause));
    let text = format!("Line {line} could not be marked as a board: {cause}.");
    match board.kind {
        UnreadKind::Misprinted => Note::doubt(
            "a board could not be read",
            &format!("{text} {SAFEST_FORM}"),
        ),
        UnreadKind::Empty => Note::doubt("it shows empty or unfinished boards", &text),
        UnreadKind::Doubtful => Note::doubt(
            &format!("line {line}: {cause}"),
            &format!("Look at line {line}: {cause}."),
        ),
    }
}
