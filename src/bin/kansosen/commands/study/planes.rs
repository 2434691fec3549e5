//! `kansosen study planes`: writes games as the input of the convolutional network's trainer.

use messages::{Error, message};
use study::policy::write_planes;

use super::policy::Collection;
use crate::console::Console;

#[derive(clap::Args)]
#[command(mut_arg("endings", |arg| arg.default_value("paper")))]
pub struct Args {
    #[command(flatten)]
    collection: Collection,
}

pub fn run(Args { collection }: Args, console: &Console) -> Result<(), Error> {
    let (mut out, path) = collection.open(console)?;
    let records = collection.read(console);
    let progress = console.progress(None);
    let written = write_planes(&records, collection.selection(), |bytes| {
        progress.inc(1);
        out.write(bytes)
    })?;
    out.finish()?;
    let (training, held_out) = (written.training, written.held_out);
    console.note(&message!("planes.written", path = path, training = training, held = held_out));
    Ok(())
}
