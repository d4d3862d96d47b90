//! What becomes of the sheep when the wolves are taken away? Runs the meadow, rewinds it, and runs
//! it again without them.
//!
//!     cargo run --release --example cull

use pasture::{Edit, Kind, Run, Scenario};

fn main() -> pasture::Result<()> {
    let mut run = Run::new(Scenario::load("meadow")?.with_seed(1))?;
    run.seek(400)?;
    println!("left alone:    {:?}", run.counts());

    run.seek(200)?;
    run.edit(Edit::set("wolves.arrive_above", "never"))?;
    for wolf in run.agents().iter().filter(|agent| agent.kind == Kind::Wolf) {
        run.edit(Edit::Erase(wolf.cell))?;
    }
    run.seek(400)?;
    println!("after a cull:  {:?}", run.counts());
    Ok(())
}
