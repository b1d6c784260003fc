//! `cargo bench --bench automaton`: a scripted cellular automaton against the same rule written by hand.

#[cfg(target_arch = "x86_64")]
mod baseline;
#[cfg(target_arch = "x86_64")]
mod race;

#[cfg(target_arch = "x86_64")]
fn main() -> anyhow::Result<()> {
    race::run()
}

#[cfg(not(target_arch = "x86_64"))]
fn main() -> anyhow::Result<()> {
    anyhow::bail!("the baseline needs AVX2")
}
