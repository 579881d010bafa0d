//! Numbers read as decimals, so that 19.99 is a multiple of 0.01.

use std::cmp::Ordering;

/// The largest integer that JavaScript tells from its neighbours.
pub(crate) const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// `digits × 10^exponent`, to 18 significant digits: one more than JavaScript ever writes.
#[derive(Clone, Copy)]
pub(crate) struct Decimal {
    negative: bool,
    digits: u64,
    exponent: i32,
}

impl Decimal {
    /// `text` is a JSON number.
    pub fn parse(text: &[u8]) -> Self {
        let (mut negative, mut in_fraction) = (false, false);
        let (mut digits, mut exponent) = (0, 0);
        let mut rest = text;
        while let [byte, tail @ ..] = rest {
            rest = tail;
            match byte {
                b'-' => negative = true,
                b'.' => in_fraction = true,
                b'e' | b'E' => {
                    exponent += written_exponent(tail);
                    break;
                }
                _ if digits < 10_u64.pow(17) => {
                    digits = digits * 10 + u64::from(byte - b'0');
                    exponent -= i32::from(in_fraction);
                }
                _ => exponent += i32::from(!in_fraction),
            }
        }
        Self { negative, digits, exponent }
    }

    /// `None` unless one operation on exact operands gives the correctly rounded value.
    pub fn to_f64(self) -> Option<f64> {
        let mut steps = self.exponent.unsigned_abs();
        if self.digits > MAX_SAFE_INTEGER || steps > 22 {
            return None;
        }
        let mut scale = if self.negative { -1.0 } else { 1.0 };
        while steps > 0 {
            scale *= 10.0;
            steps -= 1;
        }
        let digits = self.digits as f64;
        Some(if self.exponent < 0 { digits / scale } else { digits * scale })
    }

    pub fn is_integer(self) -> bool {
        self.exponent >= 0 || self.digits == 0 || self.trimmed().exponent >= 0
    }

    pub fn is_multiple_of(self, divisor: Self) -> bool {
        let (value, divisor) = (self.trimmed(), divisor.trimmed());
        let shift = value.exponent - divisor.exponent;
        let Some(remainder) = value.digits.checked_rem(divisor.digits) else {
            return false;
        };
        // 64 tens supply every two and five that a 64-bit divisor can have.
        let remainder = (0..shift.min(64)).fold(remainder, |rest, _| rest * 10 % divisor.digits);
        value.digits == 0 || (shift >= 0 && remainder == 0)
    }

    fn trimmed(mut self) -> Self {
        while self.digits != 0 && self.digits.is_multiple_of(10) {
            self.digits /= 10;
            self.exponent += 1;
        }
        self
    }
}

/// Orders two numbers by all of their digits, as a decimal type would. `None` if either is no number.
pub(crate) fn compare_written(left: &str, right: &str) -> Option<Ordering> {
    let ((sign, left), (right_sign, right)) = (sign_and_size(left)?, sign_and_size(right)?);
    Some(sign.cmp(&right_sign).then(if sign < 0 { right.cmp(&left) } else { left.cmp(&right) }))
}

/// The size is the place of the first digit that counts, and the digits from there on.
fn sign_and_size(text: &str) -> Option<(i8, (i64, String))> {
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let counted = digits.trim_start_matches('0');
    let place = i64::from(exponent.parse::<i32>().ok()?) + counted.len() as i64 - fraction.len() as i64;
    Some(if counted.is_empty() {
        (0, (0, String::new()))
    } else {
        (sign, (place, counted.trim_end_matches('0').into()))
    })
}

fn written_exponent(text: &[u8]) -> i32 {
    let digits = text.iter().filter(|byte| byte.is_ascii_digit());
    let size = digits.fold(0, |size, byte| (size * 10 + i32::from(byte - b'0')).min(100_000_000));
    if text.starts_with(b"-") { -size } else { size }
}
