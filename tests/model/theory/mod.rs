//! Models whose results are known from mathematics, and not from any other program.

mod diffusion;
mod draws;
mod leslie;
mod percolation;

fn assert_near(found: f64, expected: f64, margin: f64, what: &str) {
    println!("{what}: {found} for {expected} ± {margin}");
    assert!((found - expected).abs() <= margin, "{what} is too far off");
}
