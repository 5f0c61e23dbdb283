//! Files exchanged with stock age 1.3, whose directory is in `STOCK_AGE`.

use crate::Sandbox;
use codekem::Scheme;

fn sandbox() -> Sandbox {
    assert!(std::env::var_os("STOCK_AGE").is_some(), "STOCK_AGE is not set");
    Sandbox::new()
}

#[test]
#[ignore = "needs stock age: cargo xtask test age"]
fn every_scheme_goes_both_ways_through_the_plugin() {
    let sandbox = sandbox();
    for scheme in Scheme::all() {
        sandbox.ok(&format!(
            "codekem keygen -s {scheme} -o {scheme}
            codekem encrypt -R alice.pub -R {scheme}.pub plain | age -d -i {scheme}.key | cmp - plain
            age -e -i {scheme}.key plain | codekem decrypt -i {scheme}.key | cmp - plain"
        ));
    }
    sandbox.ok("codekem encrypt -aR alice.pub plain | age -d -i alice.key | cmp - plain");
    let wrong_key = format!("age -d -i {}.key plain.age", Scheme::DEFAULT);
    sandbox.refuses(1, &wrong_key, "no identity matched");
}

#[test]
#[ignore = "needs stock age: cargo xtask test age"]
fn age_encrypts_to_the_public_keys_that_fit_its_limits() {
    let sandbox = sandbox();
    sandbox.ok("for scheme in {hqc,bike}-{1,3,5}; do
            codekem keygen -s $scheme -o $scheme
            age -r $(cat $scheme.pub) plain | codekem decrypt -i $scheme.key | cmp - plain
        done
        for scheme in hqc-1 bike-1 bike-3; do
            age -R $scheme.pub plain | codekem decrypt -i $scheme.key | cmp - plain
        done");
    for key in ["hqc-3", "hqc-5", "bike-5", "alice"] {
        sandbox.refuses(1, &format!("age -R {key}.pub -o new plain"), "too long");
    }
}

#[test]
#[ignore = "needs stock age: cargo xtask test age"]
fn ages_own_keys_go_both_ways() {
    let sandbox = sandbox();
    sandbox.ok("age-keygen -o x25519; age-keygen -pq -o pq
        for key in x25519 pq; do age-keygen -y $key > $key.pub; codekem pubkey $key | cmp - $key.pub; done
        for key in ed25519 rsa; do ssh-keygen -q -t $key -N '' -f $key; done
        for key in x25519 pq ed25519 rsa; do for armor in '' -a; do
            codekem encrypt $armor -R $key.pub plain | age -d -i $key | cmp - plain
            age $armor -R $key.pub plain | codekem decrypt -i $key | cmp - plain
        done; done
        codekem encrypt -R alice.pub -r $(cat pq.pub) plain | age -d -i pq | cmp - plain
        age -e -i alice.key -R pq.pub plain | codekem decrypt -i alice.key | cmp - plain");
    sandbox.refuses(1, "age -e -i alice.key -R x25519.pub -o new plain", "post-quantum");
    sandbox.refuses(1, "codekem encrypt -R rsa plain", "this is a secret key");
}

#[test]
#[ignore = "needs stock age: cargo xtask test age"]
fn passphrases_go_both_ways() {
    let sandbox = sandbox();
    sandbox.typing("codekem keygen -p -s $SCHEME -o bob", &["sesame", "sesame"], 0);
    sandbox.ok("codekem encrypt -R bob.pub -o file plain");
    sandbox.typing("age -d -i bob.key file | cmp - plain", &["sesame"], 0);

    sandbox.typing("age -p -o locked alice.key", &["sesame", "sesame"], 0);
    sandbox.typing("codekem decrypt -i locked plain.age | cmp - plain", &["sesame"], 0);

    sandbox.ok("ssh-keygen -q -t ed25519 -N sesame -f ssh; age -R ssh.pub -o file plain");
    sandbox.typing("codekem decrypt -i ssh file | cmp - plain", &["sesame"], 0);
}
