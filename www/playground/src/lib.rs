//! The site's playground: an editor, a frame that runs what it holds, and the inspector.

mod samples;

use wasm_bindgen::prelude::*;
use web_sys::HtmlTextAreaElement;
use webmcp_yew::Inspector;
use yew::prelude::*;

use samples::{SAMPLES, Sample};

/// Draws the playground in `root`.
#[wasm_bindgen]
pub fn start(root: web_sys::Element) {
    root.set_text_content(None);
    yew::Renderer::<Playground>::with_root(root).render();
}

#[component]
fn Playground() -> Html {
    let chosen = use_state_eq(|| &SAMPLES[0]);
    let tabs = SAMPLES.iter().map(|sample| {
        let (is_chosen, setter) = (*chosen == sample, chosen.setter());
        html! { <button aria-pressed={is_chosen.to_string()} onclick={move |_| setter.set(sample)}>{ sample.name }</button> }
    });
    html! {
        <>
            <div class="samples" role="group" aria-label="Examples">{ for tabs }</div>
            <div class="bench"><Workbench key={chosen.name} sample={*chosen} /></div>
            <Inspector inline=true />
        </>
    }
}

#[derive(PartialEq, Properties)]
struct WorkbenchProps {
    sample: &'static Sample,
}

#[component]
fn Workbench(&WorkbenchProps { sample }: &WorkbenchProps) -> Html {
    let code = use_state(|| sample.draft());
    // A saved draft waits to be applied: it may be the endless loop that made its author reload.
    let applied = use_state(|| (0_u32, AttrValue::from(sample.code)));
    let (run, running_code) = (*applied).clone();

    let setter = code.setter();
    let edit = Callback::from(move |code: AttrValue| {
        sample.save_draft(&code);
        setter.set(code);
    });
    let setter = applied.setter();
    let apply = Callback::from(move |code| setter.set((run + 1, code)));

    let oninput = edit.reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value().into());
    let apply_typed = {
        let code = (*code).clone();
        apply.reform(move |()| code.clone())
    };
    let onkeydown = {
        let apply_typed = apply_typed.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
                event.prevent_default();
                apply_typed.emit(());
            }
        }
    };
    let reset = move |_| {
        edit.emit(sample.code.into());
        apply.emit(sample.code.into());
    };

    html! {
        <>
            <div class="editor">
                <label for="code">{ sample.lesson }</label>
                <textarea id="code" value={&*code} {oninput} {onkeydown} wrap="off" spellcheck="false"
                    autocapitalize="off" autocomplete="off" />
                <div class="controls">
                    <button class="button bright" onclick={apply_typed.reform(|_| ())}>{ "Apply" }</button>
                    <button class="button ghost" onclick={reset}>{ "Reset" }</button>
                    <span role="status">
                        { if *code == running_code { "The page runs this code." } else { "Edited. Apply, or press Ctrl+Enter." } }
                    </span>
                </div>
            </div>
            // A new frame for each run takes the old tools, timers and listeners with it.
            <div class="preview">
                <p>{ "The page, as a person sees it" }</p>
                <iframe key={run} title="The page that your code makes" srcdoc={samples::page(&running_code)} />
            </div>
        </>
    }
}
