//! A sum that is rounded only once, and so is the same in any order.
//!
//! The crate `xsum` is meant for this, but its version 0.1.6 gets long lists wrong.

const DIGIT_BITS: usize = 32;
/// From the least bit of the least double, 2⁻¹⁰⁷⁴, with room for carries above the greatest.
const DIGITS: usize = 69;

pub(super) fn exact_sum(values: &[f64]) -> f64 {
    // A digit has room for 2⁴² terms, so the carries can wait until the end.
    let (mut digits, mut infinite) = ([0i128; DIGITS], 0.0);
    for &value in values {
        let (bits, is_negative) = (value.abs().to_bits(), value.is_sign_negative());
        let place = ((bits >> 52) as usize).max(1) - 1;
        let size = i128::from(bits - ((place as u64) << 52)) << (place % DIGIT_BITS);
        digits[place / DIGIT_BITS] += if is_negative { -size } else { size };
        infinite += if value.is_finite() { 0.0 } else { value };
    }
    if infinite != 0.0 {
        return infinite;
    }
    match carried(digits) {
        Some(digits) => rounded(&digits),
        None => -rounded(&carried(digits.map(|digit| -digit)).unwrap_or([0; DIGITS])),
    }
}

/// `None` if the number is negative.
fn carried(digits: [i128; DIGITS]) -> Option<[u32; DIGITS]> {
    let mut carry = 0;
    let digits = digits.map(|digit| {
        let sum = digit + carry;
        carry = sum >> DIGIT_BITS;
        sum as u32
    });
    (carry >= 0).then_some(digits)
}

fn rounded(digits: &[u32]) -> f64 {
    let length = digits.iter().rposition(|&digit| digit != 0).map_or(0, |top| top + 1);
    let (low, high) = digits[..length].split_at(length.saturating_sub(4));
    let leading = high.iter().rfold(0, |all, &digit| all << DIGIT_BITS | u128::from(digit));
    // The lower digits only decide which way a tie goes.
    let leading = leading | u128::from(low.iter().any(|&digit| digit != 0));
    libm::scalbn(leading as f64, (low.len() * DIGIT_BITS) as i32 - 1074)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_lost_on_the_way() {
        let (half, tiny) = (f64::EPSILON / 2.0, 5e-324);
        for (values, sum) in [
            (&[1e300, 1.0, -1e300][..], 1.0),
            (&[f64::MAX, f64::MAX, -f64::MAX], f64::MAX),
            (&[-f64::MAX, -f64::MAX], f64::NEG_INFINITY),
            (&[1.0, half], 1.0),
            (&[-1.0, -half, -tiny], -1.0 - f64::EPSILON),
            (&[tiny, tiny, -0.0], 1e-323),
            (&[f64::INFINITY, -3.0], f64::INFINITY),
            (&[0.1; 100_000], 10_000.0),
            (&[], 0.0),
        ] {
            assert_eq!(exact_sum(values), sum);
        }
        assert!(exact_sum(&[f64::INFINITY, f64::NEG_INFINITY]).is_nan());
    }
}
