use ratatui::buffer::{Buffer, Cell};

use super::*;
use crate::tui::theme::{Palette, Theme};
use crate::tui::widgets::legend;
use crate::words::terms::TOPICS;

const SMALL: Rect = Rect::new(0, 0, 60, 20);
const USUAL: Rect = Rect::new(0, 0, 80, 24);

/// With more keys than any window here has room for.
fn help() -> Help {
    Help::new(vec![KEYS.help(); 20], legend::OF_SEARCH)
}

/// The lines under the tabs, without the frame.
fn body(help: &Help, window: Rect) -> Vec<String> {
    let theme = Theme {
        palette: Palette::Mono,
        ascii: false,
    };
    let mut buffer = Buffer::empty(window);
    help.draw(&mut Surface::new(&mut buffer, theme));
    let lines = buffer.content.chunks(window.width.into());
    lines
        .map(|cells| cells.iter().map(Cell::symbol).collect::<String>())
        .filter(|line| line.contains('│'))
        .map(|line| line.replace('│', ""))
        .skip(HEADER_HEIGHT.into())
        .collect()
}

/// All that scrolling down the page shows, as one line.
fn read_through(help: &mut Help, window: Rect) -> String {
    let mut read = body(help, window);
    loop {
        let before = help.scroll;
        help.press(Down, window);
        if help.scroll == before {
            let text = read.join(" ");
            return text.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        read.extend(body(help, window).pop());
    }
}

#[test]
fn every_term_and_mark_can_be_read_in_full() {
    for window in [SMALL, USUAL] {
        let mut help = help();
        help.press(Right, window);
        let text = read_through(&mut help, window);
        for term in TOPICS.iter().flat_map(|topic| topic.terms) {
            let entry = format!("{} {}", term.name, term.meaning);
            assert!(text.contains(&entry), "no `{entry}` in {text}");
        }
        help.press(Tab, window);
        let text = read_through(&mut help, window);
        for entry in legend::OF_SEARCH {
            assert!(text.contains(entry.meaning), "{entry:?} in {text}");
        }
    }
}

#[test]
fn pages_go_round_and_each_opens_at_its_top() {
    let mut help = help();
    help.press(PageDown, SMALL);
    assert_eq!(help.scroll, body(&help, SMALL).len() - 1);
    assert_eq!(help.press(Left, SMALL), HelpOutcome::Stay);
    assert_eq!((help.page, help.scroll), (Page::Marks, 0));
    help.press(Right, SMALL);
    assert_eq!(help.page, Page::Keys);
    assert_eq!(help.press(KeyCode::Char('x'), SMALL), HelpOutcome::Stay);
    assert_eq!(help.press(Esc, SMALL), HelpOutcome::Close);
}

#[test]
fn scrolling_back_shows_at_once_after_the_window_has_grown() {
    let mut help = help();
    help.press(Right, SMALL);
    read_through(&mut help, SMALL);
    let at_the_end = body(&help, USUAL);
    help.press(Up, USUAL);
    assert_eq!(body(&help, USUAL)[1], at_the_end[0]);
}
