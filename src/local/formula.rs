//! The closed construction (Hoffman, Loessi and Moore, 1969; in Bernhardsson's form, 1991).

/// The column of each row in one solution, with no search. Only 2×2 and 3×3 have none.
///
/// ```
/// assert_eq!(queens::local::formula(4), Some(vec![1, 3, 0, 2]));
/// assert_eq!(queens::local::formula(3), None);
/// ```
pub fn formula(side: u32) -> Option<Vec<u32>> {
    if matches!(side, 2 | 3) {
        return None;
    }
    // Two staircases of knight's moves. At some sizes they share a diagonal until their ends move.
    let mut columns = Vec::with_capacity(side as usize);
    columns.extend((1..side).step_by(2));
    columns.extend((0..side).step_by(2));
    let (upper, lower) = columns.split_at_mut(side as usize / 2);
    match side % 6 {
        2 => {
            lower.swap(0, 1);
            lower[2..].rotate_left(1);
        }
        3 => {
            upper.rotate_left(1);
            lower.rotate_left(2);
        }
        _ => {}
    }
    Some(columns)
}
