//! A cross-origin ancestor may lack this script, and its page would hear every question. So it gets one, until it answers.

use std::cell::RefCell;

use web_sys::Window;

#[derive(Default)]
pub struct Ancestors {
    asked: RefCell<Vec<Window>>,
    answering: RefCell<Vec<Window>>,
}

impl Ancestors {
    /// Says whether `window` may be sent a question now, and counts it.
    pub fn may_ask(&self, window: &Window) -> bool {
        self.answering.borrow().contains(window) || add(&mut self.asked.borrow_mut(), window)
    }

    pub fn heard_from(&self, window: &Window) {
        add(&mut self.answering.borrow_mut(), window);
    }

    /// The script has come late to an ancestor, which missed its question.
    pub fn ask_again(&self) {
        self.asked.take();
    }
}

fn add(windows: &mut Vec<Window>, window: &Window) -> bool {
    let is_new = !windows.contains(window);
    if is_new {
        windows.push(window.clone());
    }
    is_new
}
