//! Where the two panes go. They mirror each other, so that a row's two counters stand together.
//!
//! ```text
//! domain   1 2 3 4   backtracks   1 2 3 4   domain
//!  {2,4}   (board)     3  B  1    (board)   {4}
//! ```

use queens::board::Square;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Alignment, Flex, Layout, Rect};

use super::SearchScreen;
use crate::moment::{View, Zoom};
use crate::scene::InspectTarget;
use crate::tui::screens::player::{
    PlayerLayout, WantedLines, halves, largest_tile, narration_area,
};
use crate::tui::theme::Theme;
use crate::tui::widgets::{BoardLayout, SideColumn, TileSize, label_width};

/// From this width on, the legend takes one line.
const ONE_LINE_LEGEND_WIDTH: u16 = 116;
const MAX_COUNTER_WIDTH: u16 = 7;
const MAX_DOMAIN_WIDTH: u16 = 40;
/// The width of the counters beside a zoomed board, which is that of their heading.
const LONE_COUNTER_WIDTH: u16 = 10;

/// Where one pane's parts are.
pub struct PaneLayout {
    /// The left pane is 0.
    pub index: usize,
    pub board: BoardLayout,
    pub domain: SideColumn,
    pub counter: SideColumn,
    pub title: Rect,
    pub narration: Rect,
}

/// Where everything on the screen is.
pub struct SearchLayout {
    /// The areas that a screen of local searches has too.
    pub player: PlayerLayout,
    /// The panes whose boards are shown: both, the focused one, or none.
    pub panes: Vec<PaneLayout>,
}

/// The width to keep for the domains, even if the squares must then be smaller.
fn min_domain_width(tile: TileSize) -> u16 {
    match tile {
        TileSize::MINIATURE => 2,
        _ if tile.width > 2 => 9,
        _ => 6,
    }
}

impl SearchLayout {
    pub fn new(screen: &SearchScreen, body: Rect, theme: Theme) -> Self {
        let (size, zoom) = (screen.size(), screen.player.zoom);
        let label = label_width(size, screen.letters);
        let min_counter = |tile: TileSize| match tile {
            TileSize::MINIATURE => 2,
            _ => 3 + u16::from(size.get() > 8),
        };
        // What the squares and the domain of one pane may take between them.
        let room = |counter: u16| match zoom {
            Zoom::Pane => body.width.saturating_sub(label + LONE_COUNTER_WIDTH + 5),
            _ => (body.width.saturating_sub(label) / 2).saturating_sub(counter + 3),
        };
        let needs = |tile: TileSize| tile.width_for(size.get()) + min_domain_width(tile);
        let wanted = wanted_lines(screen, body);
        let tile = largest_tile(size, zoom, wanted, body, theme, |tile| {
            needs(tile) <= room(min_counter(tile))
        });
        let player_layout = PlayerLayout::new(body, zoom, tile.lines_for(size.get()), wanted);

        let spare = room(min_counter(tile)).saturating_sub(needs(tile));
        let counter = (min_counter(tile) + spare / 4).min(MAX_COUNTER_WIDTH);
        let max_squares = room(counter).saturating_sub(min_domain_width(tile));
        let squares = tile.width_for(size.get()).min(max_squares);
        let domain = (room(counter) - squares).min(MAX_DOMAIN_WIDTH);
        let widths = PaneWidths {
            label,
            counter,
            squares,
            domain,
        };
        let panes = match zoom {
            Zoom::All => mirrored_panes(screen, tile, &player_layout, widths).into(),
            Zoom::Pane => vec![zoomed_pane(screen, tile, &player_layout, widths)],
            Zoom::Panel => Vec::new(),
        };
        Self {
            player: player_layout,
            panes,
        }
    }

    pub fn is_miniature(&self) -> bool {
        (self.panes.iter()).any(|pane| pane.board.tile == TileSize::MINIATURE)
    }

    pub fn has_panel(&self) -> bool {
        !self.player.panel.is_empty()
    }
}

fn wanted_lines(screen: &SearchScreen, body: Rect) -> WantedLines {
    let parts = screen.player.parts();
    let is_inspecting = screen.inspected.is_some();
    WantedLines {
        legend: 1 + u16::from(body.width < ONE_LINE_LEGEND_WIDTH),
        narration: 2 * u16::from(parts.narration || is_inspecting),
        has_panel: parts.panel,
        is_panel_first: !is_inspecting && (screen.view != View::Chart || !parts.narration),
        has_timeline: !screen.player.is_slide(),
    }
}

/// The widths of the columns of one pane.
#[derive(Clone, Copy)]
struct PaneWidths {
    label: u16,
    counter: u16,
    squares: u16,
    domain: u16,
}

/// The square that a board too large for its room keeps in view. Both boards show the same rows.
fn followed_square(screen: &SearchScreen, pane: usize) -> Square {
    let newest = |pane: usize| screen.solver(pane).path().last().unwrap_or_default();
    let row = screen
        .inspected
        .map_or(newest(screen.player.focus).row, InspectTarget::row);
    let inspected = screen.inspected_in(pane).and_then(InspectTarget::square);
    Square {
        row,
        ..inspected.unwrap_or(newest(pane))
    }
}

fn board_layout(
    screen: &SearchScreen,
    pane: usize,
    tile: TileSize,
    room: Rect,
    labels: Rect,
) -> BoardLayout {
    let followed = followed_square(screen, pane);
    let mut board = BoardLayout::new(screen.size(), screen.letters, tile, room, followed);
    board.labels_end = labels.right();
    board
}

/// Both panes, with the row labels and the counters between them.
fn mirrored_panes(
    screen: &SearchScreen,
    tile: TileSize,
    player_layout: &PlayerLayout,
    widths: PaneWidths,
) -> [PaneLayout; 2] {
    let side = [widths.domain, widths.squares, widths.counter].map(Length);
    let columns = side.into_iter().chain([Length(widths.label)]);
    let columns = Layout::horizontal(columns.chain(side.into_iter().rev()));
    let columns: [Rect; 7] = (player_layout.boards).layout(&columns.spacing(1).flex(Flex::Center));
    [0, 1].map(|index| {
        let [domain, squares, counter] = [[0, 1, 2], [6, 5, 4]][index].map(|at| columns[at]);
        let alignment = [Alignment::Right, Alignment::Left][index];
        let column = |area| SideColumn::new(area, alignment);
        PaneLayout {
            index,
            board: board_layout(screen, index, tile, squares, columns[3]),
            domain: column(domain),
            counter: column(counter),
            title: halves(player_layout.titles)[index],
            narration: narration_area(squares, halves(player_layout.narration)[index]),
        }
    })
}

/// The focused pane, zoomed.
fn zoomed_pane(
    screen: &SearchScreen,
    tile: TileSize,
    player_layout: &PlayerLayout,
    widths: PaneWidths,
) -> PaneLayout {
    // Written out, the longest domain has about three characters for every two columns.
    let domain = widths.domain.min(3 * screen.size().get() as u16 / 2).max(6);
    let columns = [widths.label, widths.squares, domain, LONE_COUNTER_WIDTH].map(Length);
    let columns = Layout::horizontal(columns).spacing(1).flex(Flex::Center);
    // The board itself is in the middle, if that leaves room for the figures to its right.
    let right = domain + LONE_COUNTER_WIDTH + 2;
    let spare =
        (player_layout.boards.width).saturating_sub(widths.label + widths.squares + right + 3);
    let [_, area] =
        (player_layout.boards).layout(&Layout::horizontal([Length(right.min(spare)), Fill(1)]));
    let [labels, squares, domain, counter] = area.layout(&columns);
    let column = |area| SideColumn::new(area, Alignment::Left);
    PaneLayout {
        index: screen.player.focus,
        board: board_layout(screen, screen.player.focus, tile, squares, labels),
        domain: column(domain),
        counter: column(counter),
        title: player_layout.titles,
        narration: player_layout.narration,
    }
}
