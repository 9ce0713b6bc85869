//! The layout of a screen of two searches, and drawing what both kinds have: the panes' titles, the
//! timeline and the list of algorithms.

use queens::board::Size;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;

use super::seek::Seekable;
use super::{MenuState, Player};
use crate::moment::Zoom;
use crate::tui::input::ClickTarget;
use crate::tui::theme::Theme;
use crate::tui::widgets::frame::{self, BOX_PADDING};
use crate::tui::widgets::{
    MenuItem, SIDE_MARGIN, Surface, TileSize, first_fitting, menu, width_of,
};
use crate::words::{fitted, grouped};

const MENU_MARK: &str = " ▾";
/// In a narrower window the timeline's words are cut short.
const FULL_TIMELINE_WIDTH: u16 = 70;

/// What is written above a pane. Each list has forms from the longest to the shortest, and the
/// first that fits is used.
pub struct PaneTitle {
    pub titles: Vec<String>,
    /// What follows the title, such as `h = 12`.
    pub states: Vec<String>,
    /// The cells kept for the state, so that the title stands still as that changes.
    pub state_width: u16,
}

impl<R: Seekable> Player<R> {
    /// Draws a pane's title within `line`, as near to centred on `centre_x` as fits.
    pub fn draw_title(
        &self,
        surface: &mut Surface,
        line: Rect,
        centre_x: u16,
        pane: usize,
        title: PaneTitle,
    ) {
        let theme = surface.theme;
        let is_interactive = !self.is_slide();
        let mark = if is_interactive && !theme.ascii {
            MENU_MARK
        } else {
            ""
        };
        let extra = width_of(mark) + title.state_width;
        let name = first_fitting(title.titles, line.width.saturating_sub(extra));
        let width = width_of(&name) + extra;
        let x = centre_x.saturating_sub(width / 2);
        let x = Rect { x, width, ..line }.clamp(line).x;

        let surface = &mut surface.within(Rect::new(x, line.y, line.right() - x, line.height));
        let style = match is_interactive && pane == self.focus {
            true => theme.pane(pane).bold().underlined(),
            false => theme.pane(pane).bold(),
        };
        let end = surface.text(0, 0, &name, style);
        let end = surface.text(end, 0, mark, theme.quiet());
        surface.clickable(Rect::new(0, 0, end, 1), ClickTarget::Title(pane));
        let states = title.states.into_iter().chain([String::new()]);
        let state = first_fitting(states, surface.width().saturating_sub(end + 1));
        surface.text(end + 1, 0, &state, theme.text());
    }

    /// The longer of the two searches as one line, with a cursor and a star for each solution.
    ///
    /// ```text
    /// step 16 of 453  ━━●──────★───★────★─★──  ★ solution (0 found)
    /// ```
    pub fn draw_timeline(&self, surface: &mut Surface) {
        let theme = surface.theme;
        let longer = &self.pair.runs[self.longer_pane()];
        let label = |step: u64| match longer.reached_end() {
            true => format!(
                "step {} of {}",
                fitted(step, 7),
                fitted(longer.furthest(), 7)
            ),
            false => format!("step {}", grouped(step)),
        };
        // Only aligned searches have found the same number of solutions.
        let legend = match self.pair.is_race() || surface.width() < FULL_TIMELINE_WIDTH {
            true => "solution".into(),
            false => format!("solution ({} found)", fitted(longer.solutions(), 6)),
        };
        // There is room for the longest label, so that the line stands still.
        let (current, longest) = (label(longer.step()), label(longer.furthest()));
        let label_width = width_of(&current).max(width_of(&longest));
        let columns = [Length(label_width), Fill(1), Length(width_of(&legend) + 2)];
        let [_, line, legend_area] =
            (surface.whole()).layout(&Layout::horizontal(columns).spacing(2));
        surface.text(0, 0, &current, theme.quiet());
        let end = surface.text(legend_area.x, 0, "★ ", theme.success());
        surface.text(end, 0, &legend, theme.quiet());

        let surface = &mut surface.within(line);
        let last_x = surface.width().saturating_sub(1).max(1);
        let length = longer.furthest().max(1) as f64;
        let x_of = |step: u64| ((step as f64 / length).min(1.0) * f64::from(last_x)).round() as u16;
        surface.fill(surface.whole(), '─', theme.faint());
        surface.fill(Rect::new(0, 0, x_of(longer.step()), 1), '━', theme.quiet());
        let stars = self.stars(theme);
        // Too many stars would hide the line.
        if stars.len() <= usize::from(last_x / 2) {
            for (step, style) in stars {
                surface.put(x_of(step), 0, '★', style);
            }
        }
        surface.put(x_of(longer.step()), 0, '●', theme.strong());
        for x in 0..=last_x {
            let share = f64::from(x) / f64::from(last_x);
            surface.clickable(Rect::new(x, 0, 1, 1), ClickTarget::Timeline(share));
        }
    }

    /// The steps that find a solution. In a race each pane has its own, in its colour.
    fn stars(&self, theme: Theme) -> Vec<(u64, Style)> {
        let stars_of = |pane: usize, style| {
            let steps = self.pair.runs[pane].solution_steps().into_iter();
            steps.map(move |step| (step, style))
        };
        match self.pair.is_race() {
            true => (0..2)
                .flat_map(|pane| stars_of(pane, theme.pane(pane)))
                .collect(),
            false => stars_of(self.longer_pane(), theme.success()).collect(),
        }
    }

    /// Draws the list of algorithms at the bottom, so that the boards stay in view. Unless it is
    /// open as a menu, it has only the first `algorithm_count` of the `items`.
    pub fn draw_menu(&self, surface: &mut Surface, items: &[MenuItem], algorithm_count: usize) {
        let (items, cursor) = match self.menu {
            MenuState::Closed => return,
            MenuState::Shown => (
                &items[..algorithm_count],
                items.iter().position(|item| item.is_current),
            ),
            MenuState::Open(cursor) => (items, Some(cursor)),
        };
        let height = items.len() as u16 + 2 * BOX_PADDING.vertical;
        let [_, area] = (surface.whole()).layout(&Layout::vertical([Fill(1), Length(height)]));
        let width = menu::width(items) + 2 * BOX_PADDING.horizontal;
        let title = ["The left pane", "The right pane"][self.focus];
        let area = area.centered_horizontally(Length(width));
        menu::draw(&mut frame::open_box(surface, area, title), items, cursor);
    }
}

/// The line above the lower panel, from `start_x` on. The first of `remarks` that fits goes at its
/// right end.
pub fn draw_divider(surface: &mut Surface, start_x: u16, remarks: &[&str]) {
    let theme = surface.theme;
    let room = surface.width().saturating_sub(start_x);
    surface.fill(Rect::new(start_x, 0, room, 1), '─', theme.faint());
    let remarks = remarks
        .iter()
        .map(|remark| theme.with_key_names(&format!(" {remark} ")));
    let remark = first_fitting(remarks.chain([String::new()]), room.saturating_sub(2));
    surface.text_right(surface.width().saturating_sub(1), 0, &remark, theme.quiet());
}

// The layout.

/// The panes' titles, and the column labels.
const LINES_ABOVE_BOARD: u16 = 2;
/// A line each for the legend, the narration and the timeline.
const MIN_LINES_BELOW: u16 = 3;
/// With this many lines below the boards, there is room for the lower panel too.
const GOOD_LINES_BELOW: u16 = 9;
/// With this many, blank lines can be spared above the titles and under the boards.
const AMPLE_LINES_BELOW: u16 = 14;
/// The legend and the narration, with a line between them.
const LINES_WITHOUT_PANEL: u16 = 5;
const MIN_PANEL_LINES: u16 = 3;
/// With [`WantedLines::is_panel_first`], the panel gets this many lines before the narration.
const GOOD_PANEL_LINES: u16 = 7;
/// The narration's sentences are written for this width.
const NARRATION_WIDTH: u16 = 38;

/// What a screen would like to have under its boards, and how many lines of it.
#[derive(Debug, Clone, Copy)]
pub struct WantedLines {
    pub legend: u16,
    pub narration: u16,
    pub has_panel: bool,
    /// Whether the panel matters more than the narration.
    pub is_panel_first: bool,
    pub has_timeline: bool,
}

/// The areas of a screen of two searches, from the top. One that there is no room for has no
/// height. The boards stay where they are, whatever the legend, the narration or the panel shows.
#[derive(Debug, Clone, Copy, Default)]
pub struct PlayerLayout {
    pub titles: Rect,
    /// The squares. The column labels are on the line above.
    pub boards: Rect,
    pub narration: Rect,
    pub legend: Rect,
    /// The line above the lower panel.
    pub tabs: Rect,
    pub panel: Rect,
    pub timeline: Rect,
}

/// The largest squares that `fits_across` accepts and that show the whole board. If there are none,
/// a miniature is used, or else the board scrolls.
pub fn largest_tile(
    size: Size,
    zoom: Zoom,
    wanted: WantedLines,
    body: Rect,
    theme: Theme,
    fits_across: impl Fn(TileSize) -> bool,
) -> TileSize {
    let fits = |tile: &TileSize| {
        let below = match tile.height > 1 && zoom == Zoom::All && wanted.has_panel {
            true => GOOD_LINES_BELOW.max(body.height * 3 / 10),
            false => MIN_LINES_BELOW,
        };
        fits_across(*tile) && LINES_ABOVE_BOARD + tile.lines_for(size.get()) + below <= body.height
    };
    let miniature = (theme.has_half_blocks() && zoom == Zoom::All).then_some(TileSize::MINIATURE);
    let whole = TileSize::MARKED.into_iter().chain(miniature).find(fits);
    let one_line = |tile: &TileSize| tile.height == 1 && fits_across(*tile);
    (whole.or(TileSize::MARKED.into_iter().find(one_line))).unwrap_or(TileSize::NARROW)
}

impl PlayerLayout {
    /// The boards get their `board_lines` first. The other parts then take what is left, in order
    /// of importance.
    pub fn new(body: Rect, zoom: Zoom, board_lines: u16, wanted: WantedLines) -> Self {
        let timeline = u16::from(wanted.has_timeline);
        if zoom == Zoom::Panel {
            return Self::stacked(body, [0, 1, 0, 0, 0, 0, 0, 0, 0, 1], timeline);
        }
        let room = body.height.saturating_sub(LINES_ABOVE_BOARD);
        let board = board_lines.min(room.saturating_sub(MIN_LINES_BELOW));
        let has_panel = wanted.has_panel && zoom == Zoom::All;
        let is_ample = room - board >= AMPLE_LINES_BELOW;
        // With no panel to fill the window, the rest is centred in it.
        let top = match has_panel {
            true => u16::from(is_ample),
            false => (room - board).saturating_sub(LINES_WITHOUT_PANEL + timeline) / 2,
        };
        let mut spare = (room - board - top).saturating_sub(timeline);
        // Takes as many spare lines as it can, up to `max`, or none if that is fewer than `min`.
        let mut take = |min: u16, max: u16| {
            let lines = Some(max.min(spare)).filter(|&lines| lines >= min);
            spare -= lines.unwrap_or(0);
            lines.unwrap_or(0)
        };
        // First a line of legend, and either the panel or a line of narration.
        let (mut legend, mut narration, mut panel) = (0, 0, 0);
        if has_panel && wanted.is_panel_first {
            panel = take(MIN_PANEL_LINES, MIN_PANEL_LINES + 2);
            legend = take(0, 1);
            if panel > 0 {
                // The extra line is for the tabs.
                panel += take(0, GOOD_PANEL_LINES + 1 - panel);
            }
        } else {
            narration = take(0, wanted.narration.min(1));
            legend += take(0, 1);
        }
        // Then the rest of each. A narration that has no line yet gets two or more, or none.
        let min_narration = u16::from(narration == 0) * wanted.narration.min(2);
        narration += take(min_narration, wanted.narration - narration);
        legend += take(0, wanted.legend - 1);
        if has_panel && panel == 0 {
            panel = take(MIN_PANEL_LINES, MIN_PANEL_LINES + 2);
        }
        let tabs = u16::from(panel > MIN_PANEL_LINES);
        // Blank lines come last.
        let [lower_gap, upper_gap] = [(); 2].map(|()| take(0, narration.min(1)));
        let board_gap = take(0, u16::from(is_ample || !has_panel));
        let lines = [
            top, 1, 1, board, board_gap, narration, upper_gap, legend, lower_gap, tabs,
        ];
        let mut layout = Self::stacked(body, lines, timeline);
        if panel == 0 {
            layout.panel.height = 0;
        }
        layout
    }

    /// Stacks areas of these heights: a gap, the titles, the column labels, the boards, a gap, the
    /// narration, a gap, the legend, a gap and the tabs. The panel takes what the timeline leaves.
    fn stacked(body: Rect, lines: [u16; 10], timeline: u16) -> Self {
        let rows = (lines.map(Length).into_iter()).chain([Fill(1), Length(timeline)]);
        let areas: [Rect; 12] = body.layout(&Layout::vertical(rows));
        Self {
            titles: areas[1].inner(SIDE_MARGIN),
            boards: areas[3],
            narration: areas[5].inner(SIDE_MARGIN),
            legend: areas[7].inner(SIDE_MARGIN),
            tabs: areas[9],
            panel: areas[10].inner(SIDE_MARGIN),
            timeline: areas[11].inner(SIDE_MARGIN),
        }
    }
}

/// The left and the right half of an area.
pub fn halves(area: Rect) -> [Rect; 2] {
    area.layout(&Layout::horizontal([Fill(1); 2]).spacing(2))
}

/// The part of `half` for a pane's narration: under its `board`, and wide enough for a sentence.
pub fn narration_area(board: Rect, half: Rect) -> Rect {
    let width = board.width.max(NARRATION_WIDTH);
    let x = (board.x + board.width / 2).saturating_sub(width / 2);
    Rect { x, width, ..half }.clamp(half)
}
