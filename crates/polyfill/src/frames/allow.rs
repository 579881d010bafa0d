//! An iframe's `allow` attribute, read as a permissions policy.

use crate::origins::same;

/// The origins that the attribute's keywords stand for.
pub struct Container<'a> {
    pub parent: &'a str,
    pub src: &'a str,
}

/// Whether `allow` gives the `tools` feature to a document of `origin`.
pub fn admits(allow: &str, container: &Container, origin: &str, origin_of_url: fn(&str) -> Option<String>) -> bool {
    for directive in allow.split([';']) {
        let mut tokens = directive.split_ascii_whitespace().peekable();
        if tokens.next() != Some("tools") {
            continue;
        }
        if tokens.peek().is_none() {
            return same(container.src, origin);
        }
        return tokens.any(|token| {
            token == "*"
                || (token.eq_ignore_ascii_case("'self'") && same(container.parent, origin))
                || (token.eq_ignore_ascii_case("'src'") && same(container.src, origin))
                || origin_of_url(token).is_some_and(|listed| same(&listed, origin))
        });
    }
    same(container.parent, origin)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which of the parent's origin, the source's, a third and an opaque one get the feature.
    fn admitted(allow: &str) -> String {
        let container = Container { parent: "https://parent", src: "https://src" };
        let parse = |url: &str| url.starts_with("https://").then(|| url.to_owned());
        let origins = ["https://parent", "https://src", "https://third", "null"];
        let names: Vec<_> = origins.into_iter().filter(|origin| admits(allow, &container, origin, parse)).collect();
        names.join(" ").replace("https://", "")
    }

    #[test]
    fn each_allowlist_admits_its_origins() {
        for (allow, expected) in [
            ("", "parent"),
            ("camera *", "parent"),
            ("toolshed *", "parent"),
            ("tools", "src"),
            (" camera ;\n\ttools ; ", "src"),
            ("tools *", "parent src third null"),
            ("tools 'none'", ""),
            ("tools 'SELF' https://third", "parent third"),
            ("tools 'src' nonsense", "src"),
            ("tools 'none'; tools *", ""),
        ] {
            assert_eq!(admitted(allow), expected, "{allow:?}");
        }
    }

    #[test]
    fn opaque_origins_are_not_each_other() {
        assert!(!admits("tools 'self' 'src'", &Container { parent: "null", src: "null" }, "null", |_| None));
    }
}
