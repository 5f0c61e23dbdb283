//! Handshakes that must work, and the group that the wire shows for each.

use crate::Setup::{Configured, Stock};
use crate::peers::{Peer, Running, free_port, wait_for};
use crate::relay::{LOOPBACK, Meddling};
use crate::{Sandbox, release, setting};
use codekem_tls::Group;

const RECOMMENDED: u16 = 0xfe44;
const X25519: u16 = 0x001d;
const X25519MLKEM768: u16 = 0x11ec;

fn has_ml_kem() -> bool {
    release() >= (3, 5)
}

fn stock_rustls() -> Peer {
    Peer::Rustls(rustls::crypto::aws_lc_rs::default_provider())
}

#[test]
#[ignore = "needs OpenSSL"]
fn the_printed_lines_are_enough() {
    let (sandbox, peers) = (Sandbox::new(), [Peer::openssl(), Peer::OurRustls]);
    for (client, server) in peers.iter().flat_map(|it| peers.iter().map(move |other| (it, other))) {
        assert_eq!(sandbox.connect(client, server).agreed(), (RECOMMENDED, 1));
    }
    // 3.0 does not print the group.
    let said = sandbox.connect(&peers[0], &peers[0]).said;
    assert_eq!(said.contains("group: HQCKEM192MLKEM768X25519"), has_ml_kem(), "{said}");
}

#[test]
#[ignore = "needs nginx and curl"]
fn nginx_and_curl_need_no_change() {
    let (sandbox, web) = (Sandbox::new(), Peer::Web(Configured));
    let outcome = sandbox.connect(&web, &web);
    assert_eq!(outcome.agreed(), (RECOMMENDED, 1));
    let names = ["by way of 0xfe44", "by way of HQCKEM192MLKEM768X25519"];
    assert!(names.iter().any(|name| outcome.said.contains(name)), "{}", outcome.said);
    assert_eq!(sandbox.connect(&Peer::OurRustls, &web).agreed(), (RECOMMENDED, 1));
    assert_eq!(sandbox.connect(&web, &Peer::OurRustls).agreed(), (RECOMMENDED, 1));

    let usual = if has_ml_kem() { X25519MLKEM768 } else { X25519 };
    assert_eq!(sandbox.connect(&Peer::Web(Stock), &web).agreed().0, usual);
    assert_eq!(sandbox.connect(&web, &Peer::Web(Stock)).agreed().0, usual);
}

#[test]
#[ignore = "needs OpenSSL"]
fn every_group_works_between_openssl_and_rustls() {
    let sandbox = Sandbox::new();
    for group in Group::ALL {
        let openssl = Peer::openssl_with(&["-groups", group.name()]);
        let rustls = Peer::rustls_with(group.name());
        for (client, server) in
            [(&openssl, &openssl), (&rustls, &openssl), (&openssl, &Peer::OurRustls)]
        {
            assert_eq!(sandbox.connect(client, server).agreed(), (group.code_point(), 1));
        }
    }
}

#[test]
#[ignore = "needs OpenSSL"]
fn a_server_can_ask_for_our_group_in_a_retry() {
    let (sandbox, name) = (Sandbox::new(), Group::RECOMMENDED.name());
    let mut provider = codekem_rustls::client_provider();
    provider.kx_groups.rotate_left(1);
    provider.kx_groups.retain(|it| codekem_rustls::name(it.name()).is_none_or(|it| it == name));
    let clients =
        [Peer::openssl_with(&["-groups", &format!("X25519:{name}")]), Peer::Rustls(provider)];
    for server in [Peer::openssl_with(&["-groups", name]), Peer::rustls_with(name)] {
        for client in &clients {
            assert_eq!(sandbox.connect(client, &server).agreed(), (RECOMMENDED, 2));
        }
    }
}

#[test]
#[ignore = "needs OpenSSL"]
fn hellos_may_be_split_over_records() {
    let (sandbox, peers) = (Sandbox::new(), [Peer::openssl(), Peer::OurRustls]);
    for (client, server) in [(&peers[0], &peers[1]), (&peers[1], &peers[0])] {
        for len in [61, 1400] {
            let split = Meddling { record_len: Some(len), edit: None };
            assert_eq!(sandbox.meddle(client, server, [split; 2]).agreed(), (RECOMMENDED, 1));
        }
    }
}

#[test]
#[ignore = "needs OpenSSL"]
fn a_peer_without_our_groups_gets_its_own() {
    let (sandbox, stock) = (Sandbox::new(), Peer::OpenSsl(Stock, vec![]));
    let usual = if has_ml_kem() { X25519MLKEM768 } else { X25519 };
    // Before 3.5, OpenSSL sends one share, and takes none with ML-KEM.
    let hellos = if has_ml_kem() { 1 } else { 2 };
    for ours in [Peer::openssl(), Peer::OurRustls] {
        let own = if let Peer::OurRustls = ours { stock_rustls() } else { stock.clone() };
        assert_eq!(sandbox.connect(&stock, &ours).agreed(), sandbox.connect(&stock, &own).agreed());
        assert_eq!(sandbox.connect(&ours, &stock).agreed(), (usual, hellos));
    }
    let unchanged = sandbox.connect(&stock_rustls(), &stock).agreed();
    assert_eq!(sandbox.connect(&stock_rustls(), &Peer::openssl()).agreed(), unchanged);
    assert_eq!(sandbox.connect(&stock_rustls(), &Peer::OurRustls).agreed(), (X25519MLKEM768, 1));
    assert_eq!(sandbox.connect(&Peer::OurRustls, &stock_rustls()).agreed(), (X25519MLKEM768, 1));

    let old = Peer::OpenSsl(Stock, vec!["-tls1_2".into()]);
    for ours in [Peer::openssl(), Peer::OurRustls] {
        assert!(sandbox.connect(&old, &ours).got_page && sandbox.connect(&ours, &old).got_page);
    }
}

#[test]
#[ignore = "needs OpenSSL"]
fn a_strict_peer_takes_only_our_groups() {
    let (sandbox, strict) = (Sandbox::new(), Peer::Rustls(codekem_rustls::strict_provider()));
    for ours in [Peer::openssl(), Peer::OurRustls, strict.clone()] {
        assert_eq!(sandbox.connect(&ours, &strict).agreed(), (RECOMMENDED, 1));
        assert_eq!(sandbox.connect(&strict, &ours).agreed(), (RECOMMENDED, 1));
    }
    const HANDSHAKE_FAILURE: u8 = 40;
    assert_eq!(sandbox.connect(&stock_rustls(), &strict).server.alerts, [HANDSHAKE_FAILURE]);
    assert_eq!(sandbox.connect(&strict, &stock_rustls()).server.alerts, [HANDSHAKE_FAILURE]);
}

#[test]
#[ignore = "needs the examples"]
fn the_examples_for_rustls_agree() {
    let (sandbox, port) = (Sandbox::new(), free_port());
    let mut serve = sandbox.command(format!("{}/serve", setting("EXAMPLES")), Stock);
    serve.args(["site.crt", "site.key", &format!("{LOOPBACK}:{port}")]);
    let _server = Running(serve.spawn().unwrap());
    wait_for(port);
    let said = sandbox.ok(&format!("\"$EXAMPLES/fetch\" site.crt localhost {port}"));
    assert_eq!(said.matches("HQCKEM192MLKEM768X25519").count(), 2, "{said}");
}

#[test]
#[ignore = "needs oqs-provider"]
fn oqs_provider_has_the_same_bike_groups() {
    let (sandbox, module) = (Sandbox::new(), setting("OQS_PROVIDER"));
    let groups = Group::ALL.iter().filter(|group| group.name().contains("bike"));
    assert_eq!(groups.clone().count(), 5);
    for group in groups {
        let (name, agreed) = (group.name(), (group.code_point(), 1));
        let arguments = ["-provider", "default", "-provider", &module, "-groups", name];
        let theirs = Peer::OpenSsl(Stock, arguments.map(String::from).into());
        for ours in [Peer::openssl_with(&["-groups", name]), Peer::rustls_with(name)] {
            assert_eq!(sandbox.connect(&ours, &theirs).agreed(), agreed);
            assert_eq!(sandbox.connect(&theirs, &ours).agreed(), agreed);
        }
    }
}
