//! Files exchanged with stock age 1.3, whose directory is in `STOCK_AGE`.

mod tagged;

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

#[test]
#[ignore = "needs stock age: cargo xtask test age"]
fn every_form_of_ssh_key_opens_what_age_wrote() {
    let sandbox = sandbox();
    sandbox.ok(r#"echo sesame > phrase; echo barley > wrong
        ssh-keygen -q -t rsa -b 2048 -N '' -f rsa; ssh-keygen -q -t ed25519 -N '' -f ed25519
        for type in rsa ed25519; do age -R $type.pub -o $type.age plain; done
        check() {
            codekem decrypt -i key --passphrase-file phrase $1.age | cmp - plain
            codekem pubkey --passphrase-file phrase key | cmp - <(cut -d' ' -f1,2 $1.pub)
            [ -z "$2" ] || { codekem decrypt -i key --passphrase-file wrong $1.age 2>&1 || true; } |
                grep -q 'key: wrong passphrase'
        }
        convert() { cp $1 key; ssh-keygen -q -p -a 1 -f key -N "$2" "${@:3}"; check $1 "$2"; }
        for phrase in '' sesame; do for form in PEM PKCS8; do convert rsa "$phrase" -m $form; done; done
        for cipher in $(ssh -Q cipher); do convert ed25519 sesame -Z $cipher; done
        convert rsa sesame
        ssh-keygen -q -p -f rsa -N '' -m PEM
        for cipher in aes256 des3; do
            openssl rsa -traditional -$cipher -passout file:phrase -in rsa -out key; check rsa sesame
        done
        openssl genpkey -algorithm ed25519 -out key; codekem pubkey key > pkcs8.pub
        codekem encrypt -R pkcs8.pub plain | age -d -i key | cmp - plain
        ssh-keygen -q -t ecdsa -N '' -f ecdsa; ssh-keygen -q -t rsa -b 1024 -N '' -f small"#);
    sandbox.ok("cat rsa rsa.pub > both; codekem decrypt -i small -i ecdsa -i both rsa.age");
    sandbox.refuses(1, "codekem decrypt -i ecdsa rsa.age", "only ssh-ed25519 and ssh-rsa");
    sandbox.refuses(1, "codekem encrypt -R ecdsa.pub plain", "only ssh-ed25519 and ssh-rsa");
    sandbox.refuses(1, "codekem encrypt -R small.pub plain", "has 1024 bits");
    sandbox.refuses(1, "codekem encrypt -R alice.pub -o rsa plain", "holds a secret key");
    sandbox.refuses(1, "codekem passwd ed25519", "ssh-keygen -p");
}

#[test]
#[ignore = "needs stock age: cargo xtask test age"]
fn only_the_ssh_key_that_a_file_is_for_is_unlocked() {
    let sandbox = sandbox();
    sandbox.ok("ssh-keygen -q -t ed25519 -N one -f one; ssh-keygen -q -t ed25519 -N two -f two
        ssh-keygen -q -t rsa -b 2048 -m PEM -N older -f old; age -R two.pub -o file plain");
    let mut session =
        sandbox.on_terminal("codekem decrypt -i old -i one -i two file | cmp - plain");
    assert_eq!(session.exp_string("Passphrase for two:").unwrap(), "");
    session.send_line("two").unwrap();
    crate::terminal::finish(session, 0);
    sandbox.refuses(1, "setsid -w codekem decrypt -i one file", "wrong key");
}

#[test]
#[ignore = "needs stock age: cargo xtask test age"]
fn classical_files_move_to_our_keys() {
    sandbox().ok("age-keygen -o old; mkdir vault
        age -e -i old -o vault/a.age plain; age -e -a -i old -o vault/b.age plain
        codekem rekey -i old -i alice.key -R alice.pub vault
        for file in vault/*; do
            age -d -i alice.key $file | cmp - plain; age -d -i old $file && exit 1
        done
        codekem passwd --passphrase-file <(echo sesame) old; grep -q BEGIN vault/b.age");
}

#[test]
#[ignore = "needs stock age: cargo xtask test age"]
fn a_failure_of_age_in_a_pipe_costs_no_file() {
    let sandbox = sandbox();
    sandbox.damage("plain.age", 200_000);
    let pipe = "age -d -i alice.key plain.age | codekem encrypt -R alice.pub -o plain.age";
    sandbox.refuses(1, pipe, "codekem rekey");
}

#[test]
#[ignore = "needs stock age: cargo xtask test age"]
fn sops_works_through_the_plugin() {
    sandbox().ok("codekem keygen -o bob; echo 'password: sesame' > secrets.yaml
        $SOPS encrypt --age $(cat bob.pub) secrets.yaml > secrets.enc.yaml
        grep -q sesame secrets.enc.yaml && exit 1
        SOPS_AGE_KEY_FILE=bob.key $SOPS decrypt secrets.enc.yaml | cmp - secrets.yaml");
}
