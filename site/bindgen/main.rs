//! `kansosen-bindgen MODULE FOLDER` writes a module's JavaScript bindings, and their types.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("give a module and a folder".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("kansosen").web(true)?.typescript(true);
    // The names of the functions make a profile readable, and the download larger.
    bindgen.remove_name_section(std::env::var_os("KANSOSEN_NAMES").is_none());
    Ok(bindgen.remove_producers_section(true).generate(folder)?)
}
