//! What `#[tool(confirm = path)]` takes. These traits are here for their error messages.
#![allow(missing_docs)]

use crate::call::Call;
use crate::error::ToolError;
use crate::question::Question;

type Prepared<P> = Result<(Question, P), ToolError>;

#[diagnostic::on_unimplemented(
    message = "`confirm` cannot ask with this function",
    label = "needs other arguments, or to be async",
    note = "write `async fn ask(input: INPUT, call: Call) -> Result<(Question, {P}), ToolError>`",
    note = "INPUT is the tool's input, or `()` for none; after a yes, the tool's own function gets the `{P}`"
)]
pub trait ConfirmFunction<I, P> {
    fn ask(&self, input: I, call: Call) -> impl Future<Output = Prepared<P>>;
}

#[diagnostic::do_not_recommend]
impl<I, P, F: AsyncFn(I, Call) -> Prepared<P>> ConfirmFunction<I, P> for F {
    fn ask(&self, input: I, call: Call) -> impl Future<Output = Prepared<P>> {
        self(input, call)
    }
}

#[diagnostic::on_unimplemented(
    message = "`confirm` cannot ask with this method",
    label = "needs other arguments, or to be async",
    note = "write `async fn ask(&self, input: INPUT, call: Call) -> Result<(Question, {P}), ToolError>`",
    note = "INPUT is the tool's input, or `()` for none; after a yes, the tool's own method gets the `{P}`"
)]
pub trait ConfirmMethod<This, I, P> {
    fn ask(&self, this: &This, input: I, call: Call) -> impl Future<Output = Prepared<P>>;
}

#[diagnostic::do_not_recommend]
impl<This, I, P, F: AsyncFn(&This, I, Call) -> Prepared<P>> ConfirmMethod<This, I, P> for F {
    async fn ask(&self, this: &This, input: I, call: Call) -> Prepared<P> {
        self(this, input, call).await
    }
}
