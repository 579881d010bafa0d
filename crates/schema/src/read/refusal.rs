//! What a type's `Deserialize` refused.

use crate::Placement;

pub(super) struct Refusal {
    /// As near as serde says: it gives no place inside a value that it buffers.
    pub place: String,
    pub message: String,
}

impl Refusal {
    pub fn new(path: &serde_path_to_error::Path, placement: Placement, message: String) -> Self {
        let path = if path.iter().len() == 0 { String::new() } else { path.to_string() };
        let place = match placement {
            Placement::Wrapped if path.is_empty() || path.starts_with('[') => format!("value{path}"),
            Placement::Wrapped => format!("value.{path}"),
            Placement::Whole | Placement::Absent => path,
        };
        Self { place, message }
    }
}
