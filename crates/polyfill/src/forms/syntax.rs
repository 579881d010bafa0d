//! HTML's microsyntaxes, where browsers disagree or have no API.

/// Chromium's whitespace, which is neither Rust's nor JavaScript's.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c| matches!(c, '\t'..='\r' | ' ' | '\u{1680}' | '\u{2000}'..='\u{200a}' | '\u{2028}' | '\u{205f}' | '\u{3000}'))
}

/// A number's magnitude as `digits` × 10^`exponent`, with no trailing zero in `digits`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimal {
    digits: u64,
    exponent: i32,
}

/// Chromium keeps 18 digits.
const DIGITS_FULL: u64 = 100_000_000_000_000_000;

fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

/// Saturates, far above any year or exponent that matters.
fn value_of(digits: &[u8]) -> i32 {
    digits.iter().fold(0, |value, digit| (value * 10 + i32::from(digit - b'0')).min(9_999_999))
}

impl Decimal {
    pub const ZERO: Self = Self { digits: 0, exponent: 0 };
    pub const ONE: Self = Self { digits: 1, exponent: 0 };

    /// HTML's "valid floating-point number": no plus sign, spaces, commas or trailing point.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.as_bytes();
        let (whole, rest) = split_digits(text.strip_prefix(b"-").unwrap_or(text));
        let (fraction, rest) = match rest {
            [b'.', rest @ ..] => Some(split_digits(rest)).filter(|(fraction, _)| !fraction.is_empty())?,
            _ if whole.is_empty() => return None,
            _ => (&rest[..0], rest),
        };
        let (sign, power) = match rest {
            [] => (1, &b"0"[..]),
            [b'e' | b'E', b'-', power @ ..] => (-1, power),
            [b'e' | b'E', b'+', power @ ..] | [b'e' | b'E', power @ ..] => (1, power),
            _ => return None,
        };
        if power.is_empty() || !split_digits(power).1.is_empty() {
            return None;
        }
        let mut number = Self { digits: 0, exponent: sign * value_of(power) - fraction.len() as i32 };
        for digit in whole.iter().chain(fraction) {
            if number.digits < DIGITS_FULL {
                number.digits = number.digits * 10 + u64::from(digit - b'0');
            } else {
                number.exponent += 1;
            }
        }
        while number.digits != 0 && number.digits.is_multiple_of(10) {
            number = Self { digits: number.digits / 10, exponent: number.exponent + 1 };
        }
        Some(number)
    }

    /// In decimal arithmetic, where 19.99 is a multiple of 0.01.
    pub fn is_multiple_of(self, step: Self) -> bool {
        if self.digits == 0 || step.digits == 0 || self.exponent < step.exponent {
            return self.digits == 0;
        }
        // Past 64, more tens bring no factor that the step could still lack.
        let tens = (self.exponent - step.exponent).min(64);
        (0..tens).fold(self.digits % step.digits, |rest, _| rest * 10 % step.digits) == 0
    }
}

/// The year and the two digits in `2027-03` or `2027-W09`.
fn year_and(text: &str, separator: &[u8]) -> Option<(i32, i32)> {
    let (year, rest) = split_digits(text.as_bytes());
    let (number, rest) = split_digits(rest.strip_prefix(separator)?);
    (year.len() >= 4 && (1..=275_760).contains(&value_of(year)) && number.len() == 2 && rest.is_empty())
        .then(|| (value_of(year), value_of(number)))
}

pub fn is_month(text: &str) -> bool {
    matches!(year_and(text, b"-"), Some((_, 1..=12)))
}

pub fn is_week(text: &str) -> bool {
    let weekday_of_last_day = |year: i32| (year + year / 4 - year / 100 + year / 400) % 7;
    match year_and(text, b"-W") {
        // A year has 53 weeks if it ends or begins on a Thursday.
        Some((year, 53)) => weekday_of_last_day(year) == 4 || weekday_of_last_day(year - 1) == 3,
        week => matches!(week, Some((_, 1..=52))),
    }
}

pub fn is_color(text: &str) -> bool {
    matches!(text.as_bytes(), [b'#', digits @ ..] if digits.len() == 6 && digits.iter().all(u8::is_ascii_hexdigit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trimming_spares_no_break_spaces() {
        assert_eq!(trim("\u{3000}\u{b} a b\u{a0}\u{2028}\n"), "a b\u{a0}");
        assert_eq!(trim("\u{85}a\u{feff}"), "\u{85}a\u{feff}");
    }

    #[test]
    fn numbers_parse_strictly() {
        for text in [".5", "-6", "1E3", "1e-3", "1e+3", "-.5", "007", "1e99999999999"] {
            assert!(Decimal::parse(text).is_some(), "{text}");
        }
        for text in ["", "-", ".", " 1", "+1", "5.", "5px", "1,5", "1e", "1e+", "e3", "1.e3", "0x10", "١"] {
            assert_eq!(Decimal::parse(text), None, "{text}");
        }
    }

    #[test]
    fn multiples_are_decimal() {
        let is_multiple = |base, step| Decimal::parse(base).unwrap().is_multiple_of(Decimal::parse(step).unwrap());
        for (base, step) in [
            ("19.99", "0.01"),
            ("0.3", "0.1"),
            ("-6", "3"),
            ("0", "7"),
            ("1e300", "0.25"),
            ("1.50", ".5"),
            ("999999999999999999999e3", "9e-9999"),
        ] {
            assert!(is_multiple(base, step), "{base} of {step}");
        }
        for (base, step) in [("1", "2"), ("0.15", "0.1"), ("1e300", "3"), ("10", "100")] {
            assert!(!is_multiple(base, step), "{base} of {step}");
        }
    }

    #[test]
    fn months_and_weeks_must_exist() {
        assert_eq!(
            ["2027-03", "2027-13", "2027-3", "27-03", "0000-01", "2027-03-01"].map(is_month),
            [true, false, false, false, false, false]
        );
        let long_years: Vec<_> = (2000..2030).filter(|year| is_week(&format!("{year}-W53"))).collect();
        assert_eq!(long_years, [2004, 2009, 2015, 2020, 2026]);
        assert_eq!(["2027-W01", "2027-W00", "2027-w01", "2027-W54"].map(is_week), [true, false, false, false]);
    }
}
