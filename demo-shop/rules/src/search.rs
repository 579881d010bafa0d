//! Finds products by their words, in any order and wherever the spaces fall.

use crate::text::{stem, words};
use crate::{Catalog, Product};
use std::collections::HashSet;

const FILLERS: [&str; 8] = ["a", "an", "and", "for", "in", "of", "the", "with"];
/// "10 x 50" is "10×50", and "pourover" is "Pour-Over".
const MOST_WORDS_JOINED: usize = 3;
/// A shorter word is one slip away from too many others.
const SHORTEST_MISTYPED: usize = 4;

/// One word of a search, or a few neighbours joined.
struct Term {
    text: String,
    stem: String,
}

/// Some of a product's words.
#[derive(Debug)]
pub(crate) struct Field {
    words: Vec<String>,
    /// Of each word, and of each run of neighbours joined.
    stems: HashSet<String>,
}

impl Field {
    /// The most telling first.
    pub(crate) fn all_of(product: &Product) -> [Self; 3] {
        let Product { id, name, brand, category, keywords, description, colours, sizes, .. } = product;
        let labels = format!("{id} {brand} {category} {keywords} {} {}", colours.join(" "), sizes.join(" "));
        [name, &labels, description].map(|text| {
            let words = words(text);
            let stems = (0..words.len()).flat_map(|start| joinings(&words[start..])).map(|text| stem(&text)).collect();
            Self { words, stems }
        })
    }

    /// The start of a word counts, from three letters up.
    fn has(&self, Term { text, stem }: &Term) -> bool {
        self.stems.contains(stem) || (text.len() > 2 && self.words.iter().any(|word| word.starts_with(text)))
    }
}

/// The first of `words`, then the first two joined, and so on.
fn joinings(words: &[String]) -> impl Iterator<Item = String> {
    (1..=words.len().min(MOST_WORDS_JOINED)).map(|count| words[..count].concat())
}

struct Query {
    words: Vec<String>,
    /// For each word, the terms that start with it, shortest first.
    terms: Vec<Vec<Term>>,
}

impl Query {
    fn new(typed: &str) -> Self {
        let words = words(typed);
        let terms_at = |start| joinings(&words[start..]).map(|text| Term { stem: stem(&text), text }).collect();
        Self { terms: (0..words.len()).map(terms_at).collect(), words }
    }

    fn is_filler(&self, index: usize) -> bool {
        FILLERS.contains(&self.words[index].as_str())
    }

    /// For each count of leading words, the least that matching them costs. A word costs its field's index.
    fn costs(&self, fields: &[Field]) -> Vec<Option<usize>> {
        let mut costs = vec![None; self.words.len() + 1];
        costs[0] = Some(0);
        for (start, terms) in self.terms.iter().enumerate() {
            let Some(so_far) = costs[start] else { continue };
            for (length, term) in (1..).zip(terms) {
                let is_free = length == 1 && self.is_filler(start);
                let field = fields.iter().position(|field| is_free || field.has(term));
                let cost = field.map(|field| so_far + field * length);
                costs[start + length] = costs[start + length].into_iter().chain(cost).min();
            }
        }
        costs
    }
}

impl Catalog {
    /// The products that match every word of `typed`; matches in the name come first.
    pub(crate) fn search(&self, typed: &str) -> Vec<&Product> {
        let query = Query::new(typed);
        if (0..query.words.len()).all(|index| query.is_filler(index)) {
            return self.products.iter().filter(|_| typed.trim().is_empty()).collect();
        }
        let costs = self.fields.iter().map(|fields| query.costs(fields).pop().flatten());
        let mut found: Vec<_> =
            costs.zip(&self.products).filter_map(|(cost, product)| Some((cost?, product))).collect();
        found.sort_by_key(|(cost, _)| *cost);
        found.into_iter().map(|(_, product)| product).collect()
    }

    /// What to tell someone whose search found nothing. A near word is offered and never assumed:
    /// "shorts" is one slip from "shirts".
    pub(crate) fn advise(&self, typed: &str) -> String {
        const FEWER: &str = "Try fewer words or filters.";
        let query = Query::new(typed);
        let fields = self.fields.as_flattened();
        let matched = query.costs(fields).iter().rposition(Option::is_some).unwrap_or(0);
        // A word in another script has been transliterated, and its writer would not know it.
        let Some(unknown) = query.words.get(matched).filter(|word| typed.to_lowercase().contains(*word)) else {
            return format!("Nothing matches. {FEWER}");
        };
        let is_near = |word: &&String| {
            strsim::osa_distance(word, unknown).min(strsim::osa_distance(&stem(word), &stem(unknown))) == 1
        };
        let candidates = fields
            .iter()
            .flat_map(|field| &field.words)
            .filter(|word| word.len().min(unknown.len()) >= SHORTEST_MISTYPED);
        match candidates.filter(is_near).min_by_key(|word| strsim::osa_distance(word, unknown)) {
            Some(near) => format!("Nothing matches “{unknown}”. Did you mean “{near}”?"),
            None => format!("Nothing matches “{unknown}”. {FEWER}"),
        }
    }
}
