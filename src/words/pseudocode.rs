//! Each algorithm as short pseudocode, in the shape of the library's `textbook` module.

use std::borrow::Cow;

use queens::search::{ColumnOrder, Propagation, RowOrder, Strategy};

/// What a line does, so that the Code view can find the one to highlight. No two lines of an
/// algorithm have the same role.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum LineRole {
    Start,
    Solution,
    ChooseRow,
    /// The loop over a row's squares.
    NextSquare,
    Reject,
    Place,
    Propagate,
    Lift,
    Jump,
    /// A revision against the new queen, in a pass that has no queue.
    ReviseAgainstQueen,
    /// Any other call of `revise`.
    Revise,
    /// AC-3's loop over its queue.
    NextArc,
    Enqueue,
    /// The first line of `revise`.
    Arc,
    Remove,
    Wipeout,
}

/// One line of pseudocode.
#[derive(Debug, Clone)]
pub struct CodeLine {
    /// The line, with its indentation.
    pub text: Cow<'static, str>,
    pub role: Option<LineRole>,
}

/// A heading, and the lines under it.
pub type Routine = Vec<CodeLine>;

const fn plain(text: &'static str) -> CodeLine {
    CodeLine {
        text: Cow::Borrowed(text),
        role: None,
    }
}

const fn line(role: LineRole, text: &'static str) -> CodeLine {
    CodeLine {
        text: Cow::Borrowed(text),
        role: Some(role),
    }
}

const START: CodeLine = line(LineRole::Start, "search():");
const SKIP_ATTACKED: CodeLine = line(LineRole::Reject, "    if s is attacked: skip it");
const PLACE: CodeLine = line(LineRole::Place, "    assign a queen to s");
const PROPAGATE: CodeLine = line(LineRole::Propagate, "    propagate(r)");
const LIFT: CodeLine = line(LineRole::Lift, "    take the queen back");

const FORWARD_CHECK: [CodeLine; 3] = [
    plain("propagate(r):"),
    plain("  for each open row i:"),
    line(LineRole::ReviseAgainstQueen, "    revise(i,r)"),
];

const AC3: [CodeLine; 6] = [
    plain("propagate(r):"),
    plain("  queue := the arc (i,r) for each open row i"),
    line(LineRole::NextArc, "  while arcs are queued:"),
    plain("    take the oldest arc (i,j)"),
    line(LineRole::Revise, "    if revise(i,j) prunes:"),
    line(
        LineRole::Enqueue,
        "      queue (k,i) for other open k, but not j",
    ),
];

const REVISE: [CodeLine; 5] = [
    line(LineRole::Arc, "revise(i,j):"),
    plain("  for each square a in row i's domain:"),
    plain("    if nothing in row j's domain goes with a:"),
    line(LineRole::Remove, "      prune a"),
    line(LineRole::Wipeout, "  if i has none left: a dead end, stop"),
];

/// `search`, and then `propagate` and `revise` if the algorithm prunes.
pub fn routines(strategy: Strategy) -> Vec<Routine> {
    let search = if strategy.algorithm.jumps() {
        backjump(strategy)
    } else {
        backtrack(strategy)
    };
    match propagate(strategy.algorithm.propagation()) {
        Some(propagate) => vec![search, propagate, REVISE.into()],
        None => vec![search],
    }
}

fn backtrack(strategy: Strategy) -> Routine {
    let descend = plain("    if there was no dead end: search()");
    let mut lines = vec![
        START,
        line(
            LineRole::Solution,
            "  if no row is open: a solution; return",
        ),
        choose_row(strategy.row_order),
        next_square(strategy.column_order),
    ];
    lines.extend(match strategy.algorithm.propagation() {
        Propagation::None => vec![SKIP_ATTACKED, PLACE, plain("    search()")],
        Propagation::Ac3Once => vec![
            SKIP_ATTACKED,
            PLACE,
            line(LineRole::Propagate, "    if given or first: propagate(r)"),
            descend,
        ],
        _ => vec![PLACE, PROPAGATE, descend],
    });
    lines.push(LIFT);
    lines
}

fn backjump(strategy: Strategy) -> Routine {
    let mut lines = vec![
        START,
        line(
            LineRole::Solution,
            "  if no row is open: a solution; return all queens",
        ),
        choose_row(strategy.row_order),
    ];
    let next_square = next_square(strategy.column_order);
    if strategy.algorithm.prunes() {
        lines.extend([
            plain("  conflicts := the queens that pruned row r"),
            next_square,
            PLACE,
            PROPAGATE,
            plain("    if a dead end: blame := that row's pruners"),
            plain("    else: blame := search()"),
        ]);
    } else {
        lines.extend([
            plain("  conflicts := no queens"),
            next_square,
            line(LineRole::Reject, "    if s is attacked:"),
            plain("      add its oldest attacker to conflicts; skip s"),
            PLACE,
            plain("    blame := search()"),
        ]);
    }
    lines.extend([
        LIFT,
        line(LineRole::Jump, "    if it is not in blame: return blame"),
        plain("    add the rest of blame to conflicts"),
        plain("  return conflicts"),
    ]);
    lines
}

fn choose_row(order: RowOrder) -> CodeLine {
    let text = match order {
        RowOrder::FewestValues => "  r := the open row with the smallest domain",
        _ => "  r := the topmost open row",
    };
    line(LineRole::ChooseRow, text)
}

fn next_square(order: ColumnOrder) -> CodeLine {
    let in_order = |order: &str| format!("  for each s in r's domain, {order}:").into();
    let text = match order {
        ColumnOrder::LeftRight => "  for each square s in r's domain:".into(),
        ColumnOrder::LeastConstraining => in_order("least attacking first"),
        ColumnOrder::Random => in_order("shuffled"),
        _ => in_order(order.description()),
    };
    CodeLine {
        text,
        role: Some(LineRole::NextSquare),
    }
}

fn propagate(propagation: Propagation) -> Option<Routine> {
    let then_one_pass = |outer, inner| {
        let revise = line(LineRole::Revise, "      revise(i,j)");
        [FORWARD_CHECK, [plain(outer), plain(inner), revise]].concat()
    };
    Some(match propagation {
        Propagation::ForwardChecking => FORWARD_CHECK.into(),
        Propagation::Directional => then_one_pass(
            "  for each open row j, from the bottom:",
            "    for each open row i above j:",
        ),
        Propagation::PartialLookAhead => {
            then_one_pass("  for each open row i:", "    for each open row j below i:")
        }
        Propagation::FullLookAhead => {
            then_one_pass("  for each open row i:", "    for each other open row j:")
        }
        Propagation::Ac3 | Propagation::Ac3Once => AC3.into(),
        _ => return None,
    })
}
