//! What keys and clicks do to two systematic searches, beyond stepping and playing. That includes
//! the inspector, which explains a square or a row's backtrack counter.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use queens::board::{Row, Square};
use queens::search::{Algorithm, BacktrackRule, ColumnOrder, Fate, RowOrder};

use super::SearchScreen;
use super::keys::{self, ASKED_SQUARE, JUMPS, LIST, SETTINGS, ZOOMED_LIST};
use super::layout::SearchLayout;
use super::run::SearchRun;
use super::views::ViewSpec;
use crate::graphics::ImageFormat;
use crate::moment::{Pairing, View, Zoom};
use crate::report::{ExportExtent, HandIn};
use crate::scene::{InspectTarget, Reason, Scene};
use crate::tui::input::{Arrow, ClickTarget, Direction};
use crate::tui::keys::KeyTable;
use crate::tui::screens::player::keys::PlayerAction::*;
use crate::tui::screens::player::keys::{
    INSPECTOR, PANES, PLAYBACK, PlayerAction, PlayerKeys, StrategyChange,
};
use crate::tui::screens::player::{MenuState, Milestone, SeekTarget, Seekable};
use crate::tui::screens::{PlayerScreen, Request, ScreenContext};
use crate::tui::widgets::{MenuItem, Scroll};
use crate::words::narrator;

impl SearchScreen {
    fn has_panel(&self, context: ScreenContext) -> bool {
        SearchLayout::new(self, context.body, context.theme).has_panel()
    }

    /// The keys of the list or the tree that is showing, if one is.
    fn view_keys(&self, context: ScreenContext) -> Option<&'static KeyTable<PlayerAction>> {
        match self.inspected {
            Some(InspectTarget::Square(_)) => None,
            Some(InspectTarget::Counter(_)) => Some(&LIST),
            None => ViewSpec::of(self.view)
                .keys
                .filter(|_| self.has_panel(context)),
        }
    }

    /// Whether the wheel moves through a view, and not through the search.
    pub(super) fn wheel_selects(&self, context: ScreenContext) -> bool {
        self.inspected.is_some() || self.view_keys(context).is_some()
    }

    /// The tables in force, in order of precedence.
    pub(super) fn tables(&self, context: ScreenContext) -> PlayerKeys {
        let mut tables = match self.view_keys(context) {
            Some(table) if self.inspected.is_some() => vec![&INSPECTOR, table],
            None if self.inspected.is_some() => vec![&INSPECTOR, &ASKED_SQUARE],
            Some(table) if self.player.zoom == Zoom::Panel => vec![&ZOOMED_LIST, table],
            Some(table) => vec![table],
            None if self.shows_verdict() && self.listed_solutions() > 1 => vec![&LIST],
            None => Vec::new(),
        };
        tables.extend([&PLAYBACK, &PANES, &SETTINGS, &JUMPS]);
        tables
    }

    pub(super) fn menu_items(&self) -> Vec<MenuItem> {
        keys::menu_items(self.player.focused().strategy(), self.rule)
    }

    pub(super) fn act(&mut self, action: PlayerAction, context: ScreenContext) -> Option<Request> {
        let mut outcome = Ok(());
        match action {
            NextLandmark(direction) => {
                let targets = [0, 1].map(|pane| self.run(pane).neighbouring_solution(direction));
                self.player.paused_pair().seek_each(targets);
            }
            NextBacktrack(direction) => outcome = self.go_to_backtrack(direction),
            NextDifference => outcome = self.go_to_difference(),
            GoToSelected => outcome = self.go_to_selected(),
            Restart => {
                self.show_view(self.view);
                self.player.paused_pair().rewind();
            }
            Change(change) => return self.change_strategy(change).map(Request::Say),
            NextRule => {
                self.rule = Direction::Forward.cycle(BacktrackRule::ALL, self.rule);
                return Some(Request::Say(self.comparison().rule_sentence()));
            }
            TogglePairing => return Some(Request::say(self.toggle_pairing())),
            ChangeView(direction) => self.change_view(direction, context),
            ToggleInspector => self.toggle_inspector(),
            MoveCursor(arrow) => self.move_inspector(arrow),
            Select(direction) => self.select(direction),
            Quiz => return Some(self.quiz().map_or_else(Request::say, Request::Push)),
            Export => return Some(Request::Export(Box::new(self.hand_in()))),
            _ => return self.player.act(action, context),
        }
        outcome.err().map(Request::say)
    }

    pub(super) fn click(&mut self, target: ClickTarget) {
        let (pane, target) = match target {
            ClickTarget::Square(pane, square) => (pane, InspectTarget::Square(square)),
            ClickTarget::Counter(pane, row) => (pane, InspectTarget::Counter(row)),
            ClickTarget::Tab(view) => return self.show_view(view),
            ClickTarget::Item(item) => {
                return self.selection.choose(item, *self.selectable_items().end());
            }
            _ => return,
        };
        self.player.focus = pane;
        self.inspect(Some(target));
    }

    fn go_to_backtrack(&mut self, direction: Direction) -> Result<(), &'static str> {
        let run = self.player.focused();
        if direction == Direction::Forward && run.is_finished() {
            return Err("This pane's search has no further backtrack.");
        }
        let target = run.neighbouring_backtrack(direction, self.rule);
        self.player.lead_to(target);
        Ok(())
    }

    fn go_to_difference(&mut self) -> Result<(), &'static str> {
        if self.run(0).strategy() == self.run(1).strategy() {
            return Err("Both panes run the same algorithm, so they never differ.");
        }
        let pair = self.player.paused_pair();
        pair.set_pairing(Pairing::Aligned)?;
        pair.next_difference();
        Ok(())
    }

    fn go_to_selected(&mut self) -> Result<(), &'static str> {
        let selected = self.selection.of(*self.selectable_items().end());
        if self.inspected.is_some() {
            let target = (self.inspected_step()).ok_or("No step has changed this yet.")?;
            self.player.lead_to(target);
        } else if self.view == View::Log {
            self.player.lead_to(SeekTarget::Step(selected));
        } else if selected == 0 {
            return Err("No solution has been found yet.");
        } else {
            let target = SeekTarget::Milestone(Milestone::Solution(selected));
            self.player.paused_pair().seek_each([target; 2]);
        }
        self.selection = Selection::default();
        Ok(())
    }

    /// The numbers of the items that can be selected.
    fn selectable_items(&self) -> RangeInclusive<u64> {
        let run = self.player.focused();
        match (self.inspected, self.view) {
            (Some(target), _) => 1..=self.backtracks_in(self.player.focus, target.row()),
            (None, View::Log) => run.recent.first_step + 1..=run.step(),
            (None, _) => 1..=self.listed_solutions(),
        }
    }

    pub(super) fn select(&mut self, direction: Direction) {
        match (self.inspected, self.view) {
            // The tree's scroll counts back from its newest branch.
            (None, View::Tree) => self.scroll.shift(direction.reversed(), 1),
            _ => self.selection.shift(direction, self.selectable_items()),
        }
    }

    /// Gives the focused pane another strategy. Returns a message for the user, if one is needed.
    fn change_strategy(&mut self, change: StrategyChange) -> Option<String> {
        let old = self.player.focused().strategy();
        let next = Direction::Forward;
        let new = match change {
            StrategyChange::Algorithm(direction) => {
                old.with_algorithm(direction.cycle(&keys::listed_algorithms(), old.algorithm))
            }
            StrategyChange::AlgorithmAt(index) => old.with_algorithm(Algorithm::ALL[index]),
            StrategyChange::RowOrder => {
                old.with_row_order(next.cycle(RowOrder::ALL, old.row_order))
            }
            _ => old.with_column_order(next.cycle(ColumnOrder::ALL, old.column_order)),
        };
        let could_align = self.player.pair.can_align();
        if new != old {
            let run = SearchRun::new(self.comparison().solver(new));
            self.player.pair.replace(self.player.focus, run);
        }
        if could_align && !self.player.pair.can_align() {
            return Some("The two now try squares in different orders, so they race.".into());
        }
        let is_order = matches!(
            change,
            StrategyChange::RowOrder | StrategyChange::ColumnOrder
        );
        (is_order && self.player.menu == MenuState::Closed).then(|| narrator::orders(new))
    }

    /// Switches between aligned and race. Returns a message for the user.
    fn toggle_pairing(&mut self) -> &'static str {
        let (pairing, message) = match self.player.pair.pairing() {
            Pairing::Aligned => (
                Pairing::Race,
                "Race: each step moves both, so one gets ahead of the other.",
            ),
            Pairing::Race => (
                Pairing::Aligned,
                "Aligned: one waits wherever only the other has to search.",
            ),
        };
        self.player
            .pair
            .set_pairing(pairing)
            .err()
            .unwrap_or(message)
    }

    fn show_view(&mut self, view: View) {
        self.view = view;
        self.inspect(None);
    }

    /// Goes to the neighbouring view. If the present one is hidden, this only brings it back.
    fn change_view(&mut self, direction: Direction, context: ScreenContext) {
        let is_shown =
            self.has_panel(context) && !matches!(self.inspected, Some(InspectTarget::Counter(_)));
        self.show_view(match is_shown {
            true => direction.cycle(View::value_variants(), self.view),
            false => self.view,
        });
        if !self.has_panel(context) {
            self.player.zoom = Zoom::Panel;
        }
    }

    /// The report that `e` offers to write. The host changes its folder if that name is taken.
    fn hand_in(&self) -> HandIn {
        let mut comparison = self.comparison();
        comparison.strategies.dedup();
        let runs = self.player.pair.runs[..comparison.strategies.len()].iter();
        let steps_if_unfinished = |run: &SearchRun| (!run.reached_end()).then_some(run.step());
        HandIn {
            extent: ExportExtent::Reached(runs.map(steps_if_unfinished).collect()),
            format: ImageFormat::Png,
            separate: false,
            folder: HandIn::default_folder(&comparison),
            force: false,
            comparison,
        }
    }
}

// The inspector.
impl SearchScreen {
    /// What the inspector is on, if it is in `pane`.
    pub(super) fn inspected_in(&self, pane: usize) -> Option<InspectTarget> {
        self.inspected.filter(|_| pane == self.player.focus)
    }

    fn inspect(&mut self, target: Option<InspectTarget>) {
        self.inspected = target;
        self.selection = Selection::default();
        self.scroll = Scroll::default();
    }

    fn toggle_inspector(&mut self) {
        if self.inspected.is_some() {
            return self.inspect(None);
        }
        self.player.pause_for_inspector();
        self.inspect(Some(InspectTarget::most_interesting(
            &self.scene(self.player.focus),
        )));
    }

    /// Moves the cursor. Sideways, it crosses a board, the counters, and the other board.
    fn move_inspector(&mut self, arrow: Arrow) {
        let Some(target) = self.inspected else {
            return;
        };
        let side = self.size().get();
        // The cursor has a place in each column and one on the counter. The counter comes last,
        // except in the right pane when both are shown.
        let places = side + 1;
        let shows_both = self.player.zoom != Zoom::Pane;
        let shift = |pane: usize| usize::from(pane == 1 && shows_both);
        let column = target.square().map_or(side, |square| square.column.index());
        let place = (column + shift(self.player.focus)) % places;
        let from = [target.row().index(), place];
        let [row, place] = self.player.move_across_panes(arrow, from, [side, places]);
        let column = (place + places - shift(self.player.focus)) % places;
        self.inspect(Some(match column < side {
            true => InspectTarget::Square(Square::at(row, column)),
            false => InspectTarget::Counter(Row::new(row)),
        }));
    }

    /// The inspector's explanation of `target`. `scene` must be the focused pane's.
    pub(super) fn reason(&self, scene: &Scene, target: InspectTarget) -> Reason {
        match target {
            InspectTarget::Square(square) => Reason::of(scene, square, self.letters),
            InspectTarget::Counter(row) => Reason::of_counter(scene, row, self.rule, self.letters),
        }
    }

    /// The backtracks of the inspected counter that are in view in a list `lines` high.
    pub(super) fn listed_backtracks(&self, lines: u16) -> Vec<Milestone> {
        let Some(InspectTarget::Counter(row)) = self.inspected else {
            return Vec::new();
        };
        let count = self.backtracks_in(self.player.focus, row);
        let numbers = self.selection.window(count, lines);
        numbers
            .map(|number| Milestone::Backtrack(number, self.rule, Some(row)))
            .collect()
    }

    /// The step that Enter goes to: the one that changed the square, or the selected backtrack.
    fn inspected_step(&self) -> Option<SeekTarget> {
        let Some(square) = self.inspected?.square() else {
            return self.listed_backtracks(1).pop().map(SeekTarget::Milestone);
        };
        let scene = self.scene(self.player.focus);
        let cause = match scene.fate(square) {
            Fate::Rejected { by } => by,
            _ => square,
        };
        match scene.fate(cause) {
            Fate::Queen { step } | Fate::Attacked { step, .. } | Fate::Unsupported { step, .. } => {
                Some(SeekTarget::Step(step))
            }
            _ => None,
        }
    }
}

/// The selected item of a list that is numbered from 1 and may grow. At first, and whenever it is
/// moved to the last item, it is `None`, and follows the last item as the list grows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Selection(Option<u64>);

impl Selection {
    /// The number of the selected item in a list of `count`, or 0 if the list is empty.
    pub fn of(self, count: u64) -> u64 {
        self.0.map_or(count, |item| item.max(1).min(count))
    }

    pub fn shift(&mut self, direction: Direction, items: RangeInclusive<u64>) {
        let item = match direction {
            Direction::Forward => self.of(*items.end()) + 1,
            Direction::Back => self.of(*items.end()).saturating_sub(1),
        };
        self.choose(item.max(*items.start()), *items.end());
    }

    pub fn choose(&mut self, item: u64, count: u64) {
        self.0 = Some(item).filter(|&item| item < count);
    }

    /// The items around the selected one that are in view in a list `lines` high.
    pub fn window(self, count: u64, lines: u16) -> RangeInclusive<u64> {
        let lines = u64::from(lines.max(1));
        let last = (self.of(count) + lines / 2).max(lines).min(count);
        last.saturating_sub(lines) + 1..=last
    }
}
