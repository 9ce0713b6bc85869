//! The Code view: the algorithm's pseudocode, with the current line highlighted and the values of
//! its variables beside it.

use queens::board::{Letters, Square};
use queens::search::{Event, Move, Revision, Step};
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::scene::{Arc, ArcRevisions, Scene};
use crate::tui::screens::search::SearchScreen;
use crate::tui::widgets::{Surface, width_of};
use crate::words::pseudocode::{self, CodeLine, LineRole, Routine};
use crate::words::{counted, grouped, outcome_meaning};

const POINTER: char = '›';
/// The room for the pointer, left of the code.
const MARGIN: u16 = 2;
const MIN_COLUMN_WIDTH: u16 = 54;
/// The space between two columns, which has a line down its middle.
const COLUMN_GAP: u16 = 3;
/// The x at which values line up, in a wide column.
const VALUES_START: u16 = 44;
const VALUE_GAP: u16 = 2;
/// A value that would be cut shorter than this is left out.
const MIN_VALUE_WIDTH: u16 = 8;

pub fn draw(surface: &mut Surface, screen: &SearchScreen, scenes: &[Scene; 2]) {
    let pane = screen.player.focus;
    draw_code(surface, &scenes[pane], screen.letters, pane);
}

fn draw_code(surface: &mut Surface, scene: &Scene, letters: Letters, pane: usize) {
    let routines = pseudocode::routines(scene.solver.strategy());
    let listing = CodeListing {
        state: CodeState::of(scene, letters),
        accent: surface.theme.pane(pane),
    };
    let room = surface.width() + COLUMN_GAP;
    let count = (room / (MIN_COLUMN_WIDTH + COLUMN_GAP)).clamp(1, routines.len() as u16);
    let pitch = room / count;
    for column in 0..count {
        // The last column takes the routines that have none of their own.
        let first = usize::from(column);
        let is_last = column + 1 == count;
        let end = if is_last { routines.len() } else { first + 1 };
        let x = column * pitch;
        let width = pitch - COLUMN_GAP;
        let area = Rect::new(x, 0, width, surface.height());
        listing.draw_column(&mut surface.within(area), &routines[first..end]);
        if !is_last {
            let divider = Rect::new(x + width + COLUMN_GAP / 2, 0, 1, surface.height());
            surface.fill(divider, '│', surface.theme.faint());
        }
    }
}

/// What one line of the panel shows.
#[derive(Clone, Copy)]
enum ListingLine<'a> {
    Heading(&'a CodeLine),
    Code(&'a CodeLine),
    /// The highlighted line's value, if there is no room beside it.
    Value,
    Blank,
}

impl ListingLine<'_> {
    fn role(self) -> Option<LineRole> {
        match self {
            ListingLine::Heading(line) | ListingLine::Code(line) => line.role,
            ListingLine::Value | ListingLine::Blank => None,
        }
    }
}

/// Draws the pseudocode for one point of a search.
struct CodeListing<'a> {
    state: CodeState<'a>,
    /// The style of the pointer and the values.
    accent: Style,
}

impl CodeListing<'_> {
    fn draw_column(&self, surface: &mut Surface, routines: &[Routine]) {
        let height = usize::from(surface.height());
        let mut lines = self.lines(routines, surface.width());
        if lines.len() > height {
            lines.retain(|line| !matches!(line, ListingLine::Blank));
        }
        let first = self.first_shown(&lines, height);
        for (&line, y) in lines[first..].iter().zip(0..surface.height()) {
            self.draw_line(&mut surface.within(surface.line(y)), line);
        }
    }

    fn lines<'a>(&self, routines: &'a [Routine], width: u16) -> Vec<ListingLine<'a>> {
        let mut lines = Vec::new();
        for routine in routines {
            if !lines.is_empty() {
                lines.push(ListingLine::Blank);
            }
            for (index, line) in routine.iter().enumerate() {
                lines.push(match index {
                    0 => ListingLine::Heading(line),
                    _ => ListingLine::Code(line),
                });
                if self.needs_line_for_value(line, width) {
                    lines.push(ListingLine::Value);
                }
            }
        }
        lines
    }

    fn is_current(&self, line: &CodeLine) -> bool {
        line.role == Some(self.state.current)
    }

    fn value(&self, line: &CodeLine) -> Option<&str> {
        self.state.value(line.role?)
    }

    fn needs_line_for_value(&self, line: &CodeLine, width: u16) -> bool {
        let overflows = |value| MARGIN + width_of(&line.text) + VALUE_GAP + width_of(value) > width;
        self.is_current(line) && self.value(line).is_some_and(overflows)
    }

    /// The index of the first line in view. The view has all of the running routine, or else its
    /// main loop, and scrolls from there only as far as the highlighted line needs. So the code
    /// mostly stands still while the highlight moves.
    fn first_shown(&self, lines: &[ListingLine], height: usize) -> usize {
        let is_heading = |line: &ListingLine| matches!(line, ListingLine::Heading(_));
        let find = |role| lines.iter().position(|line| line.role() == Some(role));
        let current = find(self.state.current);
        let running = current.unwrap_or(0);
        let start = lines[..=running].iter().rposition(is_heading).unwrap_or(0);
        let rest = lines[start + 1..].iter();
        let end = start + 1 + rest.take_while(|line| !is_heading(line)).count();
        let main_loop = find(LineRole::NextSquare).or(find(LineRole::NextArc));
        let max_first = main_loop.filter(|&at| at >= start).unwrap_or(end);
        let mut first = end.saturating_sub(height).clamp(start, max_first);
        if let Some(current) = current {
            let has_value_below = matches!(lines.get(current + 1), Some(ListingLine::Value));
            let current_end = current + 1 + usize::from(has_value_below);
            first = first.max(current_end.saturating_sub(height)).min(current);
        }
        first.min(lines.len().saturating_sub(height))
    }

    fn draw_line(&self, surface: &mut Surface, line: ListingLine) {
        let theme = surface.theme;
        match line {
            ListingLine::Heading(code) | ListingLine::Code(code) if self.is_current(code) => {
                self.draw_current_line(surface, code)
            }
            ListingLine::Heading(code) => self.draw_other_line(surface, code, theme.strong()),
            ListingLine::Code(code) => self.draw_other_line(surface, code, theme.text()),
            ListingLine::Value => {
                surface.fill(surface.whole(), ' ', theme.selected());
                let value = self.state.value(self.state.current).unwrap_or_default();
                let x = surface.width().saturating_sub(width_of(value));
                surface.text(x.max(MARGIN), 0, value, self.accent);
            }
            ListingLine::Blank => {}
        }
    }

    fn draw_current_line(&self, surface: &mut Surface, line: &CodeLine) {
        let style = surface.theme.selected();
        surface.fill(surface.whole(), ' ', style);
        surface.put(0, 0, POINTER, self.accent);
        let end = surface.text(MARGIN, 0, &line.text, style);
        if !self.needs_line_for_value(line, surface.width()) {
            let value = self.value(line).unwrap_or_default();
            surface.text(value_x(surface, end, value), 0, value, self.accent);
        }
    }

    fn draw_other_line(&self, surface: &mut Surface, line: &CodeLine, style: Style) {
        let end = surface.text(MARGIN, 0, &line.text, style);
        let Some(value) = self.value(line) else {
            return;
        };
        let x = value_x(surface, end, value);
        if x + width_of(value).min(MIN_VALUE_WIDTH) <= surface.width() {
            surface.text(x, 0, value, self.accent);
        }
    }
}

/// Values line up right of the code where they fit there, and else follow their lines closely.
fn value_x(surface: &Surface, code_end: u16, value: &str) -> u16 {
    let aligned = VALUES_START.min(surface.width() * 2 / 3);
    let closest = code_end + VALUE_GAP;
    let rightmost = surface.width().saturating_sub(width_of(value));
    aligned.min(rightmost).max(closest)
}

/// Longer lists of arcs are cut here, since no line has room for this many.
const MAX_ARCS_NAMED: usize = 32;

/// Where in its pseudocode a search is, and the values that its lines have there.
///
/// The `note` methods give lines their values. Most return the role of the line to highlight.
struct CodeState<'a> {
    scene: &'a Scene,
    letters: Letters,
    /// The line that is highlighted.
    current: LineRole,
    values: Vec<(LineRole, String)>,
}

impl<'a> CodeState<'a> {
    fn of(scene: &'a Scene, letters: Letters) -> Self {
        let title = scene.solver.strategy().algorithm.title();
        let mut state = Self {
            scene,
            letters,
            current: LineRole::Start,
            values: vec![(LineRole::Start, title.into())],
        };
        state.current = match (scene.mid_step, scene.solver.last_step()) {
            (Some(within), _) => state.note_event(within.latest),
            (None, Some(step)) => state.note_whole_step(step),
            (None, None) => LineRole::Start,
        };
        state
    }

    fn value(&self, role: LineRole) -> Option<&str> {
        let (_, value) = self.values.iter().find(|(known, _)| *known == role)?;
        Some(value)
    }

    /// Gives the line of `role` a value.
    fn note(&mut self, role: LineRole, value: String) -> LineRole {
        self.values.push((role, value));
        role
    }

    fn note_event(&mut self, event: Event) -> LineRole {
        match event {
            Event::Reject { square, by, .. } => {
                self.note_square(square);
                let [square, by] = [square, by].map(|square| self.letters.square(square));
                self.note(LineRole::Reject, format!("{square}: attacked by {by}"))
            }
            Event::Revise(revision) => {
                self.note_place();
                self.note_revision(revision)
            }
            // Taking a queen back ends a step, so no scene stops there inside one.
            _ => self.note_place(),
        }
    }

    fn note_whole_step(&mut self, step: Step) -> LineRole {
        if let Some(row) = step.row.filter(|_| !step.rejected.is_empty()) {
            let skipped = self.letters.squares(Square::all_in(row, step.rejected));
            self.note(LineRole::Reject, format!("skipped {skipped}"));
        }
        match step.change {
            Move::Place { pruned, .. } => self.note_place_and_propagation(pruned),
            Move::Lift {
                square,
                outcome,
                jumped_over,
                ..
            } => {
                self.note_square(square);
                let name = self.letters.square(square);
                let lift = self.note(
                    LineRole::Lift,
                    format!("{name}: {}", outcome_meaning(outcome)),
                );
                if jumped_over {
                    self.note(LineRole::Jump, format!("jumps over {name}"))
                } else {
                    lift
                }
            }
            Move::End => self.note(LineRole::NextSquare, "none left: the end".into()),
        }
    }

    fn note_square(&mut self, square: Square) {
        let row = self.letters.row(square.row);
        self.note(LineRole::ChooseRow, format!("r = {row}"));
        let square = self.letters.square(square);
        self.note(LineRole::NextSquare, format!("s = {square}"));
    }

    fn note_place(&mut self) -> LineRole {
        if let Some(queen) = self.scene.solver.path().last() {
            self.note_square(queen);
            let name = self.letters.square(queen);
            let value = match self.scene.is_given(queen) {
                true => format!("{name}, a given"),
                false => name,
            };
            self.note(LineRole::Place, value);
        }
        LineRole::Place
    }

    fn note_place_and_propagation(&mut self, pruned: u16) -> LineRole {
        let place = self.note_place();
        if self.scene.is_solution() {
            let number = self.scene.solver.counters().solutions();
            return self.note(LineRole::Solution, format!("solution {}", grouped(number)));
        }
        let Some(&last) = self.scene.revisions.done.last() else {
            return place;
        };
        let revisions = counted(self.scene.revisions.total, "revision");
        let propagate = self.note(
            LineRole::Propagate,
            format!("pruned {pruned} in {revisions}"),
        );
        let Some(emptied) = self.scene.wipeout else {
            self.note_queue();
            return propagate;
        };
        self.note_revision(last);
        let row = self.letters.row(emptied);
        self.note(LineRole::Wipeout, format!("row {row} has none"))
    }

    fn note_revision(&mut self, revision: Revision) -> LineRole {
        let letters = self.letters;
        let [row, against] = [revision.row, revision.against].map(|row| letters.row(row));
        let support = letters.squares(Square::all_in(revision.against, revision.support));
        let arguments = format!("i = {row}, j = {against}, which has {support}");
        self.note(LineRole::Arc, arguments);

        let removed = if revision.removed.is_empty() {
            "nothing".into()
        } else {
            let removed = letters.squares(Square::all_in(revision.row, revision.removed));
            self.note(LineRole::Remove, removed.clone());
            removed
        };
        let uses_queue = self.scene.solver.strategy().algorithm.uses_queue();
        if uses_queue {
            self.note_queue();
            self.note_newly_queued();
        }
        let call = if revision.against_queen && !uses_queue {
            LineRole::ReviseAgainstQueen
        } else {
            LineRole::Revise
        };
        let arc = Arc::from(revision).name(letters);
        self.note(call, format!("{arc}: prunes {removed}"))
    }

    fn note_queue(&mut self) {
        let queue = &self.scene.revisions.queue;
        let value = match queue.len() {
            0 => "none left".into(),
            length => format!(
                "{length} left: {}",
                Arc::names(queue, MAX_ARCS_NAMED, self.letters)
            ),
        };
        self.note(LineRole::NextArc, value);
    }

    fn note_newly_queued(&mut self) {
        let ArcRevisions { done, queue, .. } = &self.scene.revisions;
        let before = ArcRevisions::of(&self.scene.solver, done.len().saturating_sub(1));
        let still_waiting = before.queue.len().saturating_sub(1);
        if let Some(added @ [_, ..]) = queue.get(still_waiting..) {
            self.note(
                LineRole::Enqueue,
                format!("adds {}", Arc::names(added, MAX_ARCS_NAMED, self.letters)),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use queens::board::{Letters, Problem, Size, Square};
    use queens::search::{Algorithm, ColumnOrder, Event, Move, RowOrder, Solver, Strategy};
    use ratatui::buffer::{Buffer, Cell};
    use ratatui::layout::Rect;

    use super::{CodeState, POINTER};
    use crate::scene::{Scene, stops_in_next_step};
    use crate::tui::theme::{Palette, Theme};
    use crate::tui::widgets::{DrawProbe, Surface};
    use crate::words::pseudocode::{LineRole, routines};

    const SMALLEST: Rect = Rect::new(0, 0, 56, 4);
    const USUAL: Rect = Rect::new(0, 0, 78, 6);
    const WIDE: Rect = Rect::new(0, 0, 198, 20);
    /// These lines show values, but are never highlighted.
    const NEVER_HIGHLIGHTED: [LineRole; 5] = [
        LineRole::ChooseRow,
        LineRole::NextArc,
        LineRole::Enqueue,
        LineRole::Arc,
        LineRole::Remove,
    ];

    fn problem(side: usize, givens: &[Square]) -> Problem {
        Problem::with_givens(Size::new(side).unwrap(), givens.iter().copied()).unwrap()
    }

    fn lines(scene: &Scene, area: Rect) -> Vec<String> {
        let theme = Theme {
            palette: Palette::Mono,
            ascii: false,
        };
        let mut buffer = Buffer::empty(area);
        super::draw_code(
            &mut Surface::new(&mut buffer, &mut DrawProbe::default(), theme),
            scene,
            Letters::Rows,
            0,
        );
        let lines = buffer.content.chunks(area.width.into());
        lines
            .map(|cells| cells.iter().map(Cell::symbol).collect())
            .collect()
    }

    /// A point that `.` stops at, with the role of the line that must be highlighted there.
    struct ExpectedStop {
        scene: Scene,
        role: LineRole,
        /// Text that the line's value must contain.
        in_value: String,
    }

    /// What the solver's own events say about each point of a whole search.
    fn stops(problem: Problem, strategy: Strategy) -> Vec<ExpectedStop> {
        let letters = Letters::Rows;
        let mut solver = Solver::new(problem, strategy);
        let mut stops = vec![ExpectedStop {
            scene: Scene::new(&solver, 0),
            role: LineRole::Start,
            in_value: strategy.algorithm.title().into(),
        }];
        while !solver.is_finished() {
            let inside = stops_in_next_step(&solver);
            for shown in 1..inside.len() {
                let (role, in_value) = match inside[shown - 1] {
                    Event::Reject { square, .. } => (LineRole::Reject, letters.square(square)),
                    Event::Place { square, .. } => (LineRole::Place, letters.square(square)),
                    Event::Revise(revision) => {
                        let [i, j] = [revision.row, revision.against].map(|row| letters.row(row));
                        let is_forward = revision.against_queen && !strategy.algorithm.uses_queue();
                        let role = match is_forward {
                            true => LineRole::ReviseAgainstQueen,
                            false => LineRole::Revise,
                        };
                        (role, format!("({i},{j})"))
                    }
                    other => panic!("{other:?} inside a step"),
                };
                let scene = Scene::new(&solver, shown);
                stops.push(ExpectedStop {
                    scene,
                    role,
                    in_value,
                });
            }
            let mut events = Vec::new();
            solver.step(&mut events);
            let change = solver.last_step().map(|step| step.change);
            let jumped = matches!(
                change,
                Some(Move::Lift {
                    jumped_over: true,
                    ..
                })
            );
            let (role, in_value) = match events.last().copied() {
                Some(Event::Place { square, .. }) => (LineRole::Place, letters.square(square)),
                Some(Event::Solution(number)) => (LineRole::Solution, format!("solution {number}")),
                Some(Event::Wipeout(row)) => {
                    (LineRole::Wipeout, format!("row {}", letters.row(row)))
                }
                Some(Event::Revise(_)) => (LineRole::Propagate, "revision".into()),
                Some(Event::Retract { square, .. }) if jumped => {
                    (LineRole::Jump, letters.square(square))
                }
                Some(Event::Retract { square, .. }) => (LineRole::Lift, letters.square(square)),
                _ => (LineRole::NextSquare, "the end".into()),
            };
            let scene = Scene::new(&solver, 0);
            stops.push(ExpectedStop {
                scene,
                role,
                in_value,
            });
        }
        stops
    }

    #[test]
    fn the_highlight_follows_the_events_and_reaches_every_line_that_it_can() {
        let problems = [
            problem(6, &[]),
            problem(8, &[Square::at(0, 0)]),
            problem(4, &[Square::at(0, 0), Square::at(1, 2)]),
        ];
        for &algorithm in Algorithm::ALL {
            let code = routines(algorithm.into()).concat();
            let mut highlighted = HashSet::new();
            for ExpectedStop {
                scene,
                role,
                in_value,
            } in problems.iter().flat_map(|&p| stops(p, algorithm.into()))
            {
                let state = CodeState::of(&scene, Letters::Rows);
                assert_eq!(state.current, role, "{algorithm}, step {}", scene.step);
                let value = state.value(role).unwrap();
                assert!(
                    value.contains(&in_value),
                    "{algorithm}: no {in_value} in {value}"
                );
                highlighted.insert(role);
            }
            let mut roles: HashSet<LineRole> = code.iter().filter_map(|line| line.role).collect();
            roles.retain(|role| !NEVER_HIGHLIGHTED.contains(role));
            // Only a search that ends on rejections stops at its loop.
            if !roles.contains(&LineRole::Reject) || algorithm.prunes() {
                roles.remove(&LineRole::NextSquare);
                highlighted.remove(&LineRole::NextSquare);
            }
            assert_eq!(highlighted, roles, "{algorithm}");
        }
    }

    #[test]
    fn one_line_is_pointed_at_and_its_value_is_whole_in_any_panel() {
        for &algorithm in Algorithm::ALL {
            let code = routines(algorithm.into()).concat();
            for ExpectedStop { scene, role, .. } in
                stops(problem(6, &[Square::at(0, 1)]), algorithm.into())
            {
                let line = code.iter().find(|line| line.role == Some(role)).unwrap();
                let state = CodeState::of(&scene, Letters::Rows);
                for area in [SMALLEST, USUAL, WIDE] {
                    let text = lines(&scene, area).join("\n");
                    assert_eq!(text.matches(POINTER).count(), 1, "{text}");
                    assert!(text.contains(&format!("{POINTER} {}", line.text)), "{text}");
                    assert!(text.contains(state.value(role).unwrap()), "{text}");
                }
            }
        }
    }

    #[test]
    fn every_order_has_its_own_line_and_every_line_fits() {
        for &algorithm in Algorithm::ALL {
            let mut listings = HashSet::new();
            for &row_order in RowOrder::ALL {
                for &column_order in ColumnOrder::ALL {
                    let mut strategy = Strategy::from(algorithm);
                    strategy.row_order = row_order;
                    strategy.column_order = column_order;
                    let scene = Scene::new(&Solver::new(problem(8, &[]), strategy), 0);
                    let shown = lines(&scene, Rect::new(0, 0, 54, 30)).concat();
                    for line in routines(strategy).concat() {
                        assert!(shown.contains(&*line.text), "{}", line.text);
                    }
                    assert!(listings.insert(shown));
                }
            }
        }
    }

    #[test]
    fn the_queue_shows_what_a_revision_added() {
        let solver = Solver::new(problem(4, &[]), Algorithm::LookAhead.into());
        let values = |shown| {
            let scene = Scene::new(&solver, shown);
            let state = CodeState::of(&scene, Letters::Rows);
            [LineRole::Revise, LineRole::Enqueue, LineRole::NextArc]
                .map(|role| state.value(role).unwrap_or_default().to_owned())
        };
        assert_eq!(
            values(2),
            [
                "(B,A): prunes 1B 2B",
                "adds (C,B) (D,B)",
                "4 left: (C,A) (D,A) (C,B) (D,B)"
            ]
        );
    }

    #[test]
    fn a_wide_panel_has_the_routines_side_by_side() {
        let solver = Solver::new(problem(8, &[]), Algorithm::LookAhead.into());
        let top = &lines(&Scene::new(&solver, 0), WIDE)[0];
        let starts =
            ["search()", "propagate(r)", "revise(i,j)"].map(|name| top.find(name).unwrap());
        assert!(starts.is_sorted(), "{top}");
    }
}
