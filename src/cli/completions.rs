//! `rulesmith completions`

use clap_complete::Shell;

use super::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The shell; load what is printed from its start-up file
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "rulesmith", &mut script);
    Ok(output::say(crate::ruleset::decode(&script).text)?)
}
