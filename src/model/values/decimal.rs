//! Decimal numbers read exactly, however a program has written them: `14`, `14.0` or `1.4e+01`.

use crate::error::{Error, Result, clipped};

/// Fractions are held as whole numbers of this many decimal places.
pub(crate) const PLACES: u32 = 24;
pub(crate) const ONE: u128 = 10u128.pow(PLACES);

/// The number times 10 to the power of `places`, if that is whole, not negative, and fits.
pub(crate) fn scaled(text: &str, places: u32) -> Option<u128> {
    let (mantissa, exponent) = split_exponent(text.trim())?;
    let mantissa = mantissa.strip_prefix('+').unwrap_or(mantissa);
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Some(0);
    }
    let zeros = i64::from(exponent) + i64::from(places) + whole.len() as i64;
    let zeros = u32::try_from(zeros - significant.len() as i64).ok()?;
    significant.parse::<u128>().ok()?.checked_mul(10u128.checked_pow(zeros)?)
}

pub(super) fn split_exponent(text: &str) -> Option<(&str, i32)> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    Some((mantissa, exponent.parse().ok()?))
}

pub(crate) fn whole<N: TryFrom<u128>>(text: &str) -> Option<N> {
    scaled(text, 0)?.try_into().ok()
}

/// A number of [`PLACES`] places, with no needless zeros.
pub(crate) fn written(scaled: u128) -> String {
    let text = format!("{}.{:02$}", scaled / ONE, scaled % ONE, PLACES as usize);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Refuses such a number as `1.000` for what must be whole, where it may be 1 or a thousand.
pub(crate) fn check_thousands(text: &str) -> Result<()> {
    if !may_be_thousands(text) {
        return Ok(());
    }
    let (text, joined) = (text.trim(), text.trim().replace('.', ""));
    Err(Error::new(format!("`{text}` may have a mark between thousands, or a decimal one"))
        .help(format!("a whole number is needed: write its digits alone, as in {joined}")))
}

pub(crate) fn may_be_thousands(text: &str) -> bool {
    let (first, last) = text.trim().split_once('.').unwrap_or_default();
    let is_digits = first.bytes().chain(last.bytes()).all(|it| it.is_ascii_digit());
    is_digits && matches!(first.len(), 1..=3) && last.len() == 3 && !first.starts_with('0')
}

/// A seed or a tick.
pub(crate) fn parse_number(text: &str) -> Result<u64> {
    whole(text).ok_or_else(|| match text.trim().parse::<f64>() {
        Ok(number) if number >= u64::MAX as f64 && text.contains(char::is_numeric) => {
            Error::new(format!("`{}` is over the limit of {}", clipped(text), u64::MAX))
                .help("use a smaller number")
        }
        _ => Error::new(format!("`{}` is not a whole number from 0", clipped(text)))
            .help("write digits only, as in 100"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_are_read_in_any_spelling_and_exactly() {
        for text in ["100000", "100000.0", "1e+05", "1E5", "+0.1e6", "1000000e-1", "100000."] {
            assert_eq!(whole(text), Some(100_000u64), "{text}");
        }
        assert_eq!(whole("1.8446744073709551615e19"), Some(u64::MAX));
        for text in ["", ".", "e5", "1e", "-1", "1.5", "14.000000000000002", "1e99", "nan", "1 0"] {
            assert_eq!(whole::<u64>(text), None, "{text}");
        }
    }
}
