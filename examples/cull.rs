//! What becomes of the sheep when the strongest wolves are taken away? Runs `wolf-sheep`, rewinds
//! it, and runs it again without the better fed half of its wolves.
//!
//!     cargo run --release --example cull

use pasture::{Edit, Result, Run, Scenario};

const CULLED_AT: u64 = 200;
const COUNTED_AT: u64 = 230;

fn main() -> Result<()> {
    let mut run = Run::new(Scenario::load("wolf-sheep")?.with_seed(1))?;
    run.seek(COUNTED_AT)?;
    report("left alone", &run)?;

    run.seek(CULLED_AT)?;
    let mut wolves = run.animals();
    wolves.retain(|animal| animal.species() == "wolves");
    wolves.sort_by(|a, b| b.energy.total_cmp(&a.energy));
    let strongest = &wolves[..wolves.len() / 2];
    run.edit(Edit::Remove(strongest.iter().map(|wolf| wolf.id).collect()))?;
    run.seek(COUNTED_AT)?;
    report("after a cull", &run)
}

fn report(what: &str, run: &Run) -> Result<()> {
    println!("{what}: {} sheep and {} wolves", run.count("sheep")?, run.count("wolves")?);
    Ok(())
}
