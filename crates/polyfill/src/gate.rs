//! Keeps work waiting, in order, while something that it depends on is under way.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use webmcp_wasm_dom::Task;

#[derive(Default)]
pub struct Gate {
    holds: Cell<u32>,
    waiting: RefCell<VecDeque<Task>>,
}

impl Gate {
    pub fn is_open(&self) -> bool {
        self.holds.get() == 0 && self.waiting.borrow().is_empty()
    }

    pub fn then(&self, task: Task) {
        if self.is_open() { task() } else { self.waiting.borrow_mut().push_back(task) }
    }

    pub fn hold(&self) {
        self.holds.update(|holds| holds + 1);
    }

    pub fn release(&self) {
        self.holds.update(|holds| holds - 1);
        while self.holds.get() == 0 {
            let Some(task) = self.waiting.borrow_mut().pop_front() else { break };
            task();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::page::lasting;

    #[test]
    fn work_keeps_its_order_when_a_task_closes_the_gate_again() {
        let (gate, letters) = (lasting(Gate::default()), lasting(RefCell::new(String::new())));
        let log = move |letter| Box::new(move || letters.borrow_mut().push(letter));
        gate.then(log('a'));
        gate.hold();
        gate.then(Box::new(move || {
            gate.then(log('c'));
            gate.hold();
        }));
        gate.then(log('b'));
        gate.release();
        assert_eq!(*letters.borrow(), "a");
        gate.release();
        assert_eq!(*letters.borrow(), "abc");
    }
}
