use comet_rules::{Content, Screen, Selection};
use std::rc::Rc;
use yew::Reducible;

#[derive(Clone, Default, PartialEq)]
pub struct State {
    /// `None` until the server first answers.
    pub screen: Option<Rc<Screen>>,
    pub notice: Option<Notice>,
    pub drawer_open: bool,
}

#[derive(Clone, PartialEq)]
pub enum Notice {
    Done(String),
    Problem(String),
}

pub enum Change {
    /// Another page.
    Arrived(Rc<Screen>),
    /// The same page, with newer data.
    Refreshed(Rc<Screen>),
    Selected(Selection),
    Notice(Option<Notice>),
    Drawer(bool),
}

impl Reducible for State {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut next = (*self).clone();
        match change {
            Change::Arrived(screen) => next = Self { screen: Some(screen), ..Self::default() },
            Change::Refreshed(screen) => next.screen = Some(screen),
            Change::Selected(chosen) => {
                if let Some(Content::Product(_, selection)) =
                    next.screen.as_mut().map(|screen| &mut Rc::make_mut(screen).content)
                {
                    *selection = chosen;
                }
            }
            Change::Notice(notice) => next.notice = notice,
            Change::Drawer(open) => next.drawer_open = open,
        }
        next.into()
    }
}
