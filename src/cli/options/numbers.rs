//! Large whole numbers, as people type them.

/// Reads `1000000`, `1,000,000`, `1_000_000`, `1e6`, `2.5e6` or `10^6`. Saturates at `u64::MAX`.
pub fn read_count(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    if let Some((base, exponent)) = text.split_once('^') {
        return Some(parse_digits(base)?.saturating_pow(exponent.parse().ok()?));
    }
    if let Some((mantissa, exponent)) = text.split_once('e') {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let zeros = exponent
            .parse::<u32>()
            .ok()?
            .checked_sub(fraction.len() as u32)?;
        return Some(
            parse_digits(&[whole, fraction].concat())?.saturating_mul(10_u64.saturating_pow(zeros)),
        );
    }
    // `4,8` is more likely a list than 48.
    let mut groups = text.split([',', '_']);
    let has_first_group = groups.next().is_some_and(|first| !first.is_empty());
    if !has_first_group || groups.any(|group| group.len() != 3) {
        return None;
    }
    parse_digits(&text.replace([',', '_'], ""))
}

fn parse_digits(text: &str) -> Option<u64> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(u64::MAX))
}

#[cfg(test)]
mod tests {
    use super::read_count;

    #[test]
    fn a_count_is_read_in_its_usual_spellings_and_no_other() {
        for text in ["1000000", " 1,000,000", "1_000_000", "1e6", "0.1E7", "10^6"] {
            assert_eq!(read_count(text), Some(1_000_000), "{text}");
        }
        for text in [
            "", "-5", "4,8", "1.5", "1.55e1", "1e-3", "e6", ",000", "ten",
        ] {
            assert_eq!(read_count(text), None, "{text}");
        }
        assert_eq!(read_count("1e99"), Some(u64::MAX));
    }
}
