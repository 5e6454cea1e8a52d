//! JSON documents and XML. They are trees, and differ only in their [`Syntax`].
//!
//! The `finder` reads a sample of `node`s, and gives the `route` from the top down to the rows. A
//! `walker` follows it through the file. Where lists are `columns`, `zip` makes rows of them.

mod columns;
mod finder;
mod lists;
mod member;
mod node;
mod route;
mod scanner;
mod syntax;
mod walker;
mod zip;

pub use finder::are_rows;
pub use node::{Node, Sampler};
pub use scanner::{DOCUMENT_LIMIT, table, too_large};
pub use syntax::{Branch, Item, Syntax};
