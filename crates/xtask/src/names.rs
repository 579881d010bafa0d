//! Shortens the names that join a module to its glue. wasm-bindgen puts a hash in each, which does not compress:
//! this saves 2.5 KB of the engine's 34 (brotli).

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use regex_lite::{Captures, Regex};
use walrus::Module;

pub fn shorten(wasm: &Path, glue: &Path) -> Result<()> {
    let generated = Regex::new(r"\b(__wb|wasm_bindgen_)\w*[0-9a-f]{16}\w*")?;
    let (mut module, mut short_names) = (Module::from_file(wasm)?, HashMap::new());
    let imports = module.imports.iter_mut().map(|import| &mut import.name);
    let exports = module.exports.iter_mut().map(|export| &mut export.name);
    for name in imports.chain(exports).filter(|name| generated.is_match(name)) {
        let next = format!("${}", short_names.len());
        *name = short_names.entry(name.clone()).or_insert(next).clone();
    }
    module.emit_wasm_file(wasm)?;

    let rename = |name: &Captures| short_names.get(&name[0]).map_or(&name[0], String::as_str).to_owned();
    Ok(fs::write(glue, &*generated.replace_all(&fs::read_to_string(glue)?, rename))?)
}
