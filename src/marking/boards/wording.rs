//! Puts marked boards in words, for their author and for a gradebook.

use queens::board::{Letters, Size};

use super::{MarkedBoards, OtherView};
use crate::marking::answer::MarkedAnswer;
use crate::marking::claims::ClaimedTotal;
use crate::marking::counts::{Judgement, strategy_name};
use crate::notation::STORE_COPIES;
use crate::words::{a_board, counted, grouped, listed, paragraph, printable};

const NO_USUAL_BUG: &str =
    "None of the usual bugs explains that. `queens check` shows how each board was read.";
const SAFEST_FORM: &str = "The safest form is `Solution: [2,4,1,3]`, with the column of each row.";

impl OtherView {
    fn remark(self) -> &'static str {
        match self {
            Self::LetteredColumns => "right if its letters name the other axis: see --letters",
            Self::RowsFromBottom => "right if its rows count from the bottom",
            Self::OtherOrder => "valid solutions, but not the first ones",
        }
    }

    fn diagnosis(self) -> &'static str {
        match self {
            Self::LetteredColumns => {
                "The solutions are right if their letters name the other axis, as in chess. If they \
                 do, mark it again with `--letters`."
            }
            Self::RowsFromBottom => {
                "The solutions are right if their rows count from the bottom, as in chess. To be sure, \
                 print each row's column, starting with the row of the first queen."
            }
            Self::OtherOrder => {
                "Its solutions are valid, but none of the usual searches finds them first. That is no \
                 fault if any solution will do, or if the program tries squares in an order of its own."
            }
        }
    }
}

impl MarkedBoards {
    /// The score for a gradebook: `3 of 4`, or just `3` with no answer to a problem.
    pub fn score(&self) -> String {
        let shown = || grouped(self.solutions.values().sum::<usize>() as u64);
        self.answer.as_ref().map_or_else(shown, MarkedAnswer::score)
    }

    /// A few words for a gradebook. None if all is well.
    pub fn remark(&self) -> Option<String> {
        match self.judgement()? {
            Judgement::Right => None,
            Judgement::Wrong if self.fault_names().is_empty() => {
                let fault = match &self.answer {
                    Some(answer) if answer.has_no_wrong_board() => "missing",
                    Some(answer) if answer.only_repeats() => "repeated",
                    _ => "wrong",
                };
                Some(format!("{fault} solutions"))
            }
            Judgement::Wrong => Some(self.fault_names().join("; ")),
            Judgement::Undecided if let Some(view) = self.other_view => Some(view.remark().into()),
            Judgement::Undecided
                if self.may_be_in_a_log() || self.may_be_steps && !self.wrong.is_empty() =>
            {
                Some("it shows other boards too, perhaps as steps".into())
            }
            Judgement::Undecided if self.crash_line.is_some() => Some("it crashed".into()),
            Judgement::Undecided if let Some((_, cause)) = &self.unread_board => {
                Some(match cause.contains(STORE_COPIES) {
                    true => "it shows empty or unfinished boards".into(),
                    false => "a board could not be read".into(),
                })
            }
            Judgement::Undecided if !self.totals.iter().all(ClaimedTotal::is_right) => {
                Some("it states another number of solutions".into())
            }
            Judgement::Undecided if self.answer.is_none() => Some("no solution was read".into()),
            Judgement::Undecided => Some("the solutions could not all be checked".into()),
        }
    }

    /// The feedback for the author.
    pub fn paragraphs(&self, letters: Letters) -> Vec<String> {
        let mut paragraphs = match &self.answer {
            Some(answer) => self.answer_paragraphs(answer, letters),
            None => vec![paragraph(&self.summary_sentences(letters).join(" "))],
        };
        paragraphs.extend(
            self.faults
                .iter()
                .map(|fault| paragraph(&fault.diagnosis(letters))),
        );
        paragraphs.extend(self.steps_sentence().as_deref().map(paragraph));
        if let Some(strategy) = self
            .strategy_without_boards
            .filter(|_| self.judgement() != Some(Judgement::Wrong))
        {
            let name = strategy_name(strategy);
            paragraphs.push(paragraph(&format!(
                "No finished board was found under the heading of {name}, so what it finds is not checked."
            )));
        }
        if self.smaller_solutions > 0 {
            let solutions = counted(self.smaller_solutions, "solution");
            paragraphs.push(format!("Not marked: {solutions} of a smaller board."));
        }
        let wrong_total = self.totals.iter().find(|total| !total.is_right());
        paragraphs.extend(wrong_total.map(|total| paragraph(&total.sentence(letters))));
        paragraphs.extend(
            self.no_solution_claim
                .map(|no_solution_claim| paragraph(&no_solution_claim.diagnosis())),
        );
        paragraphs.extend(
            self.crash_line
                .map(|line| format!("Line {line} shows that the program crashed.")),
        );
        if let Some((line, cause)) = &self.unread_board {
            // A cause of several sentences has advice of its own.
            let advice = if cause.contains(". ") {
                ""
            } else {
                SAFEST_FORM
            };
            paragraphs.push(paragraph(&format!(
                "Line {line} could not be marked as a board: {}. {advice}",
                printable(cause)
            )));
        }
        paragraphs
    }

    fn steps_sentence(&self) -> Option<String> {
        let (line, later) = self.step_lines.split_first()?;
        let advice = match self.solutions.is_empty() {
            true => " If this is the log of a backtracking search, add `--trace`.",
            false => "",
        };
        Some(match later {
            [] => format!("Not marked: line {line}, which may show a start or a step."),
            _ => format!(
                "Not marked: line {line} and others like it, which may show steps on the way.{advice}"
            ),
        })
    }

    fn answer_paragraphs(&self, answer: &MarkedAnswer, letters: Letters) -> Vec<String> {
        let total = self
            .totals
            .first()
            .filter(|_| self.totals.iter().all(ClaimedTotal::is_right));
        match (answer.is_correct(), answer.expected(), total) {
            _ if let Some(view) = self.other_view => vec![paragraph(view.diagnosis())],
            _ if self.may_be_in_a_log() => {
                let extra = self.wrong_board_sentence(letters);
                let extra = extra.as_deref().unwrap_or("Some are shown more than once.");
                vec![paragraph(&format!(
                    "No solution is missing. {extra} That is no fault in a log of moves, which \
                     `--trace` checks."
                ))]
            }
            _ if self.unread_board.is_some() && answer.has_no_wrong_board() => {
                vec![format!(
                    "The boards that could be read are right: {}.",
                    answer.score()
                )]
            }
            (Some(true), ..) if self.judgement() != Some(Judgement::Right) => {
                vec![format!(
                    "The boards that it shows are right: {}.",
                    answer.score()
                )]
            }
            (Some(true), Some(0), _) => vec!["The answer is right: there is no solution.".into()],
            (Some(true), Some(1), _) => vec!["The solution is right.".into()],
            (Some(true), all, _) => vec![format!(
                "The solutions are right: all {}.",
                grouped(all.unwrap_or_default())
            )],
            (Some(false), _, Some(total))
                if answer.has_no_wrong_board() && answer.is_one_list() =>
            {
                vec![paragraph(&format!(
                    "Line {} has the right number of solutions, {}, but the output shows only {}. Print them all to have them checked.",
                    total.line,
                    grouped(total.stated),
                    answer.score()
                ))]
            }
            (correct, ..) => {
                let mut paragraphs = vec![answer.to_brief_text(letters).trim_end().to_owned()];
                if correct == Some(false) && self.faults.is_empty() && self.unread_board.is_none() {
                    let wrong = self.wrong_board_sentence(letters).unwrap_or_default();
                    paragraphs.push(paragraph(format!("{wrong} {NO_USUAL_BUG}").trim_start()));
                }
                paragraphs
            }
        }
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
    fn summary_sentences(&self, letters: Letters) -> Vec<String> {
        let solutions = |count: usize| match self.has_repeats && count > 1 {
            true => counted(count, "different solution"),
            false => counted(count, "solution"),
        };
        let of_size =
            |(size, &count): (&Size, &usize)| format!("{} of the {size} board", solutions(count));
        let mut sentences = Vec::new();
        if let [first, _, _, .., last] = Vec::from_iter(self.solutions.keys())[..] {
            let all = solutions(self.solutions.values().sum());
            sentences.push(format!("It shows {all}, of boards from {first} to {last}."));
        } else if !self.solutions.is_empty() {
            sentences.push(format!(
                "It shows {}.",
                listed(self.solutions.iter().map(of_size))
            ));
        } else if self.wrong.is_empty() {
            sentences.push(match self.unread_board {
                Some(_) => "No board was read in it.".into(),
                None if !self.step_lines.is_empty() => {
                    "No finished board was recognised in it.".into()
                }
                None if self.is_size_assumed => {
                    "No board was recognised in it, so its counts are compared with those of 8×8. \
                     For another size, add `-n`."
                        .into()
                }
                None => "No board was recognised in it.".into(),
            });
        }
        if let Some(sentence) = self.wrong_board_sentence(letters) {
            sentences.push(sentence);
            if self.may_be_steps {
                sentences.push(
                    "That is no fault if it is a step on the way, or where a local search got stuck."
                        .into(),
                );
            }
        }
        if let Some(copies) = self.copies {
            sentences.push(format!(
                "The same board is shown all {} times. {STORE_COPIES}.",
                grouped(copies as u64)
            ));
        }
        if self.says_none {
            sentences.push("It says that there is no solution. Every board from 4×4 up has some, so name its first queen with `--first`, and its size with `-n`.".into());
        }
        let right = self
            .totals
            .last()
            .filter(|_| self.totals.iter().all(ClaimedTotal::is_right));
        sentences.extend(right.map(|total| total.sentence(letters)));
        sentences
    }
}
