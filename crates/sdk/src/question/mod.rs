//! What the person is asked.

mod js;

/// A label and a value.
pub(crate) type Row = (String, String);

/// What the person sees before they say yes. Everything in it is shown as text, and whatever is
/// left empty gets the page's [`Dialog`](crate::Dialog) wording.
///
/// ```
/// let question = webmcp_wasm::Question::new("Place the order?")
///     .detail("2 × Comet Mug", "$24.00")
///     .total("Total", "$24.00")
///     .yes("Place order");
/// assert_eq!(question.details.len(), 1);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// The heading.
    pub title: String,
    /// A sentence or two under the heading.
    pub message: String,
    /// Rows of a label and a value.
    pub details: Vec<(String, String)>,
    /// An emphasised row that stays in view beside the buttons.
    pub total: Option<(String, String)>,
    /// The label of the button that approves.
    pub yes: String,
    /// The label of the button that declines.
    pub no: String,
    /// The name of the tool that asks. It is filled in when the question is put.
    pub tool: String,
    pub(crate) shows_input: bool,
}

impl Question {
    /// A question with this heading.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Sets the text under the heading.
    pub fn message(mut self, message: impl Into<String>) -> Self {
        self.message = message.into();
        self
    }

    /// Adds a row.
    pub fn detail(mut self, label: impl Into<String>, value: impl Into<String>) -> Self {
        self.details.push((label.into(), value.into()));
        self
    }

    /// Sets the emphasised row beside the buttons.
    pub fn total(mut self, label: impl Into<String>, value: impl Into<String>) -> Self {
        self.total = Some((label.into(), value.into()));
        self
    }

    /// Labels the button that approves.
    pub fn yes(mut self, label: impl Into<String>) -> Self {
        self.yes = label.into();
        self
    }

    /// Labels the button that declines.
    pub fn no(mut self, label: impl Into<String>) -> Self {
        self.no = label.into();
        self
    }

    /// Adds a row for each field of the call's input and, unless there is a message, the tool's
    /// description. This is what [`Tool::consequential`](crate::Tool::consequential) asks.
    pub fn with_input(mut self) -> Self {
        self.shows_input = true;
        self
    }
}

impl From<&str> for Question {
    fn from(title: &str) -> Self {
        Self::new(title)
    }
}

impl From<String> for Question {
    fn from(title: String) -> Self {
        Self::new(title)
    }
}
