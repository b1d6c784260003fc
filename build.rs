//! The shipped rules and themes are embedded, so a file added to either folder needs a new build.

fn main() {
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rerun-if-changed=themes");
}
