//! What `#[tool(confirm = path)]` takes. These traits are here for their error messages, which rustc
//! gives only if a trait has more than one impl to try.
#![allow(missing_docs)]

use crate::call::Call;
use crate::error::ToolError;
use crate::question::Question;

type Prepared<P> = Result<(Question, P), ToolError>;

pub struct Async;
pub struct Plain;

#[diagnostic::on_unimplemented(
    message = "`confirm` cannot ask with this function",
    label = "needs other arguments, or another result",
    note = "write `async fn ask(input: INPUT, call: Call) -> Result<(Question, {P}), ToolError>`",
    note = "INPUT is the tool's input, or `()` for none; after a yes, the tool's own function gets the `{P}`"
)]
pub trait ConfirmFunction<Kind, I, P> {
    fn ask(&self, input: I, call: Call) -> impl Future<Output = Prepared<P>>;
}

impl<I, P, F: AsyncFn(I, Call) -> Prepared<P>> ConfirmFunction<Async, I, P> for F {
    async fn ask(&self, input: I, call: Call) -> Prepared<P> {
        self(input, call).await
    }
}

impl<I, P, F: Fn(I, Call) -> Prepared<P>> ConfirmFunction<Plain, I, P> for F {
    async fn ask(&self, input: I, call: Call) -> Prepared<P> {
        self(input, call)
    }
}

#[diagnostic::on_unimplemented(
    message = "`confirm` cannot ask with this method",
    label = "needs other arguments, or another result",
    note = "write `async fn ask(&self, input: INPUT, call: Call) -> Result<(Question, {P}), ToolError>`",
    note = "INPUT is the tool's input, or `()` for none; after a yes, the tool's own method gets the `{P}`"
)]
pub trait ConfirmMethod<Kind, This, I, P> {
    fn ask(&self, this: &This, input: I, call: Call) -> impl Future<Output = Prepared<P>>;
}

impl<This, I, P, F: AsyncFn(&This, I, Call) -> Prepared<P>> ConfirmMethod<Async, This, I, P> for F {
    async fn ask(&self, this: &This, input: I, call: Call) -> Prepared<P> {
        self(this, input, call).await
    }
}

impl<This, I, P, F: Fn(&This, I, Call) -> Prepared<P>> ConfirmMethod<Plain, This, I, P> for F {
    async fn ask(&self, this: &This, input: I, call: Call) -> Prepared<P> {
        self(this, input, call)
    }
}
