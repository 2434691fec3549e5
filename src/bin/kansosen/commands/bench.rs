//! `kansosen bench`.

use std::io::Write;

use engine::Engine;
use messages::Message;

use crate::console::Console;

#[derive(clap::Args)]
pub struct Args {
    /// How deep to search each position
    #[arg(long, default_value_t = engine::BENCH_DEPTH)]
    depth: u32,
}

pub fn run(args: Args, _console: &Console) -> Result<(), Message> {
    let mut engine = Engine::new(engine::Evaluation::embedded());
    engine.set_hash(16)?;
    let (nodes, time) = engine::bench(&mut engine, args.depth);
    let _ =
        writeln!(std::io::stdout(), "{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64());
    Ok(())
}
