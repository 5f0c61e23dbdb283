//! Handshakes that must end in an alert.

use crate::Sandbox;
use crate::peers::Peer;
use crate::relay::Meddling;

const ILLEGAL_PARAMETER: u8 = 47;
const INTERNAL_ERROR: u8 = 80;

/// The last byte of a polynomial in `hqc-3`, of which three bits are used.
const LAST: usize = 35851 / 8;

type Edit = fn(&mut Vec<u8>);

/// For a share in either direction, of the recommended group.
const EDITS: [Edit; 4] = [
    |share| share.truncate(share.len() - 1),
    |share| share.push(0),
    |share| share.truncate(32),
    |share| share.rchunks_mut(32).next().unwrap().fill(0),
];

#[test]
#[ignore = "needs OpenSSL"]
fn a_server_refuses_a_bad_share() {
    let sandbox = Sandbox::new();
    let own: [Edit; 2] = [
        // The key has a seed before its polynomial.
        |share| share[32 + LAST] |= 0x80,
        // A coefficient of ML-KEM's key is out of range.
        |share| share[32 + LAST + 1..][..2].fill(0xff),
    ];
    for server in [Peer::openssl(), Peer::OurRustls] {
        for edit in EDITS.into_iter().chain(own) {
            let meddling = [Meddling { edit: Some(edit), record_len: None }, Meddling::default()];
            let outcome = sandbox.meddle(&Peer::OurRustls, &server, meddling);
            assert!(!outcome.got_page && outcome.server.hellos.is_empty(), "{outcome:?}");
            assert_eq!(outcome.server.alerts, [ILLEGAL_PARAMETER], "{outcome:?}");
        }
    }
}

#[test]
#[ignore = "needs OpenSSL"]
fn a_client_refuses_a_bad_share() {
    let sandbox = Sandbox::new();
    // libssl chooses the alert, and blames itself for any failure to decapsulate.
    for (client, alert) in [(Peer::openssl(), INTERNAL_ERROR), (Peer::OurRustls, ILLEGAL_PARAMETER)]
    {
        for edit in EDITS.into_iter().chain([(|share| share[LAST] |= 0x80) as Edit]) {
            let meddling = [Meddling::default(), Meddling { edit: Some(edit), record_len: None }];
            let outcome = sandbox.meddle(&client, &Peer::OurRustls, meddling);
            assert!(!outcome.got_page, "{outcome:?}");
            assert_eq!(outcome.client.alerts, [alert], "{outcome:?}");
            assert!(
                outcome.said.to_lowercase().replace(' ', "").contains("keyshare"),
                "{outcome:?}"
            );
        }
    }
}
