//! Names as people and models write them.

use webmcp_wasm::ToolError;

use super::product::Category;
use crate::read::text::folded;

/// Equal for names that differ in letter case, spacing, dashes or the spelling of "colour".
pub fn loose(name: &str) -> String {
    let is_separator = |it: char| it.is_whitespace() || matches!(it, '-' | '_' | '–' | ':' | '\'' | '’');
    folded(name).replace(is_separator, "").replace("colour", "color")
}

/// The one of `all` that is so named. A closer spelling wins, so "1-2" and "12" stay apart.
pub fn named<T>(all: impl IntoIterator<Item = T> + Clone, name: &str, name_of: impl Fn(&T) -> &str) -> Option<T> {
    let spellings: [fn(&str) -> String; 3] = [str::to_owned, folded, loose];
    spellings.into_iter().find_map(|spell| {
        let wanted = spell(name);
        let mut found = all.clone().into_iter().filter(|it| spell(name_of(it)) == wanted);
        found.next().filter(|_| found.next().is_none())
    })
}

/// Up to twenty things, for a message.
pub fn enumerate<T>(things: impl IntoIterator<Item = T>, word: impl Fn(T) -> String) -> String {
    const SHOWN: usize = 20;
    let mut things = things.into_iter();
    let shown = things.by_ref().take(SHOWN).map(word).collect::<Vec<_>>().join(", ");
    match things.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

pub fn quoted(text: impl AsRef<str>) -> String {
    format!("\"{}\"", text.as_ref())
}

/// Joins the sentences that are there.
pub fn note_of(sentences: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    Some(sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|note| !note.is_empty())
}

/// Finds a category by its name, or by the last step of a name such as "Men > Shoes".
pub fn category<'a>(all: &'a [Category], name: &str) -> Result<Option<&'a Category>, ToolError> {
    if let Some(category) = named(all, name, |it| &it.name) {
        return Ok(Some(category));
    }
    let wanted = loose(name);
    let is_meant = |it: &&Category| it.name.rsplit(" > ").next().is_some_and(|last| loose(last) == wanted);
    match all.iter().filter(is_meant).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        ref several => {
            let names = enumerate(several, |it| quoted(&it.name));
            Err(ToolError::new(format!("Several categories have that name: {names}.")).with_code("ambiguous"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closest_spelling_wins_and_a_tie_is_no_match() {
        let find = |all: &[&'static str], name| named(all.iter().copied(), name, |it| it);
        assert_eq!(find(&["Color", "Size"], " COLOUR"), Some("Color"));
        assert_eq!(find(&["X-Large", "Large"], "x large"), Some("X-Large"));
        assert_eq!(find(&["1-2", "12"], "12"), Some("12"));
        assert_eq!(find(&["1-2", "12"], "1 2"), None);
        assert_eq!(find(&["Large"], "L"), None);
    }
}
