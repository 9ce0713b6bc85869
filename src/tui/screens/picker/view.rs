//! Drawing the picker.

use queens::board::Square;

use super::layout::PickerLayout;
use super::state::Picker;
use crate::scene::Mark;
use crate::tui::theme::Tone;
use crate::tui::widgets::board::{self, Face};
use crate::tui::widgets::surface::{Surface, width_of};
use crate::words::{capitalised, counted, fitted, starting_point, wrapped};

pub fn draw(surface: &mut Surface<'_>, picker: &Picker, layout: &PickerLayout) {
    board::draw(surface, &layout.board, 0, |square| face(picker, square));
    draw_counts(surface, picker, layout);
    if let Some(text) = layout.text {
        draw_text(&mut surface.within(text), picker);
    }
}

fn face(picker: &Picker, square: Square) -> Face {
    let has_queen = picker.queens().any(|queen| queen == square);
    let is_attacked = picker
        .queens()
        .any(|queen| queen.attack_on(square).is_some());
    let is_first = picker.first() == Some(square);
    let face = match (has_queen, is_attacked) {
        (true, true) => Face::new(Mark::Queen, Tone::Wipeout),
        (true, false) if is_first => Face::new(Mark::Queen, Tone::Closed),
        (true, false) => Face::new(Mark::Given, Tone::Closed),
        (false, true) => Face::new(Mark::Attacked, Tone::Closed),
        (false, false) => Face::new(Mark::Open, Tone::Open),
    };
    Face {
        has_cursor: square == picker.cursor() && !is_first,
        ..face
    }
}

fn draw_counts(surface: &mut Surface<'_>, picker: &Picker, layout: &PickerLayout) {
    let theme = surface.theme;
    let PickerLayout { board, counts, .. } = layout;
    let columns = picker.size().columns();
    let Some(highest) = columns
        .iter()
        .filter_map(|column| picker.count(column))
        .max()
    else {
        return;
    };
    let fits_one_line = width_of(&highest.to_string()) < board.tile.width;
    let lines = if fits_one_line { 1 } else { counts.height - 1 };
    for column in columns.iter() {
        let Some(count) = picker.count(column) else {
            continue;
        };
        let text = fitted(count, usize::from(lines * board.tile.width - 1));
        let is_chosen = picker.first().is_some_and(|first| first.column == column);
        surface.text(
            board.centre_of(column) - (width_of(&text) - 1) / 2,
            counts.y + column.index() as u16 % lines,
            &text,
            if is_chosen {
                theme.pane(0).bold()
            } else {
                theme.text()
            },
        );
    }
    let caption = Some("solutions from each first queen")
        .filter(|caption| width_of(caption) < counts.width)
        .unwrap_or("solutions");
    let x = (counts.x + counts.width / 2).saturating_sub(width_of(caption) / 2);
    surface.text(x, counts.y + lines, caption, theme.quiet());
}

fn draw_text(surface: &mut Surface<'_>, picker: &Picker) {
    let theme = surface.theme;
    let chosen = theme.pane(0).bold();
    let choice = match (picker.problem(), picker.first()) {
        (Err(reason), _) => (reason, theme.alarm()),
        (Ok(_), Some(first)) => {
            let count = picker
                .count(first.column)
                .map(|count| format!(": {}", counted(count, "solution")));
            (
                picker.letters.squares(picker.queens()) + &count.unwrap_or_default(),
                chosen,
            )
        }
        (Ok(problem), None) => (
            capitalised(&starting_point(&problem, picker.letters)),
            chosen,
        ),
    };
    let (heading, advice) = if picker.is_full() {
        (
            "The board is full.",
            "This is a solution. To leave the search something to do, remove a queen with Space.",
        )
    } else {
        (
            "Where does the first queen go?",
            "← → move her. Enter starts two searches for the other queens, side by side.",
        )
    };
    let paragraphs = [
        (heading.into(), theme.strong()),
        choice,
        (advice.into(), theme.text()),
        (picker.offer.wording().into(), theme.success()),
        (
            "p is practice, f is free play, and s is local search.".into(),
            theme.text(),
        ),
        (
            "Each row needs one queen, and no two may share a column or a diagonal.".into(),
            theme.quiet(),
        ),
        ("↓ and Space pin more queens.".into(), theme.quiet()),
    ];
    let mut y = 1;
    for (text, style) in paragraphs {
        // A paragraph is left out sooner than cut.
        let lines = wrapped(&text, surface.width().into()).len();
        if usize::from(y) + lines <= surface.height().into() {
            y = surface.paragraph(y, &text, style) + 1;
        }
    }
}
