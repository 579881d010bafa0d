//! The built-in dialog. It is made of DOM calls and a constructed stylesheet, which no Content
//! Security Policy forbids.

use std::rc::Rc;

use futures_lite::future::or;
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{
    CssStyleSheet, Document, Element, Event, HtmlButtonElement, HtmlDialogElement, MutationObserver,
    MutationObserverInit, Node, ShadowRootInit, ShadowRootMode, UiEvent,
};
use webmcp_wasm_dom::Callback;
use webmcp_wasm_dom::wait::Inbox;
use webmcp_wasm_dom::{self as dom};

use super::gestures::{GESTURE_MS, Gestures};
use crate::caller::Answer;
use crate::{Question, Task};

const MARK: &str = "data-webmcp-confirm";

/// Removes the dialog however its question ends.
struct Open {
    host: Element,
    dialog: HtmlDialogElement,
    observer: MutationObserver,
}

impl Drop for Open {
    fn drop(&mut self) {
        self.observer.disconnect();
        // Closing, unlike removing, gives the focus back.
        self.dialog.close();
        self.host.remove();
    }
}

/// Fails if nobody could see the question. It closes unanswered when `moot` completes.
pub(super) async fn show(question: &Question, note: &str, moot: Task<'_, ()>) -> Result<Answer, JsValue> {
    let window = web_sys::window().ok_or("there is no window")?;
    let document = window.document().ok_or("there is no document")?;
    // Beside the body, which routers replace and frameworks expect to own.
    let parent = document.document_element().ok_or("the document is empty")?;
    let host = document.create_element("div")?;
    host.set_attribute(MARK, &question.tool)?;
    let shadow = host.attach_shadow(&ShadowRootInit::new(ShadowRootMode::Open))?;
    let sheet = CssStyleSheet::new()?;
    sheet.replace_sync(include_str!("dialog.css"))?;
    shadow.set_adopted_style_sheets(&Array::of1(&sheet));
    let [dialog, no, yes] = build(&document, &shadow, question, note)?;

    let answer = Inbox::default();
    let _listeners = [
        answer.listen(&yes, "click", |event| is_deliberate(event).then_some(true)),
        answer.listen(&no, "click", |_| Some(false)),
        answer.listen(&dialog, "close", |_| Some(false)),
    ];
    let declined = answer.clone();
    let gestures = Gestures::keep_in(&host, move || declined.put(Ok(JsValue::FALSE)));
    let (watched, abandoned) = (host.clone(), answer.clone());
    let on_removal = Callback::new(Rc::new(move |_| {
        if !watched.is_connected() {
            abandoned.put(Ok(JsValue::FALSE));
        }
        JsValue::UNDEFINED
    }));
    let open = Open { observer: MutationObserver::new(&on_removal)?, dialog: dialog.unchecked_into(), host };
    let children = MutationObserverInit::new();
    children.set_child_list(true);
    open.observer.observe_with_options(&parent, &children)?;
    open.observer.observe_with_options(&document, &children)?;

    parent.append_child(&open.host)?;
    open.dialog.show_modal()?;
    if !(window.inner_width()?.is_truthy() && window.inner_height()?.is_truthy()) || open.dialog.client_width() == 0 {
        return Err("this frame is hidden".into());
    }
    yes.set_attribute("aria-disabled", "true")?;
    let arm = Callback::new(Rc::new(move |_| yes.remove_attribute("aria-disabled").is_ok().into()));
    // A click any sooner was aimed at whatever was there before.
    dom::set_timeout(&arm, GESTURE_MS);
    let closed = async {
        moot.await;
        Ok(Answer::NotShown)
    };
    let answer = or(closed, async { answer.take().await.map(Answer::from) }).await;
    if open.dialog.open() && open.host.is_connected() {
        // Unseen, it still takes the second tap of a double tap, which would press what lies beneath.
        open.host.remove_attribute(MARK)?;
        open.dialog.set_attribute("aria-hidden", "true")?;
        gestures.over().await;
    }
    answer
}

/// A key needs no pause, since the focus starts on "no".
fn is_deliberate(click: &Event) -> bool {
    let is_key = click.unchecked_ref::<UiEvent>().detail() == 0;
    let Some(button) = click.current_target().map(JsCast::unchecked_into::<HtmlButtonElement>) else { return false };
    // WebKit trusts a click that a script sends through a <label>.
    let is_labelled = button.labels().length() > 0;
    click.is_trusted() && !is_labelled && (is_key || !button.has_attribute("aria-disabled"))
}

/// Returns the dialog and its two buttons.
fn build(document: &Document, root: &Node, question: &Question, note: &str) -> Result<[Element; 3], JsValue> {
    let add = |parent: &Node, tag: &str, part: &str, text: &str| {
        let element = document.create_element(tag)?;
        element.set_attribute("part", part)?;
        // These two characters make text read in another order than it runs.
        let is_override = |it| matches!(it, '\u{202D}' | '\u{202E}');
        let text = text.chars().map(|it| if is_override(it) { '\u{FFFD}' } else { it });
        element.set_text_content(Some(&text.collect::<String>()));
        parent.append_child(&element)?;
        Ok::<_, JsValue>(element)
    };
    let dialog = add(root, "dialog", "dialog", "")?;
    dialog.set_attribute("role", "alertdialog")?;
    dialog.set_attribute("aria-labelledby", "title")?;
    dialog.set_attribute("aria-describedby", "content total")?;
    let content = add(&dialog, "div", "content", "")?;
    content.set_id("content");
    add(&content, "p", "note", note)?;
    add(&content, "h2", "title", &question.title)?.set_id("title");
    add(&content, "p", "message", &question.message)?;
    let add_rows = |list: &Node, part, rows: &[(String, String)]| {
        rows.iter().try_for_each(|(label, value)| {
            let row = add(list, "div", part, "")?;
            add(&row, "dt", "label", label)?;
            add(&row, "dd", "value", value).map(drop)
        })
    };
    let details = add(&content, "dl", "details", "")?;
    add_rows(&details, "row", &question.details)?;
    // Outside what scrolls, so that yes is never in view without it.
    let total = add(&dialog, "dl", "summary", "")?;
    total.set_id("total");
    add_rows(&total, "row total", question.total.as_slice())?;
    // It scrolls when it is long, which has to work by keyboard.
    content.set_attribute("tabindex", "0")?;
    let actions = add(&dialog, "div", "actions", "")?;
    let no = add(&actions, "button", "button no", &question.no)?;
    no.set_attribute("autofocus", "")?;
    let yes = add(&actions, "button", "button yes", &question.yes)?;
    Ok([dialog, no, yes])
}
