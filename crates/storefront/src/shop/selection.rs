//! From the id and the options that an agent gave to one thing that can be bought.

use webmcp_wasm::ToolError;

use super::naming::{enumerate, named, quoted};
use super::product::{Options, Product, Variant};
use crate::read::text::folded;

impl Product {
    /// Every option as the shop spells it, and the variant that has them. `id` may name the variant.
    pub(crate) fn choose(&self, id: &str, given: &Options) -> Result<(Options, Option<Variant>), ToolError> {
        let mut chosen = Options::default();
        for (name, value) in given.iter().filter(|(_, value)| !value.trim().is_empty()) {
            let Some((name, values)) = named(&self.options, name, |(name, _)| name) else {
                return Err(self.wrong(&format!("has no option {}", quoted(name))));
            };
            let value = named(values, value, |it| it)
                .or(values.is_empty().then_some(value))
                .ok_or_else(|| self.wrong(&format!("has no {name} {}", quoted(value))))?;
            if chosen.insert(name.clone(), value.clone()).is_some_and(|other| other != *value) {
                return Err(self.wrong(&format!("was given two values for {name}")));
            }
        }
        let named_variant = self.variant_named(id);
        for (name, value) in named_variant.iter().flat_map(|variant| &variant.options) {
            if chosen.insert(name.clone(), value.clone()).is_some_and(|other| other != *value) {
                return Err(self.wrong(&format!("has {name} {} in the variant {}", quoted(value), quoted(id))));
            }
        }
        for (name, values) in &self.options {
            match &values[..] {
                _ if chosen.contains_key(name) || self.optional.contains(name) => {}
                [only] => drop(chosen.insert(name.clone(), only.clone())),
                _ => return Err(self.wrong(&format!("needs the option {name}"))),
            }
        }
        let variant = named_variant.map_or_else(|| self.variant_with(&chosen), |variant| Ok(Some(variant)))?;
        Ok((chosen, variant.cloned()))
    }

    /// Variants may share their product's SKU, and that names none of them.
    pub(crate) fn variant_named(&self, id: &str) -> Option<&Variant> {
        let id = folded(id);
        let is_named = |own: &String, sku: &Option<String>| [own].into_iter().chain(sku).any(|it| folded(it) == id);
        let variant = self.variants.iter().find(|it| folded(&it.id) == id);
        variant.or(self.variants.iter().find(|it| is_named(&it.id, &it.sku))).filter(|_| !is_named(&self.id, &self.sku))
    }

    fn variant_with(&self, chosen: &Options) -> Result<Option<&Variant>, ToolError> {
        if self.variants.iter().all(|variant| variant.options.is_empty()) {
            return match &self.variants[..] {
                [only] => Ok(Some(only)),
                // With options, the shop finds the variant itself.
                several if several.is_empty() || !chosen.is_empty() => Ok(None),
                several => Err(self.no_variant("needs a variant's id as productId", several)),
            };
        }
        let fits = |variant: &&Variant| variant.options.iter().all(|(name, value)| chosen.get(name) == Some(value));
        // A value that no variant has shows that they are not all listed.
        let is_listed = |(name, value): (&String, &String)| {
            self.variants.iter().any(|variant| variant.options.get(name).is_none_or(|own| own == value))
        };
        match self.variants.iter().find(fits) {
            None if chosen.iter().all(is_listed) => {
                Err(self.no_variant("does not come in that combination", &self.variants))
            }
            found => Ok(found),
        }
    }

    fn wrong(&self, fault: &str) -> ToolError {
        let option = |(name, values): (&String, &Vec<String>)| format!("{name} ({})", enumerate(values, quoted));
        let valid = if self.options.is_empty() { "none".into() } else { enumerate(&self.options, option) };
        ToolError::invalid_input(format!("{} {fault}. Nothing was added. Its options: {valid}.", self.label()))
    }

    fn no_variant(&self, fault: &str, variants: &[Variant]) -> ToolError {
        let valid = enumerate(variants, |variant| {
            let options = Some(describe(&variant.options)).filter(|options| !options.is_empty());
            format!("{} ({})", quoted(&variant.id), options.or(variant.name.clone()).unwrap_or_default())
        });
        ToolError::invalid_input(format!("{} {fault}. Nothing was added. Its variants: {valid}.", self.label()))
    }
}

pub(super) fn describe(options: &Options) -> String {
    enumerate(options, |(name, value)| format!("{name}: {value}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(pairs: &[(&str, &str)]) -> Options {
        pairs.iter().map(|&(name, value)| (name.into(), value.into())).collect()
    }

    /// Red comes in any size, and blue only in large.
    fn tee() -> Product {
        let values = |all: [&str; 2]| all.map(String::from).to_vec();
        let variant = |id: &str, pairs| Variant { id: id.into(), options: options(pairs), ..Variant::default() };
        Product {
            id: "tee".into(),
            options: [("Color".into(), values(["Red", "Blue"])), ("Size".into(), values(["Small", "Large"]))]
                .into_iter()
                .collect(),
            variants: vec![
                variant("red", &[("Color", "Red")]),
                variant("blue", &[("Color", "Blue"), ("Size", "Large")]),
            ],
            ..Product::default()
        }
    }

    fn choose(id: &str, given: &[(&str, &str)]) -> Result<(Options, String), String> {
        let chosen = tee().choose(id, &options(given)).map_err(|error| error.to_string())?;
        Ok((chosen.0, chosen.1.unwrap().id))
    }

    #[test]
    fn options_in_any_spelling_and_variant_ids_lead_to_the_same_choice() {
        let expected = Ok((options(&[("Color", "Red"), ("Size", "Small")]), "red".into()));
        assert_eq!(choose("tee", &[("colour", "RED "), ("SIZE", "small")]), expected);
        assert_eq!(choose("red", &[("size", "Small")]), expected);
        assert_eq!(choose("blue", &[]).unwrap().0, options(&[("Color", "Blue"), ("Size", "Large")]));
    }

    #[test]
    fn each_mistake_is_named_beside_what_would_do() {
        for (id, given, fault) in [
            ("red", &[][..], r#"needs the option Size. Nothing was added. Its options: Color ("Red", "Blue"), Size"#),
            ("tee", &[("Fit", "Slim")], r#"has no option "Fit""#),
            ("tee", &[("Size", "L")], r#"has no Size "L""#),
            ("tee", &[("Color", "Red"), ("colour", "Blue")], "two values for Color"),
            ("blue", &[("Size", "Small")], r#"has Size "Large" in the variant "blue""#),
            ("tee", &[("Color", "Blue"), ("Size", "Small")], r#""blue" (Color: Blue, Size: Large)"#),
        ] {
            let message = choose(id, given).unwrap_err();
            assert!(message.contains(fault), "{message}");
        }
    }
}
