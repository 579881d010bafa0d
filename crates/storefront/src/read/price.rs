//! Prices as shops spell them. Whatever could mean two things is not read.

/// What may stand beside a price. A sign that several currencies share has no code.
const SIGNS: &str = "€=EUR £=GBP ₹=INR ₩=KRW ₪=ILS ₺=TRY ₴=UAH ₽=RUB ₫=VND ฿=THB ₱=PHP ₦=NGN zł=PLN kč=CZK ft=HUF \
    lei=RON лв=BGN руб=RUB грн=UAH tl=TRY rm=MYR rp=IDR 円=JPY 원=KRW us$=USD ca$=CAD c$= a$=AUD au$=AUD nz$=NZD \
    hk$=HKD s$=SGD mx$=MXN nt$=TWD r$=BRL us=USD euro=EUR euros=EUR $= ¥= ￥= 元= kr= fr= sfr=CHF rs= r=";
const CODES: &str = "AED ARS AUD BDT BGN BHD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR ISK JOD \
    JPY KES KRW KWD MAD MXN MYR NGN NOK NZD OMR PEN PHP PKR PLN PYG QAR RON RSD RUB SAR SEK SGD THB TND TRY TWD UAH \
    USD VND ZAR";
/// Beyond this an `f64` loses cents.
pub const RANGE: std::ops::Range<f64> = 0.0..1e13;

#[derive(Debug, PartialEq)]
pub struct Price {
    pub amount: f64,
    /// The one that the text names.
    pub currency: Option<&'static str>,
}

/// `None` if the text is ambiguous, is not one plain price, or contradicts the `declared` currency.
pub fn parse(written: &str, declared: Option<&str>) -> Option<Price> {
    let bytes = written.as_bytes();
    let (mut start, end) =
        (bytes.iter().position(u8::is_ascii_digit)?, bytes.iter().rposition(u8::is_ascii_digit)? + 1);
    let mut currency = None;
    if end - start < written.len() {
        // The point of "$.99" belongs to the number, and that of "Rs.99" does not.
        let before_point = written[..start].strip_suffix(is_mark);
        if before_point.is_some_and(|before| before.is_empty() || before.ends_with([' ', '$', '€', '£'])) {
            start -= 1;
        }
        let after = written[end..].strip_prefix([',', '.', ':']).unwrap_or(&written[end..]);
        // "20,-" is a round price, and "20-" a negative one.
        let after =
            if after.len() < written.len() - end { after.trim_start_matches(['-', '–', '—']) } else { after };
        let affixes = format!("{} {after}", &written[..start]);
        if has_stray_mark(&affixes) {
            return None;
        }
        for word in affixes.split(|it: char| it.is_whitespace() || matches!(it, '*' | '.' | '\u{200e}' | '\u{200f}')) {
            if word.is_empty() || declared.is_some_and(|declared| declared.eq_ignore_ascii_case(word)) {
                continue;
            }
            let code = code_of(word)?;
            if !code.is_empty() && declared.unwrap_or(*currency.get_or_insert(code)) != code {
                return None;
            }
        }
    }
    Some(Price { amount: number(&written[start..end], declared.or(currency))?, currency })
}

/// A `priceCurrency`, which themes also write as a sign or in lower case.
pub fn currency(mut written: String) -> String {
    let is_code = written.len() == 3 && written.as_bytes().iter().all(u8::is_ascii_alphabetic);
    if !is_code && let Some(code) = code_of(&written).filter(|code| !code.is_empty()) {
        return code.into();
    }
    written.make_ascii_uppercase();
    written
}

/// Whether an uncertain text has the digits of this amount and no others, as "1.299" has those of 1299.
/// It may have them several times: themes repeat a price for screen readers and for other screen widths.
pub fn may_mean(written: &str, amount: f64) -> bool {
    let digits = |text: &str| text.replace(|it: char| !it.is_ascii_digit(), "").trim_matches('0').to_owned();
    let wanted = digits(&super::text::digits(amount));
    let mut numbers = written.split_whitespace().map(digits).filter(|it| !it.is_empty()).peekable();
    amount > 0.0 && (digits(written) == wanted || numbers.peek().is_some() && numbers.all(|it| it == wanted))
}

fn is_mark(character: char) -> bool {
    matches!(character, '.' | ',')
}

/// Only an abbreviation has a point of its own. Any other may be the number's, as in "$..40" or "$. 40".
fn has_stray_mark(affixes: &str) -> bool {
    affixes.match_indices('.').any(|(at, _)| !affixes[..at].ends_with(char::is_alphabetic))
}

fn code_of(word: &str) -> Option<&'static str> {
    let word = word.to_ascii_lowercase();
    let by_sign = SIGNS.split(' ').find_map(|entry| entry.strip_prefix(&word)?.strip_prefix('='));
    by_sign.or_else(|| CODES.split(' ').find(|code| code.eq_ignore_ascii_case(&word)))
}

/// `text` ends with a digit.
fn number(text: &str, currency: Option<&str>) -> Option<f64> {
    let Some(at) = text.as_bytes().iter().rposition(|&byte| is_mark(byte.into())) else { return amount(text, "") };
    let (whole, mark, last) = (text[..at].trim_end(), text.as_bytes()[at], &text[at + 1..]);
    if whole.as_bytes().contains(&mark) {
        return amount(text, "");
    }
    let could_be_thousands = last.len() == 3
        && (1..=3).contains(&whole.len())
        && !whole.starts_with('0')
        && are_digits(whole)
        && are_digits(last);
    if !could_be_thousands {
        // Cents set in an element of their own may follow a space, but "1, 299" could be a list.
        let cents = last.trim_start();
        return amount(whole, if cents.len() == 2 { cents } else { last });
    }
    match (mark, currency?) {
        (b',', "JPY" | "KRW" | "VND") | (b'.', "CLP" | "IDR" | "ISK" | "PYG" | "VND") => amount(text, ""),
        (b'.', "BHD" | "JOD" | "KWD" | "OMR") => amount(whole, last),
        _ => None,
    }
}

fn are_digits(text: &str) -> bool {
    text.as_bytes().iter().all(u8::is_ascii_digit)
}

fn amount(whole: &str, fraction: &str) -> Option<f64> {
    if !are_digits(fraction) || !(are_digits(whole) || is_grouped(whole)) {
        return None;
    }
    let (mut units, mut part) = (0.0, 0.0);
    for digit in whole.as_bytes() {
        if digit.is_ascii_digit() {
            units = units * 10.0 + f64::from(digit - b'0');
        }
    }
    for digit in fraction.as_bytes().iter().rev() {
        part = (part + f64::from(digit - b'0')) / 10.0;
    }
    Some(rounded(units + part)).filter(|amount| RANGE.contains(amount))
}

/// Drops float noise such as 19.989999999999998.
pub fn rounded(value: f64) -> f64 {
    let scale = if value < 1e9 { 1e6 } else { 1e2 };
    (value * scale).round() / scale
}

/// Thousands set off by one kind of mark, or by twos above the first thousand as in India.
fn is_grouped(whole: &str) -> bool {
    let mark = whole.chars().find(|it| !it.is_ascii_digit());
    let Some(mark) = mark.filter(|&it| it.is_whitespace() || matches!(it, '.' | ',' | '\'' | '’')) else {
        return false;
    };
    let groups: Vec<_> = whole.split(mark).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return false };
    let all_have = |length| middle.iter().all(|group| group.len() == length);
    groups.iter().all(|group| are_digits(group))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && (all_have(3) || (mark == ',' && first.len() < 3 && all_have(2)))
}

/// A rating, which has no thousands.
pub fn score(written: &str) -> Option<f64> {
    let (whole, fraction) = written.split_once(is_mark).unwrap_or((written, ""));
    amount(whole, fraction).filter(|_| !whole.is_empty())
}

/// A count, which has no decimals, perhaps as "(1,204 reviews)".
pub fn count(written: &str) -> Option<f64> {
    let digits = written.trim_start_matches('(').trim_end_matches(|it: char| !it.is_ascii_digit());
    let is_scaled = written.trim_start_matches('(')[digits.len()..].starts_with(['k', 'K', 'M', '+']);
    let whole = digits.strip_suffix(".0").or(digits.strip_suffix(".00")).unwrap_or(digits);
    amount(whole, "").filter(|_| !whole.is_empty() && !is_scaled)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(written: &str) -> Option<f64> {
        parse(written, None).map(|price| price.amount)
    }

    #[test]
    fn common_spellings_are_read() {
        let cases: [(f64, &[&str]); 6] = [
            (19.99, &["19.99", "19,99", "19,99 €*", "€19.99", "19.990000", "19.989999999999998", "19. 99", "019.99"]),
            (1299.0, &["1.299,00", "$1,299.00", "1 299,00 zł", "1\u{202f}299", "CHF 1'299.–", "1299,-", "1299.000"]),
            (129_999.5, &["₹1,29,999.50", "Rs. 129,999.5", "Rs.129999.50", "$129,999.50 usd", "US $129,999.50"]),
            (1_299_000.0, &["1.299.000", "1,299,000", "1.299.000,000"]),
            (0.299, &["0.299", "0,299", "$.299"]),
            (0.0, &["0", "0,00"]),
        ];
        for (amount, spellings) in cases {
            for written in spellings {
                assert_eq!(read(written), Some(amount), "{written}");
            }
        }
    }

    #[test]
    fn nothing_is_guessed() {
        let texts = "1.299|1,299|$1,299|19.990|19 99|10-20|$10 – $20|$20 $15|From $10|-5|5-|(5.00)|20%|99¢|99p|1.2k|\
            2 mil|1,2,3|1.29.00|12,34,56|1,299,00|1.299,000.00|1e3|$5/month|Free||1, 299|€5 USD|\
            $..40|..40|$.,40|$,.40|$. 40|. 40|¥.40|Rs..40|40..|40. .|99999999999999999999";
        for written in texts.split('|') {
            assert_eq!(read(written), None, "{written}");
        }
    }

    #[test]
    fn a_currency_settles_three_digits_only_where_it_can() {
        let read = |written, currency| parse(written, Some(currency)).map(|price| price.amount);
        assert_eq!(read("¥1,299", "JPY"), Some(1299.0));
        assert_eq!(read("12.990", "CLP"), Some(12990.0));
        assert_eq!(read("1.299", "KWD"), Some(1.299));
        assert_eq!([read("1.299", "EUR"), read("1,299", "USD"), read("€18", "USD")], [None; 3]);
    }

    #[test]
    fn only_a_sign_of_one_currency_names_it() {
        assert_eq!(parse("5 €", None).unwrap().currency, Some("EUR"));
        assert_eq!(parse("$5", None).unwrap().currency, None);
        assert_eq!(["eur", "€", "$"].map(String::from).map(currency), ["EUR", "EUR", "$"]);
    }

    #[test]
    fn ratings_and_counts_have_their_own_rules() {
        assert_eq!(["4.667", "4,5", "", "4/5"].map(score), [Some(4.667), Some(4.5), None, None]);
        assert_eq!(["1.204", "(12 reviews)", "1.2k", "2k"].map(count), [Some(1204.0), Some(12.0), None, None]);
    }

    #[test]
    fn any_amount_survives_any_locale() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..5000 {
            let digits = random.u32(1..13);
            let cents = random.u64(..10u64.pow(digits));
            let (group, mark) =
                random.choice([("", '.'), ("", ','), (",", '.'), (".", ','), (" ", ','), ("'", '.')]).unwrap();
            let mut whole = (cents / 100).to_string();
            for at in (1..whole.len().saturating_sub(2)).rev().step_by(3) {
                whole.insert_str(at, group);
            }
            let written = format!("{}{whole}{mark}{:02}", random.choice(["", "$", "EUR "]).unwrap(), cents % 100);
            assert_eq!(read(&written), Some(cents as f64 / 100.0), "{written}");
        }
    }

    #[test]
    fn no_text_panics() {
        let mut random = fastrand::Rng::with_seed(7);
        let alphabet: Vec<_> = "0019.,'’ \u{a0}€$-–(kRs".chars().collect();
        for _ in 0..50_000 {
            let text: String = (0..random.usize(..10)).filter_map(|_| random.choice(&alphabet)).collect();
            for value in [read(&text), score(&text), count(&text)].into_iter().flatten() {
                assert!(value.is_finite() && value >= 0.0, "{text}");
            }
        }
    }
}
