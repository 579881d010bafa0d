//! What a tool function takes and returns, and the mistakes that people make there.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Error, FnArg, GenericArgument, PathArguments, PathSegment, ReturnType, Type};

#[derive(Clone, Copy)]
pub enum Receiver {
    Borrowed,
    Owned,
    Rc,
}

#[derive(PartialEq)]
pub enum Parameter {
    Input,
    Call,
}

pub struct Signature {
    pub receiver: Option<(Receiver, Span)>,
    pub parameters: Vec<Parameter>,
    pub input: TokenStream,
    pub output: TokenStream,
    pub is_fallible: bool,
}

impl Signature {
    pub fn read(function: &syn::Signature) -> syn::Result<Self> {
        if !function.generics.params.is_empty() {
            let fix = "a tool has one schema, so it cannot be generic: name the types";
            return fail(&function.generics, fix);
        }
        let (output, is_fallible) = output(&function.output);
        let mut signature = Self {
            receiver: function.receiver().map(receiver).transpose()?,
            parameters: Vec::new(),
            input: quote!(()),
            output,
            is_fallible,
        };
        for argument in &function.inputs {
            if let FnArg::Typed(argument) = argument {
                signature.add(&argument.ty)?;
            }
        }
        Ok(signature)
    }

    fn add(&mut self, ty: &Type) -> syn::Result<()> {
        let parameter = match ty {
            Type::Reference(_) => {
                return fail(ty, "a tool owns its arguments: remove the `&`, and use `String` for `&str`");
            }
            Type::ImplTrait(_) => return fail(ty, "a tool has one schema: name the type"),
            _ if last_segment(ty).is_some_and(|it| it.ident == "Call") => Parameter::Call,
            _ => Parameter::Input,
        };
        if self.parameters.contains(&parameter) {
            let fix = "a tool takes one input and, optionally, a `Call`: \
                put the parameters in a struct that derives `Deserialize` and `JsonSchema`";
            return fail(ty, fix);
        }
        if parameter == Parameter::Input {
            self.input = ty.to_token_stream();
        }
        self.parameters.push(parameter);
        Ok(())
    }
}

fn receiver(receiver: &syn::Receiver) -> syn::Result<(Receiver, Span)> {
    let is_rc = |ty| last_segment(ty).is_some_and(|it| it.ident == "Rc");
    let kind = match &*receiver.ty {
        Type::Reference(reference) if reference.mutability.is_some() => {
            let fix = "calls can overlap, so a tool cannot take `&mut self`: \
                take `&self`, and keep the state in an `Rc<RefCell<_>>`";
            return fail(receiver, fix);
        }
        Type::Reference(reference) if !is_rc(&reference.elem) => Receiver::Borrowed,
        Type::Reference(_) => Receiver::Rc,
        ty if is_rc(ty) => Receiver::Rc,
        _ => Receiver::Owned,
    };
    Ok((kind, receiver.span()))
}

/// The type of a success, and whether it comes in a `Result` or an alias such as `ApiResult<T>`.
fn output(returned: &ReturnType) -> (TokenStream, bool) {
    let ReturnType::Type(_, ty) = returned else {
        return (quote!(()), false);
    };
    let result = last_segment(ty).filter(|it| it.ident.to_string().ends_with("Result"));
    if let Some(PathArguments::AngleBracketed(generics)) = result.map(|it| &it.arguments)
        && let Some(GenericArgument::Type(success)) = generics.args.first()
    {
        return (success.to_token_stream(), true);
    }
    (ty.to_token_stream(), false)
}

fn last_segment(ty: &Type) -> Option<&PathSegment> {
    match ty {
        Type::Path(path) => path.path.segments.last(),
        Type::Group(group) => last_segment(&group.elem),
        _ => None,
    }
}

fn fail<T>(place: impl ToTokens, fix: &str) -> syn::Result<T> {
    Err(Error::new_spanned(place, fix))
}
