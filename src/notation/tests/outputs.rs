//! A small case of each kind of output that programs print.

use queens::board::Letters;

use super::{FOUR, read, read_back};

const BOTH: &str = "2A 4B 1C 3D | 3A 1B 4C 2D";
const SIX: &str = "2A 4B 6C 1D 3E 5F";

fn assert_read(cases: &[(&str, &str)]) {
    for &(text, meant) in cases {
        let found = read_back(text).unwrap_or_else(|error| format!("{error:#}"));
        assert_eq!(found, meant, "\n{text}");
    }
}

#[test]
fn pairs_maps_and_atoms_are_read_by_what_joins_them() {
    #[rustfmt::skip]
    let cases = [
        ("x[0] = 1\nx[1] = 3\nx[2] = 0\nx[3] = 2", FOUR),
        ("Q1 = 2, Q2 = 4, Q3 = 1, Q4 = 3", FOUR),
        ("Q0=1\nQ1=3\nQ2=0\nQ3=2", FOUR),
        ("{'Q1': 2, 'Q2': 4, 'Q3': 1, 'Q4': 3}", FOUR),
        ("[Q_3 = 1,\n Q_1 = 2,\n Q_4 = 3,\n Q_2 = 4]", FOUR),
        ("Queen 1 is at (0,1)\nQueen 2 is at (1,3)\nQueen 3 is at (2,0)\nQueen 4 is at (3,2)", FOUR),
        ("Row 1: column 2\nRow 2: column 4\nRow 3: column 1\nRow 4: column 3", FOUR),
        ("column 1, row 3\ncolumn 2, row 1\ncolumn 3, row 4\ncolumn 4, row 2", FOUR),
        ("[{\"row\":0,\"col\":1},{\"row\":1,\"col\":3},{\"row\":2,\"col\":0},{\"row\":3,\"col\":2}]", FOUR),
        ("1 2\n2 4\n3 1\n4 3\n\n1 3\n2 1\n3 4\n4 2", BOTH),
        ("(1,2)(2,4)(3,1)(4,3)(1,3)(2,1)(3,4)(4,2)", BOTH),
        ("1->2 2->4 3->1 4->3", FOUR),
        ("[1-2,2-4,3-1,4-3]", FOUR),
        ("r1c2 r2c4 r3c1 r4c3", FOUR),
        ("Solution 1: (1,2) (2,4) (3,1) (4,3)\nSolution 2: (1,3) (2,1) (3,4) (4,2)", BOTH),
        ("((1 . 2) (2 . 4) (3 . 1) (4 . 3))", FOUR),
        ("Row A: 2\nRow B: 4\nRow C: 1\nRow D: 3", FOUR),
        ("Pos(x=0, y=1), Pos(x=1, y=3), Pos(x=2, y=0), Pos(x=3, y=2)", FOUR),
        ("[(0, 1),\n (1, 3),\n (2, 0),\n (3, 2)]", FOUR),
        ("row,col\n1,2\n2,4\n3,1\n4,3", FOUR),
        ("col,row\n1,3\n2,1\n3,4\n4,2", FOUR),
        ("A2 B4 C1 D3 (3 backtracks, 2s)", FOUR),
    ];
    assert_read(&cases);
}

#[test]
fn lists_are_found_among_words_and_in_tables() {
    #[rustfmt::skip]
    let cases = [
        ("q = array1d(1..4, [2, 4, 1, 3]);\n----------\nq = array1d(1..4, [3, 1, 4, 2]);\n==========", BOTH),
        ("[1] 2 4 1 3", FOUR),
        ("((2 4 1 3) (3 1 4 2))", BOTH),
        ("List(2, 4, 1, 3)", FOUR),
        ("[|2; 4; 1; 3|]", FOUR),
        ("1: 2 4 1 3\n2: 3 1 4 2", BOTH),
        ("1 2 4 1 3\n2 3 1 4 2", BOTH),
        ("Solution 1 2 4 1 3", FOUR),
        ("id,q1,q2,q3,q4,backtracks\n1,2,4,1,3,16\n2,3,1,4,2,20", BOTH),
        ("| 1 | 2 4 1 3 | 16 |\n| 2 | 3 1 4 2 | 20 |", BOTH),
        ("b d a c", FOUR),
        ("Q1,Q2,Q3,Q4,Remarks\n2,4,1,3,first", FOUR),
        ("2413 3142", BOTH),
        ("Found a solution after 12 steps: [2, 4, 1, 3]", FOUR),
        ("[2, 4, 1, 3] backtracks: 1200\n[3, 1, 4, 2] backtracks: 3142", BOTH),
        ("X = [[2, 4, 1, 3], [3, 1, 4|...]].", FOUR),
        ("[0]\nNo solution\n[1, 3, 0, 2]", FOUR),
        ("2 4 1 3    16\n3 1 4 2    20", BOTH),
        ("{\n \"n\": 4,\n \"solutions\": [\n  [\n   1,\n   3,\n   0,\n   2\n  ]\n ],\n \"count\": 1\n}", FOUR),
        ("\\chessboard[setpieces={Qa2,Qb4,Qc1,Qd3}]", FOUR),
        ("\\chessboard[maxfield=d4, setpieces={Qa2,Qb4,Qc1,Qd3}, showmover=false]", FOUR),
        ("Enter N: 4\n[2,4,1,3]\nreal\t0m0.002s\nuser\t0m0.001s\nsys\t0m0.000s", FOUR),
    ];
    assert_read(&cases);
}

#[test]
fn a_grid_may_be_printed_as_data_under_any_type_name() {
    let rows = |queen: &str, empty: &str, between: &str| {
        [[1, 3, 0, 2], [2, 0, 3, 1]].map(|board| {
            board.map(|column| {
                let mut row = [empty; 4];
                row[column] = queen;
                row.join(between)
            })
        })
    };
    // What opens a grid, what parts its rows, what closes it, and what parts the squares.
    let frames = [
        ["array([[", "],\n       [", "]])", ", "],
        ["array([[", "],\n       [", "]], dtype=int8)", ", "],
        ["[[", "]\n [", "]]", " "],
        ["([[", "], [", "]], 12)", ", "],
        ["List(List(", "), List(", "))", ", "],
        ["[|[|", "|];\n  [|", "|]|]", "; "],
        ["[| ", "\n | ", "\n |]", ", "],
        ["[", "; ", "]", " "],
    ];
    let symbols = [("1", "0"), ("1.", "0."), ("'Q'", "' '"), ("True", "False")];
    for [open, next, close, between] in frames {
        for (queen, empty) in symbols {
            let grids = rows(queen, empty, between);
            let grids = grids.map(|rows| format!("{open}{}{close}", rows.join(next)));
            assert_read(&[
                (&format!("board {}", grids[0]), FOUR),
                (&format!("[{}]", grids.join(", ")), BOTH),
                (&grids.join("\n"), BOTH),
            ]);
        }
    }
    let numbered = rows("True", "False", " | ")[0].clone().into_iter().zip(1..);
    let table = String::from_iter(numbered.map(|(row, number)| format!("| {number} | {row} |\n")));
    assert_read(&[(&table, FOUR)]);
}

#[test]
fn a_grid_may_number_its_queens() {
    assert_read(&[("_ 1 _ _\n_ _ _ 2\n3 _ _ _\n_ _ 4 _", FOUR)]);
}

#[test]
fn a_wrong_board_is_read_with_no_solution_to_go_by() {
    const WRONG: &str = "2A 4B 4C 1D 3E 5F";
    let squares = |style: fn(usize, usize) -> String, between: &str| {
        let columns = (1..).zip([2, 4, 4, 1, 3, 5]);
        Vec::from_iter(columns.map(|(row, column)| style(row, column))).join(between)
    };
    let table = |row, column| {
        let cells = [1, 2, 3, 4, 5, 6].map(|it| u8::from(it == column).to_string());
        format!("| {row} | {} |", cells.join(" | "))
    };
    let sparse = |_, column: usize| format!("{:>1$}", "Q", 2 * column - 1);
    assert_read(&[
        (&squares(|r, c| format!("R{r}C{c}"), " "), WRONG),
        (&squares(|r, c| format!("r = {r}, c = {c}"), "\n"), WRONG),
        (
            &squares(|r, c| format!("{{'y': {r}, 'x': {c}}}"), ", "),
            WRONG,
        ),
        (&squares(|r, c| format!("'Q{r}': {c}"), ", "), WRONG),
        (&squares(table, "\n"), WRONG),
        (&format!("1 2 3 4 5 6\n{}", squares(sparse, "\n")), WRONG),
        (
            &"2, 4, 4, 1, 3, 5, \n".repeat(2),
            &format!("{WRONG} | {WRONG}"),
        ),
    ]);
}

#[test]
fn counts_never_become_queens() {
    #[rustfmt::skip]
    let cases = [
        ("2 4 6 1 3 5\n0 0 2 3 1 0", SIX),
        (&"2A 4B 1C 3D [0,1,0,0]\n".repeat(4), &[FOUR; 4].join(" | ")),
        (&"1Q2/3Q/Q3/2Q1 w - - 0 1\n".repeat(4), &[FOUR; 4].join(" | ")),
        ("1 3 5 0 2 4\n0 0 2 3 1 0", SIX),
        ("2 4 6 1 3 5 | 0 0 2 3 1 0", SIX),
        ("2A 4B 6C 1D 3E 5F\nBacktracks per row:\n1 1 2 3 1 1", SIX),
        ("First queen: 2A\n2A 4B 1C 3D\nA: 0\nB: 1\nC: 2\nD: 0", FOUR),
        ("2A 4B 1C 3D\nBacktracks:\nA: 1\nB: 1\nC: 2\nD: 1", FOUR),
        ("2A 4B 1C 3D\nA=1 B=1 C=2 D=1", FOUR),
        ("2A 4B 1C 3D\nBacktracks: A=1 B=1 C=2 D=1", FOUR),
        ("2A 4B 1C 3D\nbacktracks {'A': 0, 'B': 2, 'C': 10, 'D': 21}", FOUR),
        ("2A 4B 1C 3D\nA:0 B:2 C:10 D:21", FOUR),
        ("[2,4,1,3]\nRow 1: 0\nRow 2: 0\nRow 3: 2\nRow 4: 1", FOUR),
        ("[2,4,1,3]\nRow:        1 2 3 4\nBacktracks: 0 1 1 0", FOUR),
        ("[2,4,1,3]\nA B C D\n0 1 1 0", FOUR),
        (".Q..\n...Q\nQ...\n..Q.\n0 1 0 0\n\n..Q.\nQ...\n...Q\n.Q..\n0 1 1 0", BOTH),
        ("N solutions nodes\n4 2 16\n5 10 53\n6 4 152\n[2,4,1,3]", FOUR),
        ("Searching with first queen at 2A\n2A 4B 1C 3D", FOUR),
        ("2A 4B 1C 3D\nRow A backtracks: 3\nRow B backtracks: 2\nRow C backtracks: 1\nRow D backtracks: 4", FOUR),
        ("Backtrack: [2,4,1,3]\nBacktrack: [3,1,4,2]", BOTH),
        ("BT solution 1: 2 4 1 3\nFC solution 1: 3 1 4 2", BOTH),
        ("BT: 2A 4B 1C 3D\nFC: 3A 1B 4C 2D", BOTH),
        ("Solution 1 (backtracks: 3): 2A 4B 1C 3D", FOUR),
        ("2A 4B 1C 3D  [0, 1, 0, 0]\n3A 1B 4C 2D  [0, 1, 1, 0]", BOTH),
        ("2 4 1 3  [0, 1, 0, 0]\n3 1 4 2  [0, 0, 0, 0]", BOTH),
        ("solution [1, 3, 0, 2] per row [0, 0, 0, 0]", FOUR),
    ];
    assert_read(&cases);
}

#[test]
fn wrong_boards_are_placements_all_the_same() {
    #[rustfmt::skip]
    let cases = [
        ("0 0 0 0\n0 0 0 2\n0 0 3 0\n1 3 0 2", "1A 1B 1C 1D | 1A 1B 1C 3D | 1A 1B 4C 1D | 2A 4B 1C 3D"),
        ("1 1 1 1\n1 1 1 3\n1 1 4 1\n1 3 1 1", "1A 1B 1C 1D | 1A 1B 1C 3D | 1A 1B 4C 1D | 1A 3B 1C 1D"),
        ("1 2 3 4\n1 2 4 3", "1A 2B 3C 4D | 1A 2B 4C 3D"),
        ("Q . . .\nQ . . .\nQ . . .\nQ . . .", "1A 1B 1C 1D"),
        ("1 0 0 0 0\n1 0 0 0 0\n1 0 0 0 0\n1 0 0 0 0\n1 0 0 0 0\n0 0 0 0 1\n0 0 0 0 1\n0 0 0 0 1\n0 0 0 0 1\n0 0 0 0 1", "1A 1B 1C 1D 1E | 5A 5B 5C 5D 5E"),
        ("Q . Q .\n. . . .\n. Q . .\n. . . Q", "1A 3A 2C 4D"),
        ("[1,3,0,2]\n[1,3,1,3]", "2A 4B 1C 3D | 2A 4B 2C 4D"),
    ];
    assert_read(&cases);
}

#[test]
fn grids_are_read_however_they_are_drawn() {
    #[rustfmt::skip]
    let cases = [
        (". Q . .   0\n. . . Q   12\nQ . . .   1\n. . Q .   0", FOUR),
        (". Q . . 0\n. . . Q 12\nQ . . . 1\n. . Q . 0", FOUR),
        ("0 1 0 0   0\n0 0 0 1   12\n1 0 0 0   1\n0 0 1 0   0", FOUR),
        ("0 1 0 0 | 0\n0 0 0 1 | 12\n1 0 0 0 | 1\n0 0 1 0 | 0", FOUR),
        (". Q . .  <- 0 backtracks\n. . . Q  <- 12 backtracks\nQ . . .  <- 1 backtracks\n. . Q .  <- 0 backtracks", FOUR),
        (". Q . . (0)\n. . . Q (12)\nQ . . . (1)\n. . Q . (0)", FOUR),
        (".Q.. 0\n...Q 12\nQ... 1\n..Q. 0", FOUR),
        ("Row 1: . Q . .\nRow 2: . . . Q\nRow 3: Q . . .\nRow 4: . . Q .", FOUR),
        ("# . Q . .\n# . . . Q\n# Q . . .\n# . . Q .", FOUR),
        ("// .Q..\n// ...Q\n// Q...\n// ..Q.", FOUR),
        ("[False, True, False, False]\n[False, False, False, True]\n[True, False, False, False]\n[False, False, True, False]", FOUR),
        ("['.', 'Q', '.', '.']\n['.', '.', '.', 'Q']\n['Q', '.', '.', '.']\n['.', '.', 'Q', '.']", FOUR),
        ("0 1 0 0\n0 0 0 2\n3 0 0 0\n0 0 4 0", FOUR),
        ("-- Q1 -- --\n-- -- -- Q2\nQ3 -- -- --\n-- -- Q4 --", FOUR),
        ("- R - -\n- - - R\nR - - -\n- - R -", FOUR),
        ("x o x x\nx x x o\no x x x\nx x o x", FOUR),
        (".#..\n...#\n#...\n..#.", FOUR),
        ("⬜👑⬜⬜\n⬜⬜⬜👑\n👑⬜⬜⬜\n⬜⬜👑⬜", FOUR),
        ("[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]", FOUR),
        ("[] Q [] []\n[] [] [] Q\nQ [] [] []\n[] [] Q []", FOUR),
        ("__ <> __ __\n__ __ __ <>\n<> __ __ __\n__ __ <> __", FOUR),
        ("|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|", FOUR),
        ("| |Q| | |\n---------\n| | | |Q|\n---------\n|Q| | | |\n---------\n| | |Q| |", FOUR),
        ("0 Q 0 0\n0 0 0 Q\nQ 0 0 0\n0 0 Q 0", FOUR),
        ("-1 1 -1 -1\n-1 -1 -1 1\n1 -1 -1 -1\n-1 -1 1 -1", FOUR),
        (".Q.....QQ.....Q.", FOUR),
        ("0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0", FOUR),
        (".Q.. ...Q Q... ..Q.", FOUR),
        (".Q..|...Q|Q...|..Q.", FOUR),
        ("0\t1\t0\t0\t\n0\t0\t0\t1\t\n1\t0\t0\t0\t\n0\t0\t1\t0\t", FOUR),
        ("{ 0, 1, 0, 0},\n{ 0, 0, 0, 1},\n{ 1, 0, 0, 0},\n{ 0, 0, 1, 0},", FOUR),
        ("1 | * Q * * |\n2 | * * * Q |\n3 | Q * * * |\n4 | * * Q * |\n    a b c d", FOUR),
        (". Q . . . .  0  0\n. . . Q . .  12  12\n. . . . . Q  1  1\nQ . . . . .  0  0\n. . Q . . .  3  3\n. . . . Q .  0  0", SIX),
        ("+---+---+---+---+\n|   |   |   |   |\n|   | Q |   |   |\n+---+---+---+---+\n|   |   |   |   |\n|   |   |   | Q |\n+---+---+---+---+\n|   |   |   |   |\n| Q |   |   |   |\n+---+---+---+---+\n|   |   |   |   |\n|   |   | Q |   |\n+---+---+---+---+", FOUR),
        ("Output: [[\".Q..\",\n \"...Q\",\n \"Q...\",\n \"..Q.\"]]", FOUR),
        ("....\n....\n....\n....\n\n.Q..\n...Q\nQ...\n..Q.", FOUR),
        ("[2, 0, 3, 1]\n.Q..\n...Q\nQ...\n..Q.", FOUR),
        (" _ _ _ _\n|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|", FOUR),
        ("********\n* Q * *\n* * * Q\nQ * * *\n* * Q *\n********", FOUR),
        ("[,1] [,2] [,3] [,4]\n[1,] 0 1 0 0\n[2,] 0 0 0 1\n[3,] 1 0 0 0\n[4,] 0 0 1 0", FOUR),
        ("( )(Q)( )( )\n( )( )( )(Q)\n(Q)( )( )( )\n( )( )(Q)( )", FOUR),
        (". X . .\n. . . X\nX . . .\n. . X .\n\n. . X .\nX . . .\n. . . X\n. X . .", BOTH),
        ("Board: . Q . .\n       . . . Q\n       Q . . .\n       . . Q .", FOUR),
        ("######\n#.Q..#\n#...Q#\n#Q...#\n#..Q.#\n######", FOUR),
    ];
    assert_read(&cases);
}

#[test]
fn a_grid_of_spaces_is_read_by_where_its_queens_stand() {
    #[rustfmt::skip]
    let cases = [
        ("  a  b  c  d\n1    #\n2          #\n3 #\n4       #", FOUR),
        ("  1 2 3 4\n1   Q\n2       Q\n3 Q\n4     Q\n\n  1 2 3 4\n1     Q\n2 Q\n3       Q\n4   Q", BOTH),
        ("  1 2 3 4\nA Q\nB Q\nC Q\nD     Q", "1A 1B 1C 3D"),
        ("abcd\n *   4\n   * 3\n*    2\n  *  1", FOUR),
        ("\t1\t2\t3\t4\n1\t\tQ\n2\t\t\t\tQ\n3\tQ\n4\t\t\tQ", FOUR),
        ("  Q\n      Q\nQ\n    Q\n--------\n    Q\nQ\n      Q\n  Q", BOTH),
        ("  | Q |   |\n--+---+---+--\n  |   |   | Q\n--+---+---+--\nQ |   |   |\n--+---+---+--\n  |   | Q |", FOUR),
        (" |Q| | |\n | | |Q|\nQ| | | |\n | |Q| |", FOUR),
    ];
    assert_read(&cases);
}

#[test]
fn labels_and_neighbours_do_not_change_a_board() {
    #[rustfmt::skip]
    let cases = [
        ("[0,1,0,0]   [0,0,1,0]\n[0,0,0,1]   [1,0,0,0]\n[1,0,0,0]   [0,0,0,1]\n[0,0,1,0]   [0,1,0,0]", BOTH),
        ("   C0 C1 C2 C3\nR0| .  Q  .  . |\nR1| .  .  .  Q |\nR2| Q  .  .  . |\nR3| .  .  Q  . |", FOUR),
        (".Q../...Q/Q.../..Q.", FOUR),
        ("-\tQ\t-\t-\t\n-\t-\t-\tQ\t\nQ\t-\t-\t-\t\n-\t-\tQ\t-", FOUR),
        ("1Q2/3Q/Q3/2Q1\nhttps://example.org/editor/1Q2/3Q/Q3/2Q1_w", FOUR),
        ("1 2 3 4\n2 4 1 3\n\n1 2 3 4\n3 1 4 2", BOTH),
        (",2,4,1,3\n,3,1,4,2", BOTH),
    ];
    assert_read(&cases);
}

#[test]
fn a_board_that_repeats_an_earlier_solution_in_another_notation_is_an_echo() {
    let first = ".Q..\n...Q\nQ...\n..Q.\n";
    let second = "..Q.\nQ...\n...Q\n.Q..\n";
    let lists = "2 4 1 3\n3 1 4 2\n";
    assert_read(&[
        (&format!("{lists}The first:\n{first}"), BOTH),
        (&format!("{lists}{first}\n{second}"), BOTH),
        (&format!("{first}\n{second}{lists}"), BOTH),
        (&format!("3 1 4 2\n{first}2 4 1 3\n{second}"), BOTH),
        (
            &format!("{lists}{first}\n{first}"),
            &format!("{BOTH} | {FOUR}"),
        ),
    ]);
}

#[test]
fn tables_and_charts_of_counts_by_lettered_row_are_not_squares() {
    for counts in [
        "| Row | Backtracks |\n|---|---|\n| A | 1 |\n| B | 2 |\n| C | 4 |\n| D | 3 |",
        "| Row | Backtracks |\n|---|---|\n| A | 0 |\n| B | 2 |\n| C | 35 |\n| D | 11 |",
        "A |# 3\nB |#### 12\nC |# 3\nD | 0",
        "A 0\nB 2\nC 3\nD 0",
    ] {
        assert_read(&[(&format!("{FOUR}\n{counts}"), FOUR)]);
    }
}

#[test]
fn a_doubtful_reading_is_refused_by_line() {
    #[rustfmt::skip]
    let cases = [
        ("  1 2 3 4\n1  Q\n2       Q\n3 Q\n4     Q", "line 2: the row does not have one queen"),
        ("abcd\n * * 4\n     3\n*    2\n  *  1", "line 2: the row does not have one queen"),
        (" Q\n   Q\nQ\n Q", "line 1: the spaces do not show"),
        ("  1 2 3 4\n1   #\n2       #", "line 1: it labels 4 columns"),
        ("2 4 1 3\n>  Q\n>Q\n>  Q\n> Q", "line 2"),
        ("2,4,1,3\n,1,4,2", "line 2: the list has an empty cell"),
        (",5,8,6,3,7,2,4", "line 1: the list has an empty cell"),
        ("A B C D\nhello", "no placement"),
        ("size solutions unique ms\n1 1 1 0\n2 0 0 0\n3 0 0 0\n4 2 1 0\n5 10 2 1", "no placement"),
        ("0 1 0 0\n0 0 0 1\nand\n1 0 0 0\n0 0 1 0", "line 1: the grid has 2 rows of 4"),
        ("n=1: 1\nn=2: 0\nn=3: 0\nn=4: 2", "no placement"),
        ("bt = [0, 0, 5, 13, 20, 19, 10, 4]", "no placement"),
    ];
    for (text, cause) in cases {
        let outcome = read_back(text).unwrap_or_else(|error| format!("{error:#}"));
        assert!(outcome.contains(cause), "{text}\n{outcome}");
    }
}

#[test]
fn a_list_is_new_only_under_another_heading() {
    let lists = |text| {
        let readings = read(text, Letters::Rows).unwrap().readings;
        readings
            .iter()
            .map(|reading| reading.list)
            .collect::<Vec<_>>()
    };
    assert_eq!(lists("Mine\n2413\n3142\nYours\n3142\n2413"), [0, 0, 1, 1]);
    assert_eq!(lists("Backtracking\n2413\nLook-ahead\n3142"), [0, 1]);
    assert_eq!(
        lists("2413\n| Row | Backtracking | Look-ahead |\n3142"),
        [0, 0]
    );
    assert_eq!(lists("Solution 1\n2413\nSolution 2\n2413"), [0, 0]);
    assert_eq!(lists("2413\nBacktracks: 3\n2413"), [0, 0]);
}

#[test]
fn no_solutions_is_an_answer() {
    for text in [
        "No solutions.",
        "[]",
        "First queen: 1A\n0 solutions",
        "Solutions: 0",
        "no more solutions\nbt = [0, 0, 5, 13, 20]",
    ] {
        let parsed = read(text, Letters::Rows).unwrap();
        assert!(parsed.says_none && parsed.readings.is_empty(), "{text}");
    }
    assert!(read("10 solutions", Letters::Rows).is_err());
}

#[test]
fn a_part_of_a_board_is_not_taken_for_a_smaller_solution() {
    let stuck =
        "Q.......\n..Q.....\n....Q...\n.Q......\n...Q....\n".to_owned() + &"........\n".repeat(3);
    #[rustfmt::skip]
    let cases = [
        (&stuck[..], "1A 3B 5C 2D 4E"),
        ("Wrong:\n2 4 1 3 5 5", "2A 4B 1C 3D 5E 5F"),
        ("2A 4B 1C 3D, 6E", "2A 4B 1C 3D 6E"),
    ];
    assert_read(&cases);
    assert_eq!(
        read(&stuck, Letters::Rows).unwrap().readings[0]
            .stated_size
            .unwrap()
            .get(),
        8
    );
}

#[test]
fn a_wrong_board_is_read_as_the_solutions_around_it_are() {
    #[rustfmt::skip]
    let cases = [
        ("1323\n1302", "2A 4B 3C 4D | 2A 4B 1C 3D"),
        ("Board:\n{1,3,0,2}\nBoard:\n{2,0,0,1}", "2A 4B 1C 3D | 3A 1B 1C 2D"),
        ("~%~~\n~~~%\n%~~~\n~~%~\n\n%~~~\n%~~~\n~%~~\n~~~%", "2A 4B 1C 3D | 1A 1B 2C 4D"),
        ("Size: [0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[1, 0, 0, 0]", "2A 4B 1C 1D"),
        ("Mine: 2 4 1 3\nLook-ahead: (1,1) (2,2) (3,4) (4,3)", "2A 4B 1C 3D | 1A 2B 4C 3D"),
    ];
    assert_read(&cases);
}

#[test]
fn asides_commentary_and_unquoted_rows_do_not_hide_the_boards() {
    #[rustfmt::skip]
    let cases = [
        ("Row 1, Col 2  <- given\nRow 2, Col 4\nRow 3, Col 1\nRow 4, Col 3", FOUR),
        ("Row 1, Col 2 (fixed)\nRow 2, Col 4\nRow 3, Col 1\nRow 4, Col 3", FOUR),
        ("[[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q, .Q..]]", BOTH),
        ("Trying [0, 3, 1]\nTrying [1, 3, 0]\nTrying [1, 3, 0, 2]\nFound: [1, 3, 0, 2]", FOUR),
    ];
    assert_read(&cases);
}

#[test]
fn a_sign_that_forms_a_small_solution_by_chance_does_not_hide_wrong_boards() {
    let text = "\
q(1,5) q(2,14) q(3,1) q(4,3) q(5,13) q(6,9) q(7,12) q(8,15) q(9,2) q(10,7) q(11,11) q(12,4) q(13,8) q(14,16) q(15,6) q(16,10)  (backtracks: 557)\n\
q(1,4) q(2,10) q(3,15) q(4,11) q(5,1) q(6,7) q(7,9) q(8,3) q(9,13) q(10,16) q(11,8) q(12,2) q(13,12) q(14,6) q(15,14) q(16,5)  (backtracks: 75)\n\
q(1,2) q(2,8) q(3,3) q(4,7) q(5,13) q(6,16) q(7,15) q(8,6) q(9,11) q(10,14) q(11,4) q(12,9) q(13,1) q(14,5) q(15,10) q(16,12)  (backtracks: 782)\n\
q(1,9) q(2,16) q(3,3) q(4,11) q(5,14) q(6,1) q(7,10) q(8,6) q(9,15) q(10,12) q(11,13) q(12,4) q(13,7) q(14,2) q(15,8) q(16,5)  (backtracks: 88)\n\
";
    let readings = read(text, Letters::Rows).unwrap().readings;
    let sizes = Vec::from_iter(readings.iter().map(|reading| reading.queens().len()));
    assert_eq!(sizes, [16; 4]);
}

#[test]
fn the_number_in_a_heading_is_no_part_of_the_board_below() {
    let grid = "[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]";
    assert_read(&[
        (&format!("Board 11 = \n{grid}"), FOUR),
        ("#1\n1\n5\n8\n6\n3\n7\n2\n4\nBacktracks: 105", super::EIGHT),
    ]);
}
