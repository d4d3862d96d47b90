//! Writes a module's JavaScript and types with the lock file's own wasm-bindgen, so that nobody has
//! to install a matching tool. It packs the module as xz, since with gzip the page is over 3 MB.

use std::{error::Error, fs::File, io, path::Path};

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give the module, and the folder to write to".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    // Where there are no workers, a dead engine is replaced by resetting it.
    bindgen.reset_state_function(true).generate(folder)?;
    Ok(pack(Path::new(folder))?)
}

fn pack(folder: &Path) -> io::Result<()> {
    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    let mut packed = XzWriter::new(File::create(folder.join("engine.xz"))?, options)?;
    io::copy(&mut File::open(folder.join("engine_bg.wasm"))?, &mut packed)?;
    packed.finish().map(drop)
}
