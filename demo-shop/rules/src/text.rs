//! Reads what people and models type, whatever its case, accents, spacing or plurals.
//! The tables behind `words` and `stem` are large, so the app leaves those to the server.

use crate::{Reason, Refusal};
use rust_stemmers::{Algorithm, Stemmer};

const SPELLINGS: [(&str, &str); 4] = [("mice", "mouse"), ("scarves", "scarf"), ("gray", "grey"), ("color", "colour")];
const SIZES: [(&str, &str); 5] =
    [("small", "s"), ("medium", "m"), ("large", "l"), ("extralarge", "xl"), ("xlarge", "xl")];

/// Lower-case words without accents or punctuation.
pub(crate) fn words(text: &str) -> Vec<String> {
    let plain = deunicode::deunicode(text).to_lowercase().replace('\'', "");
    plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn respell<'a>(word: &'a str, table: &[(&str, &'a str)]) -> &'a str {
    table.iter().find(|(from, _)| *from == word).map_or(word, |(_, to)| to)
}

/// The same for every form of one word.
pub(crate) fn stem(word: &str) -> String {
    Stemmer::create(Algorithm::English).stem(respell(respell(word, &SIZES), &SPELLINGS)).into_owned()
}

/// The same for every spelling of one name.
pub(crate) fn key(name: &str) -> String {
    stem(&words(name).concat())
}

/// The one of `choices` that `wanted` spells, or a refusal that lists them.
pub(crate) fn choose<'a, S: AsRef<str>>(what: &str, wanted: &str, choices: &'a [S]) -> Result<&'a str, Refusal> {
    let choices: Vec<&str> = choices.iter().map(S::as_ref).collect();
    let wanted_key = key(wanted);
    choices.iter().copied().find(|choice| key(choice) == wanted_key).ok_or_else(|| {
        let advice = match choices[..] {
            [] => "Leave it out".to_owned(),
            _ => format!("Choose from: {}", choices.join(", ")),
        };
        Reason::NotFound.because(format!("There is no {what} “{wanted}”. {advice}."))
    })
}

/// "1 item", "2 items".
pub fn counted(count: impl TryInto<u32>, noun: &str) -> String {
    match count.try_into().unwrap_or(u32::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// Reads a form's quantity field, in which `2`, ` 02 ` and `2.0` are all two.
pub fn read_quantity(typed: &str) -> Result<u32, Refusal> {
    let whole = match typed.trim().split_once(['.', ',']) {
        Some((whole, "" | "0" | "00")) => whole,
        _ => typed.trim(),
    };
    whole
        .parse()
        .map_err(|_| Reason::InvalidInput.because(format!("The quantity “{typed}” is not a whole number such as 2.")))
}
