//! The key shares of the TLS groups, damaged in either direction.

use crate::input::{DAMAGES, Input};
use crate::{explained, rng};
use codekem_tls::{ClientKey, Group, Secret};
use std::sync::LazyLock;

/// A group, a client, and a server's reply with its secret.
type Exchange = (Group, ClientKey, Vec<u8>, Secret);

static SOUND: LazyLock<Vec<Exchange>> = LazyLock::new(|| {
    let exchange = |&group: &Group| {
        let client = group.generate(&mut rng(&[])).unwrap();
        let sent = group.read(client.share()).unwrap().encapsulate(&mut rng(&[1])).unwrap();
        (group, client, sent.0, sent.1)
    };
    Group::ALL.iter().map(exchange).collect()
});

pub fn run(mut input: Input) {
    let (group, client, reply, secret) = input.pick(&SOUND);
    if input.byte().is_multiple_of(2) {
        let share = input.damage(client.share());
        let Some(read) = explained(group.read(&share)) else {
            return assert!(share != client.share());
        };
        let (reply, secret) = read.encapsulate(&mut rng(&[1])).unwrap();
        assert_eq!((reply.len(), secret.len()), (group.reply_len(), group.secret_len()));
        assert!(!secret.windows(32).any(|part| part == [0; 32]), "a part agreed on zero");
        client.decapsulate(&reply).unwrap();
    } else {
        let damaged = input.damage(reply);
        let received = explained(client.decapsulate(&damaged));
        // A point has more than one encoding with the same secret, such as X25519's top bit.
        let changed = std::iter::zip(&damaged, reply).filter(|(a, b)| a != b).count();
        match received.as_ref() == Some(secret) {
            true => assert!(damaged.len() == reply.len() && changed <= 66),
            false => assert!(damaged != *reply),
        }
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let starts = (0..Group::ALL.len() as u8).flat_map(|group| [[group, 0], [group, 1]]);
    starts.flat_map(|start| DAMAGES.map(|damage| [&start, damage].concat())).collect()
}
