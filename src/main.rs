use std::process::ExitCode;

fn main() -> ExitCode {
    rulesmith::cli::run()
}
