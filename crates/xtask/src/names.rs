//! Shortens the names that join a module to its glue. wasm-bindgen ends each in a hash, which does not compress.

use std::fs;
use std::path::Path;

use anyhow::Result;
use walrus::Module;

pub fn shorten(wasm: &Path, glue: &Path) -> Result<()> {
    let (mut module, mut script) = (Module::from_file(wasm)?, fs::read_to_string(glue)?);
    let imports = module.imports.iter_mut().map(|import| &mut import.name);
    let exports = module.exports.iter_mut().map(|export| &mut export.name);
    for (index, name) in imports.chain(exports).filter(|name| is_generated(name)).enumerate() {
        let short = format!("${index}");
        script = script.replace(name.as_str(), &short);
        *name = short;
    }
    module.emit_wasm_file(wasm)?;
    Ok(fs::write(glue, script)?)
}

fn is_generated(name: &str) -> bool {
    let hash_length = name.bytes().rev().take_while(u8::is_ascii_hexdigit).count();
    hash_length >= 16 && ["__wb", "wasm_bindgen_"].iter().any(|prefix| name.starts_with(prefix))
}
