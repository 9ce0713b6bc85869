//! Free play: the student places the queens, and the program counts the backtracks.

use queens::board::{ColumnSet, Row, Square};
use queens::search::Algorithm;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Alignment, Layout, Rect, Size};
use ratatui::style::Style;

use self::FreePlayAction::*;
use super::{Request, Screen, ScreenContext, ScreenEvent};
use crate::moment::command::CommandLine;
use crate::scene::{Mark, first_attacker};
use crate::teach::free_play::{
    BoundedSearch, Game, GameSetup, Hint, HintFinder, PrunedDomains, PruningLevel, wording,
};
use crate::tui::dialogs::HelpContent;
use crate::tui::input::Direction::{self, Back, Forward};
use crate::tui::input::{Arrow, ClickTarget};
use crate::tui::keys::{self, KeyHint, KeyTable, bind, bind_arrows, bind_pair};
use crate::tui::theme::{Theme, Tint};
use crate::tui::widgets::{
    BoardLayout, LegendEntry, SIDE_MARGIN, ScreenHeader, SideColumn, SquareStyle, Surface, board,
    first_fitting, legend, rows, width_of,
};
use crate::words::{counted, fitted};

/// What a key does in free play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum FreePlayAction {
    Move(Arrow),
    PlaceOrRemove,
    UndoOrRedo(Direction),
    AskHint,
    /// Change how much is pruned for the student.
    SwitchPruningLevel(Direction),
    Restart,
    Leave,
}

const KEYS: KeyTable<FreePlayAction> = KeyTable {
    title: "Free play",
    bindings: &[
        bind_arrows(Move, 4, "choose a square"),
        bind(
            "Space Enter",
            &[PlaceOrRemove],
            "put a queen there, or take it back",
        )
        .hint(1, "Space", "queen"),
        bind(
            "u U Backspace",
            &[UndoOrRedo(Back), UndoOrRedo(Forward)],
            "undo, redo",
        )
        .label("u U")
        .hint(2, "u", "undo"),
        bind("i", &[AskHint], "a hint; again for more").hint(1, "i", "hint"),
        bind_pair("a A", SwitchPruningLevel, "switch the pruning").hint(2, "a", "pruning"),
        bind("r", &[Restart], "start again from zero").hint(6, "r", "restart"),
        bind("Esc", &[Leave], "to the picker").hint(5, "Esc", "back"),
    ],
};

/// The screen of a [`Game`]. Its methods' errors are messages for the user.
pub struct FreePlayScreen {
    /// What the game started with.
    setup: GameSetup,
    game: Game,
    cursor: Square,
    /// The square that a large board keeps in view. A click does not change it, so that the board
    /// never scrolls under the mouse.
    followed: Square,
    /// The hints for this position, once one has been asked for.
    hint_finder: Option<HintFinder>,
    hints_taken: u64,
    /// The searches that a solved board is compared with. Empty until it is solved.
    baselines: Vec<BoundedSearch>,
    /// The number of this attempt, from 1. It is shown because a restart clears the counts.
    attempt: u64,
}

impl FreePlayScreen {
    pub fn new(setup: GameSetup) -> Self {
        let row = setup.start.free_rows().first().unwrap_or_default();
        let cursor = Square::at(row.index(), 0);
        let mut screen = Self {
            setup,
            game: Game::new(setup.start, setup.pruning_level),
            cursor,
            followed: cursor,
            hint_finder: None,
            hints_taken: 0,
            baselines: Vec::new(),
            attempt: 1,
        };
        screen.after_move();
        screen
    }

    /// Drops the hints for the old position, and starts the baselines if the board is solved.
    fn after_move(&mut self) {
        self.hint_finder = None;
        self.baselines = match self.game.is_solved() {
            true => BoundedSearch::baselines(&self.game, BoundedSearch::BUDGET),
            false => Vec::new(),
        };
    }

    fn point_at(&mut self, square: Square) {
        self.cursor = square;
        self.followed = square;
    }

    fn place_or_remove(&mut self) -> Result<(), String> {
        let explain = |refusal| wording::refusal(refusal, self.cursor, self.setup.letters);
        self.game.play(self.cursor).map_err(explain)?;
        self.after_move();
        Ok(())
    }

    /// Undoes or redoes a move, and takes the cursor to where it was made.
    fn undo_or_redo(&mut self, direction: Direction) -> Result<(), String> {
        let before = self.game.own().to_vec();
        match direction {
            Back if !self.game.undo() => return Err("There is no move to undo.".into()),
            Forward if !self.game.redo() => return Err("There is no move to redo.".into()),
            _ => {}
        }
        let after = self.game.own();
        let has_changed = |queen: &&Square| before.contains(queen) != after.contains(queen);
        if let Some(&changed) = after.iter().chain(&before).find(has_changed) {
            self.point_at(changed);
        }
        self.after_move();
        Ok(())
    }

    fn restart(&mut self) {
        let has_counts = self.game.has_begun() || self.hints_taken > 0;
        let attempt = self.attempt + u64::from(has_counts);
        self.setup.pruning_level = self.game.pruning_level();
        *self = Self::new(self.setup);
        self.attempt = attempt;
    }

    fn ask_hint(&mut self) -> Result<(), String> {
        if self.game.is_solved() {
            return Err("The board is solved, so it needs no hint.".into());
        }
        match &mut self.hint_finder {
            Some(hint_finder) => _ = hint_finder.ask_more(),
            None => self.hint_finder = Some(HintFinder::new(&self.game, BoundedSearch::BUDGET)),
        }
        Ok(())
    }

    fn hint(&self) -> Option<&Hint> {
        self.hint_finder.as_ref()?.hint()
    }

    /// The squares that the hint names.
    fn hinted(&self) -> Vec<Square> {
        self.hint().map(Hint::squares).unwrap_or_default()
    }
}

impl Screen for FreePlayScreen {
    fn command(&self) -> Option<String> {
        let mut command = CommandLine::of("free-play");
        command.add_board(&self.setup.start, self.setup.letters);
        let algorithm = self.game.pruning_level().algorithm();
        if algorithm != Algorithm::ForwardChecking {
            command.add("-a", algorithm.abbreviation());
        }
        Some(command.into())
    }

    fn handle(&mut self, event: ScreenEvent, _: ScreenContext) -> Option<Request> {
        let action = match event {
            ScreenEvent::Key(key) => keys::action(&[&KEYS], key)?,
            ScreenEvent::Wheel(direction) => Move(Arrow::Vertical(direction)),
            ScreenEvent::Click(ClickTarget::Square(_, square)) => {
                self.cursor = square;
                PlaceOrRemove
            }
            _ => return None,
        };
        let mut outcome = Ok(());
        match action {
            Move(arrow) => self.point_at(arrow.moved(self.cursor, self.game.size().get())),
            PlaceOrRemove => outcome = self.place_or_remove(),
            UndoOrRedo(direction) => outcome = self.undo_or_redo(direction),
            AskHint => outcome = self.ask_hint(),
            SwitchPruningLevel(direction) => (self.game)
                .set_pruning_level(direction.cycle(&PruningLevel::ALL, self.game.pruning_level())),
            Restart => self.restart(),
            Leave => return Some(Request::Leave),
        }
        outcome.err().map(Request::Say)
    }

    /// Works on the hint, or else on the baselines.
    fn work(&mut self) -> bool {
        if !self.hint_finder.as_mut().is_some_and(HintFinder::work) {
            // Both get a slice, so that both columns of figures grow.
            let busy = self.baselines.iter_mut().map(BoundedSearch::work);
            return busy.filter(|&is_busy| is_busy).count() > 0;
        }
        let is_helpful = self.hint().is_some_and(|hint| *hint != Hint::Undecided);
        self.hints_taken += u64::from(is_helpful);
        if let Some(&square) = self.hinted().first() {
            self.point_at(square);
        }
        true
    }

    fn draw(&self, surface: &mut Surface) {
        draw_game(surface, self);
    }

    fn header(&self) -> ScreenHeader {
        let size = self.game.size();
        let queens = self.game.position().givens().len();
        let mut state = vec![format!("{queens} of {}", counted(size.get(), "queen"))];
        state.extend((self.attempt > 1).then(|| format!("attempt {}", self.attempt)));
        state.extend((self.hints_taken > 0).then(|| counted(self.hints_taken, "hint")));
        ScreenHeader {
            title: "Free play".into(),
            details: vec![size.to_string(), self.game.pruning_level().name().into()],
            state,
        }
    }

    fn hints(&self, _: ScreenContext) -> Vec<KeyHint> {
        keys::hints(&[&KEYS])
    }

    fn help_content(&self) -> HelpContent {
        HelpContent::new([KEYS.section()], MARKS)
    }

    fn min_window(&self) -> Size {
        Size::new(40, 16)
    }
}

// Drawing the game.

const MARKS: &[LegendEntry] = &[
    legend::GIVEN,
    legend::ATTACKED,
    legend::DEAD_END,
    legend::UNSUPPORTED,
    LegendEntry::tint(Tint::Highlight, "the hint", "What the hint is about."),
];

// The width of the table of figures beside the board.
const MIN_TABLE_WIDTH: u16 = 20;
const MAX_TABLE_WIDTH: u16 = 32;
/// The column labels, the totals, the legend, and four lines of text.
const LINES_AROUND_BOARD: u16 = 7;
const MAX_TEXT_WIDTH: u16 = 78;

fn draw_game(surface: &mut Surface, free_play: &FreePlayScreen) {
    let (size, letters) = (free_play.game.size(), free_play.setup.letters);
    let area = surface.whole().inner(SIDE_MARGIN);
    let room = Rect {
        height: area.height.saturating_sub(LINES_AROUND_BOARD - 2),
        ..area
    };
    // Squares more than two lines high must leave a third of the window to the text.
    let height = (2 * size.get() as u16 + 1).max(area.height * 2 / 3);
    let tile_room = room.intersection(Rect { height, ..room });
    let tile = BoardLayout::largest_tile(size, letters, tile_room, MIN_TABLE_WIDTH);
    let max_lines = room.height - 2 * u16::from(tile.height == 1 && room.height > 2);
    let lines = tile.lines_for(size.get()).min(max_lines);
    let block = area.centered_vertically(Length(lines + LINES_AROUND_BOARD + 3));
    let rows = [Length(1), Length(lines), Length(1), Length(1), Fill(1)];
    let [_, squares, totals, legend, text] = block.layout(&Layout::vertical(rows));

    let left_over = area.width.saturating_sub(tile.width_for(size.get()) + 3);
    let table_width = left_over.clamp(MIN_TABLE_WIDTH, MAX_TABLE_WIDTH);
    let followed = free_play.followed;
    let board = BoardLayout::centred(size, letters, tile, squares, table_width, followed);
    let pruned = free_play.game.pruning();
    let styles = styles(free_play, &pruned);
    board::draw(surface, &board, &styles, 0);
    let totals_line = Rect::new(board.area.right() + 1, totals.y, table_width - 1, 1);
    match free_play.game.is_solved() {
        true => draw_baselines(surface, free_play, &board, totals_line),
        false => draw_domains_and_counts(surface, free_play, &pruned, &board, totals_line),
    }
    legend::draw(&mut surface.within(legend), MARKS, &styles, false);

    let gap = u16::from(text.height > 5);
    let [_, text] = text.layout(&Layout::vertical([Length(gap), Fill(1)]));
    let paragraphs = paragraphs(free_play, &pruned, surface.theme);
    (surface.within(text.centered_horizontally(Length(MAX_TEXT_WIDTH)))).paragraphs(&paragraphs);
}

fn styles(free_play: &FreePlayScreen, pruned: &PrunedDomains) -> Vec<SquareStyle> {
    let game = &free_play.game;
    let queens = *game.position().givens();
    let (before_newest, hinted) = (game.pruning_before_newest(), free_play.hinted());
    let style_of = |square: Square| {
        let domain = pruned
            .domain(square.row)
            .filter(|_| game.pruning_level() != PruningLevel::None);
        let mark = if game.start().givens().contains(square) {
            Mark::Given
        } else if queens.contains(square) {
            Mark::Queen
        } else if domain.is_none_or(|domain| domain.contains(square.column)) {
            Mark::Open
        } else if first_attacker(queens.queens(), square).is_some() {
            Mark::Attacked
        } else {
            Mark::Unsupported
        };
        let tint = match domain {
            _ if hinted.contains(&square) => Tint::Highlight,
            Some(domain) if domain.is_empty() => Tint::Alarm,
            _ => Tint::Plain,
        };
        SquareStyle {
            is_new: before_newest.is_open(square),
            has_cursor: square == free_play.cursor && !game.is_solved(),
            ..SquareStyle::of(mark).tinted(tint)
        }
    };
    game.size().squares().map(style_of).collect()
}

/// Each row's domain and backtracks. `totals_line` is the line under them.
fn draw_domains_and_counts(
    surface: &mut Surface,
    free_play: &FreePlayScreen,
    pruned: &PrunedDomains,
    board: &BoardLayout,
    totals_line: Rect,
) {
    let game = &free_play.game;
    let columns = Layout::horizontal([Fill(1), Length(width_of("backtracks"))]).spacing(1);
    let [domains, counts] =
        (totals_line.layout(&columns)).map(|area| SideColumn::new(area, Alignment::Left));
    if game.pruning_level() != PruningLevel::None {
        let queens = *game.position().givens();
        let domain = |row: Row| match queens.column_in(row) {
            Some(column) => (ColumnSet::only(column), true),
            None => (pruned.domain(row).unwrap_or_default(), false),
        };
        rows::draw_domains(surface, board, domains, domain);
    }
    counts.head(surface, board, "backtracks");
    let count = |row| game.backtracks_in(row);
    rows::draw_counts(surface, board, counts, 0, None, count);
    let total = format!("{} in all", fitted(game.backtracks(), 4));
    counts.write(surface, totals_line.y, &total, surface.theme.text());
}

/// The student's backtracks, beside those of two searches.
fn draw_baselines(
    surface: &mut Surface,
    free_play: &FreePlayScreen,
    board: &BoardLayout,
    totals_line: Rect,
) {
    let theme = surface.theme;
    let game = &free_play.game;
    let columns = Layout::horizontal([Length(4), Fill(1), Fill(1)]).spacing(1);
    let [own, baselines @ ..] =
        (totals_line.layout::<3>(&columns)).map(|area| SideColumn::new(area, Alignment::Right));
    surface.text_right(own.x - 1, totals_line.y, "backtracks", theme.quiet());
    own.head(surface, board, "you");
    let count = |row| game.backtracks_in(row);
    rows::draw_counts(surface, board, own, 0, None, count);
    let total = fitted(game.backtracks(), 4);
    own.write(surface, totals_line.y, &total, theme.strong());
    for (baseline, column) in free_play.baselines.iter().zip(baselines) {
        let names = match baseline.algorithm() {
            algorithm if algorithm.prunes() => [algorithm.name(), "look."],
            algorithm => [algorithm.name(), "back."],
        };
        column.head(surface, board, first_fitting(names, column.width));
        let count = |row| baseline.backtracks_in(row);
        rows::draw_counts(surface, board, column, 1, None, count);
        let digits = usize::from(column.width - 1);
        let total = fitted(baseline.backtracks(), digits) + wording::unfinished_sign(baseline);
        column.write(surface, totals_line.y, &total, theme.strong());
    }
}

/// What to say under the board, the most important first.
fn paragraphs(
    free_play: &FreePlayScreen,
    pruned: &PrunedDomains,
    theme: Theme,
) -> Vec<(String, Style)> {
    let (game, letters) = (&free_play.game, free_play.setup.letters);
    if game.is_solved() {
        let (hints, baselines) = (free_play.hints_taken, &free_play.baselines);
        return vec![
            (wording::success(game, hints), theme.success()),
            (wording::baseline_summary(baselines, letters), theme.text()),
            (wording::queens_placed(game, baselines), theme.text()),
        ];
    }
    if let Some(hint_finder) = &free_play.hint_finder {
        let Some(hint) = hint_finder.hint() else {
            return vec![("Searching for a hint…".into(), theme.quiet())];
        };
        let text = format!("Hint: {}", wording::hint(hint, game, letters));
        return vec![
            (text, theme.strong()),
            (wording::advice_after_hint(hint, letters), theme.text()),
        ];
    }
    let lead = match pruned.wiped_out() {
        rows if rows.is_empty() => (wording::task(game).into(), theme.strong()),
        rows => (wording::wipeout(rows, letters), theme.alarm()),
    };
    vec![
        lead,
        (
            wording::pruning_meaning(game.pruning_level()).into(),
            theme.text(),
        ),
        (wording::WHAT_IS_A_BACKTRACK.into(), theme.quiet()),
    ]
}
