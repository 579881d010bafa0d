//! Names the place of a value, as in `lines[1].quantity`.

use crate::json::{Id, Json, Kind, Value};

/// A key comes from the caller, who could otherwise make a message as long as the input.
const LONGEST_KEY: usize = 80;

impl Json {
    /// The place and text of each value that has no others inside it.
    ///
    /// ```
    /// let json = webmcp_wasm_schema::Json::parse(r#"{"to": {"city": "Oslo"}}"#).unwrap();
    /// assert_eq!(json.leaves().next(), Some(("to.city".into(), "Oslo".into())));
    /// ```
    pub fn leaves(&self) -> impl Iterator<Item = (String, String)> {
        let is_key = |value: &Value| {
            let after = self.text.get(value.node().end..).unwrap_or("");
            after.trim_ascii_start().starts_with(':')
        };
        let all = (1..self.nodes.len()).map(|id| self.at(id));
        let leaves = all.filter(move |value| !value.has_children() && !is_key(value));
        leaves.map(|value| (self.path(value.id, usize::MAX), value.shown()))
    }

    /// The value at a place such as `lines[1].quantity`.
    #[cfg(feature = "typed")]
    pub(crate) fn find(&self, place: &str) -> Option<Value<'_>> {
        let mut steps = place.split(['.', '[']).filter(|step| !step.is_empty());
        steps.try_fold(self.root(), |parent, step| match step.strip_suffix(']') {
            Some(position) => parent.items().nth(position.parse().ok()?),
            None => parent.get(step),
        })
    }

    /// Empty for the root.
    pub(crate) fn path(&self, id: Id, longest_key: usize) -> String {
        let mut path = String::with_capacity(64);
        let mut parent = self.at(0);
        while parent.id != id {
            let mut children = parent.items().enumerate();
            let Some((position, child)) = children.find(|(_, child)| child.node().next > id) else {
                break;
            };
            if parent.kind() == Kind::Array {
                path += &format!("[{position}]");
            } else {
                let key = self.at(child.id - position % 2);
                push_key(&mut path, &key.text(), longest_key);
            }
            parent = child;
        }
        path
    }

    /// A line of a message about the value `id`, or about its missing `field`.
    pub(crate) fn line(&self, id: Id, field: Option<&str>, root: &str, message: &str) -> String {
        let mut path = self.path(id, LONGEST_KEY);
        if let Some(field) = field {
            push_key(&mut path, field, LONGEST_KEY);
        }
        path.reserve(root.len() + 2 + message.len());
        let start = if path.is_empty() { root } else { "" };
        path + start + ": " + message
    }
}

pub(crate) fn push_key(path: &mut String, key: &str, longest: usize) {
    if !path.is_empty() {
        path.push('.');
    }
    if key.is_empty() {
        path.push_str("\"\"");
    }
    if key.len() <= longest && key.bytes().all(|byte| byte >= b' ') {
        return path.push_str(key);
    }
    for (count, character) in key.chars().enumerate() {
        if count == longest {
            return path.push('…');
        }
        // A line break in a key would read as the start of another problem.
        path.push(if character < ' ' { ' ' } else { character });
    }
}
