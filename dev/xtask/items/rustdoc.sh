#!/bin/sh
# rustdoc for the crates in CRATES alone, and allowed to write JSON. If Cargo saw RUSTC_BOOTSTRAP, it
# would rebuild the dependencies.
for crate in $CRATES; do
    case "$*" in
        *"--crate-name $crate "*) RUSTC_BOOTSTRAP=1 exec rustdoc "$@" ;;
    esac
done
