//! The `#[tool]` attribute. Use it through `webmcp-wasm`, which documents it.

mod options;
mod signature;

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ItemFn;
use syn::spanned::Spanned;

use options::Options;
use signature::{Parameter, Receiver, Signature};

#[proc_macro_attribute]
pub fn tool(options: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let item = TokenStream::from(item);
    let builder = expand(options.into(), item.clone()).unwrap_or_else(|it| it.to_compile_error());
    // The item stays even after an error, so that its callers are not reported too.
    quote!(#item #builder).into()
}

fn expand(options: TokenStream, item: TokenStream) -> syn::Result<TokenStream> {
    let function: ItemFn =
        syn::parse2(item).map_err(|error| syn::Error::new(error.span(), "#[tool] goes on a function with a body"))?;
    let signature = Signature::read(&function.sig)?;
    let Options { name, description, confirm, is_schemaless, builder_calls } = Options::read(options, &function)?;

    let ident = &function.sig.ident;
    let (receiver, bounds, capture) = match signature.receiver {
        None => Default::default(),
        Some((Receiver::Rc, _)) => (
            quote!(self: &::std::rc::Rc<Self>),
            quote!(where Self: 'static),
            quote!(let __this = ::std::rc::Rc::clone(self);),
        ),
        Some((_, span)) => (
            quote!(&self),
            quote!(where Self: 'static),
            quote_spanned!(span=> let __this = <Self as ::core::clone::Clone>::clone(self);),
        ),
    };
    let (input, mut output) = (&signature.input, signature.output.clone());
    let mut handler = handler(&function, &signature);
    if is_schemaless {
        handler = quote!(::webmcp_wasm::without_output_schema::<#input, #output>(#handler));
        output = quote!(_);
    }
    let tool = match confirm {
        None => quote!(::webmcp_wasm::Tool::new::<#input, #output>(#name, #description, #handler)),
        Some(prepare) => {
            let prepare = if signature.receiver.is_some() {
                quote_spanned! {prepare.span()=> {
                    let __this = ::core::clone::Clone::clone(&__this);
                    async move |input, call| {
                        <_ as ::webmcp_wasm::ConfirmMethod<_, _, _, #input>>::ask(&#prepare, &__this, input, call).await
                    }
                }}
            } else {
                quote_spanned! {prepare.span()=>
                    async |input, call| <_ as ::webmcp_wasm::ConfirmFunction<_, _, #input>>::ask(&#prepare, input, call).await
                }
            };
            let constructor = quote!(::webmcp_wasm::Tool::prepared::<_, #input, #output>);
            quote!(#constructor(#name, #description, #prepare, #handler))
        }
    };
    let visibility = &function.vis;
    let builder = format_ident!("{}_tool", ident);
    let docs = format!("The tool `{name}`, ready to register.");
    Ok(quote! {
        #[doc = #docs]
        #visibility fn #builder(#receiver) -> ::webmcp_wasm::Tool #bounds {
            #capture
            #tool #(#builder_calls)*
        }
    })
}

/// A closure that calls the function and gives a `Result<_, ToolError>`.
fn handler(function: &ItemFn, signature: &Signature) -> TokenStream {
    let ident = &function.sig.ident;
    let arguments = signature.parameters.iter().map(|parameter| match parameter {
        Parameter::Input => quote!(__input),
        Parameter::Call => quote!(__call),
    });
    let callee = match signature.receiver {
        None => quote!(#ident),
        Some((Receiver::Borrowed, _)) => quote!(__this.#ident),
        Some(_) => quote!(::core::clone::Clone::clone(&__this).#ident),
    };
    // With this span, an error that does not convert is reported at the return type.
    let or_fail = signature.is_fallible.then(|| quote_spanned!(function.sig.output.span()=> ?));
    let wait = function.sig.asyncness.map(|_| quote!(.await));
    quote!(async move |__input, __call| ::core::result::Result::Ok(#callee(#(#arguments),*) #wait #or_fail))
}
