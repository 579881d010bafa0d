//! What ChatGPT's browser is reported to allow a page. Past that it turns all tools off, and says nothing.

const TOOLS: usize = 100;
const BYTES: usize = 64 * 1024;
const CHANGES: usize = 10;

#[derive(Default)]
pub struct Limits {
    changes: usize,
    has_warned: bool,
}

#[derive(Debug, PartialEq)]
pub struct Use {
    used: usize,
    limit: usize,
    what: &'static str,
}

impl Limits {
    /// Gives the page's one warning, when it first reaches four fifths of a limit.
    pub fn note_change(&mut self, tools: usize, bytes: usize) -> Option<Use> {
        self.changes += 1;
        let uses = [
            Use { used: tools, limit: TOOLS, what: "tools." },
            Use { used: bytes, limit: BYTES, what: "bytes of definitions." },
            Use { used: self.changes, limit: CHANGES, what: "changes of its list." },
        ];
        let near = uses.into_iter().find(|it| it.used * 5 >= it.limit * 4)?;
        (!std::mem::replace(&mut self.has_warned, true)).then_some(near)
    }
}

impl Use {
    pub fn warn(&self) {
        let Self { used, limit, what } = self;
        let why = "ChatGPT's browser is reported to turn all tools off past a limit of";
        web_sys::console::warn_1(&format!("WebMCP: this page has {used} {what} {why} {limit}").into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_warns_at_four_fifths() {
        assert_eq!(Limits::default().note_change(79, 52_428), None);
        assert_eq!(Limits::default().note_change(80, 0).unwrap().limit, TOOLS);
        assert_eq!(Limits::default().note_change(1, 52_429).unwrap().limit, BYTES);
    }

    #[test]
    fn a_page_is_warned_once() {
        let mut limits = Limits::default();
        let warned: Vec<_> = (1..=20).filter(|_| limits.note_change(1, 1).is_some()).collect();
        assert_eq!(warned, [8]);
    }
}
