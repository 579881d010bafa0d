use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use webmcp_wasm::Tool;
use webmcp_yew::{Inspector, use_tool};
use yew::prelude::*;

#[derive(Deserialize, JsonSchema)]
struct Todo {
    /// What has to be done.
    #[schemars(length(max = 80))]
    text: String,
}

#[derive(Serialize, JsonSchema)]
struct Count {
    todos: usize,
}

#[component]
fn App() -> Html {
    let todos = use_mut_ref(Vec::new);
    let (list, redraw) = (todos.clone(), use_force_update());
    let add = async move |todo: Todo, _| {
        list.borrow_mut().push(todo.text);
        redraw.force_update();
        Ok(Count { todos: list.borrow().len() })
    };
    use_tool(Tool::new("add_todo", "Add an item to the to-do list.", add));

    html! {
        <main>
            <h1>{ "To do" }</h1>
            <ul>for text in todos.borrow().iter() { <li>{ text }</li> }</ul>
            <Inspector />
        </main>
    }
}

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    yew::Renderer::<App>::new().render();
}
