//! The exact sum, by long addition in binary.

/// Digit `n` is worth 2^(n − 1074), and the highest leave room for carries.
const DIGITS: usize = 2200;

pub fn exact_sum(values: &[f64]) -> f64 {
    if values.iter().any(|value| !value.is_finite()) {
        return values.iter().filter(|value| !value.is_finite()).sum();
    }
    match binary_sum(values, 1.0) {
        Some(digits) => rounded(&digits),
        None => -rounded(&binary_sum(values, -1.0).unwrap()),
    }
}

/// Of the values times the sign. Nothing if that is below 0.
fn binary_sum(values: &[f64], sign: f64) -> Option<Vec<i128>> {
    let mut digits = vec![0; DIGITS];
    for value in values {
        let place = (libm::ilogb(*value).max(-1022) + 1022) as usize;
        digits[place] += libm::scalbn(sign * value, 1074 - place as i32) as i128;
    }
    let mut carry = 0;
    for digit in &mut digits {
        (*digit, carry) = ((*digit + carry) & 1, (*digit + carry) >> 1);
    }
    (carry == 0).then_some(digits)
}

/// The highest 100 digits decide, but for whether any below them breaks a tie.
fn rounded(digits: &[i128]) -> f64 {
    let length = digits.iter().rposition(|&digit| digit == 1).map_or(0, |top| top + 1);
    let (low, high) = digits[..length].split_at(length.saturating_sub(100));
    let whole = high.iter().rfold(0, |whole, digit| 2 * whole + digit);
    libm::scalbn((whole | i128::from(low.contains(&1))) as f64, low.len() as i32 - 1074)
}
