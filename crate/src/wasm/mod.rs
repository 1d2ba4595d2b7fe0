//! The bindings of the WebAssembly modules. No geometry lives here.
//!
//! `table` describes all that crosses as plain numbers. Hot calls pass those through `buffers`, and cold calls are
//! plain wasm-bindgen. Every error becomes an exception in `refusal`.

#![allow(clippy::too_many_arguments, reason = "wasm-bindgen passes arguments one by one")]

mod encode;
#[macro_use]
mod macros;
mod refusal;
mod table;

// In the basic figure, and so in the whole 3D module too.
#[cfg(feature = "wasm-figure")]
mod bodies;
#[cfg(feature = "wasm-figure")]
mod buffers;
#[cfg(feature = "wasm-figure")]
mod camera;
#[cfg(feature = "wasm-figure")]
mod explain;
#[cfg(feature = "wasm-figure")]
mod mesh;
#[cfg(feature = "wasm-figure")]
mod query;
#[cfg(feature = "wasm-figure")]
mod shape;

// Only in the whole 3D module.
#[cfg(feature = "wasm-world")]
mod character;
#[cfg(feature = "wasm-world")]
mod distance;
#[cfg(feature = "wasm-world")]
mod filter;
#[cfg(feature = "wasm-world")]
mod games;
#[cfg(feature = "wasm-world")]
mod height_field;
#[cfg(feature = "wasm-world")]
mod hull;
#[cfg(feature = "wasm-world")]
mod marble;
#[cfg(feature = "wasm-world")]
mod mesh_tools;
#[cfg(feature = "wasm-world")]
mod picking;
#[cfg(feature = "wasm-world")]
mod probe;
#[cfg(feature = "wasm-world")]
mod region;
#[cfg(feature = "wasm-world")]
mod shape_cast;
#[cfg(feature = "wasm-world")]
mod world_tools;

// In the module for 2D and the textbook.
#[cfg(feature = "wasm-extras")]
mod arena;
#[cfg(feature = "wasm-extras")]
mod planar;
#[cfg(feature = "wasm-extras")]
mod textbook;

/// Sends the message of a panic, which is always a bug in hitlab, to the console. A basic figure only traps.
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    if !crate::IS_FIGURE {
        console_error_panic_hook::set_once();
    }
}
