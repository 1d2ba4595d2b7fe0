//! `hitlab-bindgen <wasm> <folder> <name>` writes a module's JavaScript and types, for the web, into the folder.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, folder, name] = &arguments[..] else {
        println!("hitlab-bindgen {}: give it a wasm file, a folder and a name", env!("CARGO_PKG_VERSION"));
        return Ok(());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name(name).web(true)?.typescript(true);
    Ok(bindgen.generate(folder)?)
}
