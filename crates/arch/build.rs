//! Sets `cfg(unoptimized)`. Without an optimiser, each inlined or unrolled copy of some code gets
//! stack slots of its own, and kernels would outgrow a small thread.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimized)");
    if std::env::var("OPT_LEVEL").as_deref() == Ok("0") {
        println!("cargo::rustc-cfg=unoptimized");
    }
}
