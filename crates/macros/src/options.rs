//! What is between the attribute's brackets, and the doc comment.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::{Error, Expr, ExprLit, ItemFn, Lit, LitStr, Path};

const SCHEMALESS: &str = "without_output_schema";
const FLAGS: [&str; 5] = ["read_only", "consequential", "untrusted_content", "debugging", SCHEMALESS];

pub struct Options {
    pub name: String,
    pub description: TokenStream,
    pub confirm: Option<Path>,
    pub is_schemaless: bool,
    pub builder_calls: Vec<TokenStream>,
}

impl Options {
    pub fn read(tokens: TokenStream, function: &ItemFn) -> syn::Result<Self> {
        let ident = &function.sig.ident;
        let mut name = LitStr::new(&ident.unraw().to_string(), ident.span());
        let mut description = doc_comment(function).map(|docs| quote!(#docs));
        let (mut confirm, mut builder_calls) = (None, Vec::new());
        let mut seen: Vec<String> = Vec::new();
        let parser = syn::meta::parser(|meta| {
            let key = meta.path.require_ident()?;
            let word = key.to_string();
            match word.as_str() {
                _ if seen.contains(&word) => return Err(meta.error("this option is given twice")),
                "name" => name = meta.value()?.parse()?,
                "confirm" => confirm = Some(meta.value()?.parse()?),
                "description" | "title" | "exposed_to" => {
                    let value: Expr = meta.value()?.parse()?;
                    if word == "description" {
                        description = Some(quote!(#value));
                    } else {
                        builder_calls.push(quote!(.#key(#value)));
                    }
                }
                flag if FLAGS.contains(&flag) && meta.input.peek(syn::Token![=]) => {
                    return Err(meta.error(format!("write `{flag}` alone, or leave it out")));
                }
                SCHEMALESS => {}
                flag if FLAGS.contains(&flag) => builder_calls.push(quote!(.#key())),
                _ => {
                    let flags = FLAGS.join(", ");
                    let valued = "name, title, description, confirm, exposed_to";
                    return Err(meta.error(format!("unknown option; use {valued}, {flags}")));
                }
            }
            seen.push(word);
            Ok(())
        });
        parser.parse2(tokens)?;
        let description = description.ok_or_else(|| {
            let fix = "a tool needs a description for the model: add a `///` doc comment";
            Error::new(ident.span(), fix)
        })?;
        let is_schemaless = seen.iter().any(|word| word == SCHEMALESS);
        Ok(Self { name: valid_name(&name)?, description, confirm, is_schemaless, builder_calls })
    }
}

fn valid_name(literal: &LitStr) -> syn::Result<String> {
    let name = literal.value();
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || "_-.".contains(it);
    if (1..=128).contains(&name.len()) && name.chars().all(is_allowed) {
        return Ok(name);
    }
    let fix = "a tool's name is 1 to 128 of A-Z, a-z, 0-9, `_`, `-` and `.`; set one with `name = \"…\"`";
    Err(Error::new(literal.span(), fix))
}

fn doc_comment(function: &ItemFn) -> Option<String> {
    let docs = function.attrs.iter().filter(|it| it.path().is_ident("doc"));
    let lines = docs.filter_map(|it| match &it.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
        _ => None,
    });
    let text = lines.collect::<Vec<_>>().join("\n");
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}
