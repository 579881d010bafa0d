//! Keeps work waiting, in order, while something that it depends on is under way.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::thread::LocalKey;

use webmcp_wasm_dom::Task;

pub struct State {
    holds: Cell<u32>,
    waiting: RefCell<VecDeque<Task>>,
}

impl State {
    pub const fn new() -> Self {
        Self { holds: Cell::new(0), waiting: RefCell::new(VecDeque::new()) }
    }
}

pub struct Gate(pub &'static LocalKey<State>);

impl Gate {
    pub fn is_open(&self) -> bool {
        self.0.with(|state| state.holds.get() == 0 && state.waiting.borrow().is_empty())
    }

    pub fn then(&self, task: Task) {
        if self.is_open() {
            return task();
        }
        self.0.with(|state| state.waiting.borrow_mut().push_back(task));
    }

    pub fn hold(&self) {
        self.0.with(|state| state.holds.update(|holds| holds + 1));
    }

    pub fn release(&self) {
        self.0.with(|state| {
            state.holds.update(|holds| holds - 1);
            while state.holds.get() == 0 {
                let Some(task) = state.waiting.borrow_mut().pop_front() else { break };
                task();
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    thread_local! {
        static STATE: State = const { State::new() };
        static LOG: RefCell<String> = const { RefCell::new(String::new()) };
    }
    const GATE: Gate = Gate(&STATE);

    fn log(letter: char) -> Task {
        Box::new(move || LOG.with_borrow_mut(|log| log.push(letter)))
    }

    #[test]
    fn work_keeps_its_order_when_a_task_closes_the_gate_again() {
        GATE.then(log('a'));
        GATE.hold();
        GATE.then(Box::new(|| {
            GATE.then(log('c'));
            GATE.hold();
        }));
        GATE.then(log('b'));
        GATE.release();
        assert_eq!(LOG.with_borrow(String::clone), "a");
        GATE.release();
        assert_eq!(LOG.take(), "abc");
    }
}
