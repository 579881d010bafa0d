//! What the editor starts with, and the page that runs it.

use web_sys::Storage;
use yew::AttrValue;

#[derive(PartialEq)]
pub struct Sample {
    pub name: &'static str,
    pub lesson: &'static str,
    pub code: &'static str,
}

pub static SAMPLES: [Sample; 4] = [
    Sample {
        name: "Script tool",
        lesson: "webmcp.register checks the input first. Try 99 copies.",
        code: include_str!("../samples/script.html"),
    },
    Sample {
        name: "Tool form",
        lesson: "Two attributes make a form a tool. Add a field, and it joins the schema.",
        code: include_str!("../samples/form.html"),
    },
    Sample {
        name: "Ask first",
        lesson: "A tool with confirm runs only after the person's yes.",
        code: include_str!("../samples/confirm.html"),
    },
    Sample {
        name: "Standard API",
        lesson: "The standard alone checks nothing and asks nobody.",
        code: include_str!("../samples/standard.html"),
    },
];

impl Sample {
    /// The visitor's edit from earlier in this tab, or else the sample.
    pub fn draft(&self) -> AttrValue {
        let saved = storage().and_then(|storage| storage.get_item(&self.storage_key()).ok()?);
        saved.map_or(self.code.into(), AttrValue::from)
    }

    pub fn save_draft(&self, code: &str) {
        // Where storage is full or off, the edit still stands in the editor.
        let _ = storage().map(|storage| storage.set_item(&self.storage_key(), code));
    }

    fn storage_key(&self) -> String {
        format!("webmcp-playground:1:{}", self.name)
    }
}

fn storage() -> Option<Storage> {
    web_sys::window()?.session_storage().ok()?
}

/// The head is one line, so that an error's line number is the editor's.
pub fn page(code: &str) -> String {
    const HEAD: &str = concat!(
        r#"<!doctype html><html lang="en"><title>Your page</title>"#,
        r#"<link rel="stylesheet" href="../static/frame.css">"#,
        r#"<script src="../static/frame.js"></script>"#,
        r#"<script src="../download/webmcp.js"></script><body>"#,
    );
    [HEAD, code].concat()
}
