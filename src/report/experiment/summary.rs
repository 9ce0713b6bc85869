//! The results for people, as text or as Markdown.

use super::notes;
use super::results::Results;
use super::run::{Ending, Run};
use super::sample::Sample;
use super::tables::{self, Columns};
use crate::report::Styling;
use crate::words::{PAGE_WIDTH, paragraph, rule_meaning};

struct Section {
    heading: String,
    table: Columns,
}

pub struct Summary {
    sections: Vec<Section>,
    notes: Vec<String>,
}

impl Summary {
    pub fn of(results: &Results<'_>) -> Self {
        let mut sections = sections(results);
        sections.retain(|section| !section.table.is_empty());
        Self {
            sections,
            notes: explanations(results),
        }
    }

    pub fn to_text(&self, styling: Styling) -> String {
        let mut blocks = Vec::new();
        for Section { heading, table } in &self.sections {
            blocks.push(styling.bold(&paragraph(heading)) + "\n");
            blocks.extend(
                table
                    .fitted_to(PAGE_WIDTH)
                    .iter()
                    .map(|part| part.to_text()),
            );
        }
        blocks.push(
            self.notes
                .iter()
                .map(|note| paragraph(note) + "\n")
                .collect(),
        );
        blocks.join("\n")
    }

    pub fn to_markdown(&self) -> String {
        let mut blocks = Vec::new();
        for Section { heading, table } in &self.sections {
            blocks.push(format!("## {heading}\n"));
            blocks.push(table.whole().to_markdown());
        }
        blocks.push("## Reading the figures\n".into());
        blocks.push(
            self.notes
                .iter()
                .map(|note| format!("- {note}\n"))
                .collect(),
        );
        blocks.join("\n")
    }
}

fn sections(results: &Results<'_>) -> Vec<Section> {
    let experiment = results.experiment;
    let measure = notes::measure(experiment);
    let start = notes::starting_point(experiment);
    let seeds = notes::seeds(experiment);
    let section = |heading, table| Section { heading, table };
    let is_only_seeded = experiment.seeded().len() == experiment.contenders.len();
    let mut sections = Vec::new();
    if experiment.boards.len() == 1 {
        let heading = format!("{measure}: {}, {start}", notes::size(experiment, 0));
        if experiment.seeds > 1 && !experiment.has_systematic() {
            return vec![section(
                format!("{heading}, {seeds}"),
                tables::spread_by_strategy(results),
            )];
        }
        sections.push(section(heading, tables::figures(results)));
        if experiment.seeds > 1 {
            sections.push(section(
                format!("Over {seeds}"),
                tables::spread_by_strategy(results),
            ));
        }
        return sections;
    }
    let heading = format!("{measure}: {start}");
    if experiment.seeds > 1 && is_only_seeded && experiment.contenders.len() == 1 {
        let heading = format!("{heading}, {}, {seeds}", experiment.contenders[0]);
        return vec![section(heading, tables::spread_by_board(results, 0))];
    }
    sections.push(section(heading, tables::steps(results)));
    if experiment.seeds > 1 {
        for place in experiment.seeded() {
            let heading = format!("{}, over {seeds}", experiment.contenders[place]);
            sections.push(section(heading, tables::spread_by_board(results, place)));
        }
    }
    sections
}

/// Only what these results call for.
fn explanations(results: &Results<'_>) -> Vec<String> {
    let experiment = results.experiment;
    let any = |test: &dyn Fn(&Sample<'_>) -> bool| {
        let mut samples = (0..experiment.boards.len()).flat_map(|board| results.samples_on(board));
        samples.any(|sample| test(&sample))
    };
    let mut sentences = vec![notes::steps(experiment)];
    sentences.extend(notes::unequal_goals(experiment));
    if experiment.boards.len() == 1 && experiment.has_systematic() {
        let rule = experiment.rule;
        sentences.push(format!(
            "Rule `{rule}`: a backtrack is {}.",
            rule_meaning(rule)
        ));
    }
    if !experiment.seeded().is_empty() {
        let seeds = notes::seeds(experiment);
        sentences.push(match experiment.seeds {
            1 => format!("Local and `+random` searches ran once, with {seeds}."),
            _ => format!("Local and `+random` searches ran with {seeds}: the figure is that of the median run."),
        });
    }
    sentences.extend(notes::unsolvable(results, 0..experiment.boards.len()));
    if any(&|sample| sample.hides_failures()) {
        sentences.push(notes::SOME_FAILED.into());
    }
    if any(&|sample| !sample.ended(Ending::Stuck).is_empty()) {
        sentences.push(
            "`stuck` is a run that ended with queens still attacked, and no step left to take."
                .into(),
        );
    }
    if any(&|sample| !sample.ended(Ending::Budget).is_empty()) {
        let budget = notes::budget(experiment);
        sentences.push(format!("The budget is {budget}. `--budget` sets another."));
    }
    let is_cut_short = |run: &Run| run.ending == Ending::Budget;
    if any(&|sample| {
        is_cut_short(sample.median()) || sample.middle_half().into_iter().any(is_cut_short)
    }) {
        sentences.push("`>` marks a figure that was cut short at the budget.".into());
    }
    if any(&|sample| !sample.partial_mark().is_empty()) {
        sentences.push(notes::PARTIAL.into());
    }
    sentences
}
