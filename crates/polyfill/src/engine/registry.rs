//! One document's tools, sorted by name.

use std::rc::Rc;

use js_sys::Array;

use crate::sys::{self, Definition, Owner, Register};

pub struct Entry {
    pub name: String,
    pub definition: Definition,
    /// Ties a listed tool to one registration.
    pub id: u32,
    pub owner: Owner,
    pub exposed_to: Vec<String>,
    pub source: Source,
}

pub enum Source {
    Script(Register),
    Form,
    /// Another frame has shared it.
    Frame,
}

impl Entry {
    pub fn is_form(&self) -> bool {
        matches!(self.source, Source::Form)
    }
}

/// What `getTools` resolves.
pub fn as_tools(entries: &[Rc<Entry>]) -> Array {
    let listed = Array::new();
    for entry in entries {
        sys::push_tool(&listed, &entry.definition, entry.id, &entry.owner);
    }
    listed
}

/// Names are ASCII, so their byte order is the draft's code unit order.
#[derive(Default)]
pub struct Registry(pub Vec<Rc<Entry>>);

impl Registry {
    fn search(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|entry| entry.name.as_str().cmp(name))
    }

    pub fn get(&self, name: &str) -> Option<Rc<Entry>> {
        self.search(name).ok().map(|index| self.0[index].clone())
    }

    /// Replaces a tool of the same name.
    pub fn put(&mut self, entry: Rc<Entry>) {
        match self.search(&entry.name) {
            Ok(index) => self.0[index] = entry,
            Err(index) => self.0.insert(index, entry),
        }
    }

    pub fn remove(&mut self, name: &str) {
        if let Ok(index) = self.search(name) {
            self.0.remove(index);
        }
    }

    /// Merges these tools into a sorted list, each after its namesakes.
    pub fn merge_into(&self, list: &mut Vec<Rc<Entry>>) {
        let mut earlier = std::mem::take(list).into_iter().peekable();
        for entry in &self.0 {
            while let Some(before) = earlier.next_if(|before| before.name <= entry.name) {
                list.push(before);
            }
            list.push(entry.clone());
        }
        list.extend(earlier);
    }
}
